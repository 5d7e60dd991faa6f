"""The rounds of a training so far and the last state that was kept: all that resuming needs."""

import logging
import shutil
import zlib
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from implicit_summ.core.errors import REDO, DamageError, reporting_damage
from implicit_summ.store.files import new_folder, read_json, undo_killed_saves, write_json

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Record = TypeVar("Record", bound="DataclassInstance")

_INDEX, _CHECKSUMS = "rounds.json", "checksums.json"
_BLOCK = 2**24

logger = logging.getLogger(__name__)


class Checkpoints(Generic[Record]):
    """The list of rounds is written last, so a save that is cut short leaves the one before.

    A round is a dataclass of the kind `record`. One whose `rolled_back` is true keeps no state.
    """

    def __init__(self, folder: Path, record: type[Record]) -> None:
        self.folder, self._index = folder, folder / _INDEX
        try:
            _take_over(folder)
            self.rounds = self._checked_rounds(record) if self._index.exists() else []
        except DamageError as error:
            logger.warning("%s", error)
            self._index.unlink(missing_ok=True)
            self.rounds = []

    def record(self, done: Record, save: Callable[[Path], None]) -> None:
        """`save` writes the state into a folder."""
        rounds = [*self.rounds, done]
        state = self._kept_state(rounds)
        if _keeps_state(done):
            with new_folder(state) as folder:
                save(folder)
                write_json(folder / _CHECKSUMS, _checksums(folder))
        write_json(self._index, [asdict(each) for each in rounds])
        self.rounds = rounds
        for other in set(self.folder.glob("*state*")) - {state}:
            shutil.rmtree(other)

    def load_into(self, load: Callable[[Path], None]) -> None:
        with reporting_damage(self.folder, REDO):
            load(self._kept_state(self.rounds))

    def _checked_rounds(self, record: type[Record]) -> list[Record]:
        """A changed byte among the weights would load, and spoil the model unnoticed."""
        with reporting_damage(self.folder, "Training starts again from the beginning."):
            rounds = [record(**fields) for fields in read_json(self._index)]
            state = self._kept_state(rounds)
            if read_json(state / _CHECKSUMS) != _checksums(state):
                raise ValueError("its checksums do not match")
        return rounds

    def _kept_state(self, rounds: list[Record]) -> Path:
        last = max(number for number, each in enumerate(rounds, start=1) if _keeps_state(each))
        return self.folder / f"state-{last}"


def _keeps_state(done: object) -> bool:
    return not getattr(done, "rolled_back", False)


def _take_over(folder: Path) -> None:
    """The first release kept IQE's epochs inside one `state` folder, which had no checksums."""
    state = folder / "state"
    undo_killed_saves(state)
    if state.is_dir() and not (folder / _INDEX).exists():
        with reporting_damage(state, "Training starts again from the beginning."):
            epochs = read_json(state / "epochs.json")
        with new_folder(folder / f"state-{len(epochs)}") as copy:
            shutil.copytree(state, copy, dirs_exist_ok=True)
            write_json(copy / _CHECKSUMS, _checksums(copy))
        write_json(folder / _INDEX, epochs)


def _checksums(folder: Path) -> dict[str, int]:
    sums = {path.name: 0 for path in folder.iterdir() if path.name != _CHECKSUMS}
    for name in sums:
        with (folder / name).open("rb") as file:
            while block := file.read(_BLOCK):
                sums[name] = zlib.crc32(block, sums[name])
    return sums

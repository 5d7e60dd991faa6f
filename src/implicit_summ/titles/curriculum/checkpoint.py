"""The rounds done so far and the last state that was kept: all that resuming needs."""

import logging
import shutil
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from implicit_summ.core.errors import REDO, DamageError, damage_told
from implicit_summ.core.generator import Generator
from implicit_summ.store.files import new_folder, read_json, write_json

_CHECKSUMS = "checksums.json"
_BLOCK = 2**24

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Round:
    """Training up to one validation. `seen` counts examples since the start, rolled back or not."""

    stage: int
    epoch: int
    seen: int
    losses: list[float]
    dev_rouge1: float
    gained: bool
    rolled_back: bool
    seconds: float


def kept_score(rounds: Sequence[Round]) -> float:
    """The development score of the weights that training ends with."""
    return [done for done in rounds if not done.rolled_back][-1].dev_rouge1


class Checkpoint:
    """The list of rounds is written last, so a save that is cut short leaves the one before."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._index = folder / "rounds.json"
        try:
            self.rounds = self._checked_rounds() if self._index.exists() else []
        except DamageError as error:
            logger.warning("%s", error)
            self._index.unlink()
            self.rounds = []

    def add(self, done: Round, generator: Generator) -> None:
        """Record a round. The generator's state is saved, or for a rollback put back."""
        rounds = [*self.rounds, done]
        state = self._kept_state(rounds)
        if not done.rolled_back:
            with new_folder(state) as folder:
                generator.save_state(folder)
                write_json(folder / _CHECKSUMS, _checksums(folder))
        write_json(self._index, [asdict(each) for each in rounds])
        self.rounds = rounds
        for other in set(self.folder.glob("*state-*")) - {state}:
            shutil.rmtree(other)
        if done.rolled_back:
            self.restore(generator)

    def restore(self, generator: Generator) -> None:
        with damage_told(self.folder, REDO):
            generator.load_state(self._kept_state(self.rounds))

    def _checked_rounds(self) -> list[Round]:
        """A changed byte among the weights would load, and spoil the model unnoticed."""
        with damage_told(self.folder, "Training starts again from the beginning."):
            rounds = [Round(**fields) for fields in read_json(self._index)]
            state = self._kept_state(rounds)
            found, noted = _checksums(state), state / _CHECKSUMS
            if noted.exists() and read_json(noted) != found:
                raise ValueError("its checksums do not match")
        return rounds

    def _kept_state(self, rounds: list[Round]) -> Path:
        last = max(number for number, each in enumerate(rounds, start=1) if not each.rolled_back)
        return self.folder / f"state-{last}"


def _checksums(folder: Path) -> dict[str, int]:
    sums = {path.name: 0 for path in folder.iterdir() if path.name != _CHECKSUMS}
    for name in sums:
        with (folder / name).open("rb") as file:
            while block := file.read(_BLOCK):
                sums[name] = zlib.crc32(block, sums[name])
    return sums

"""The rounds done so far and the last state that was kept: all that resuming needs."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from implicit_summ.core.files import read_json, write_json
from implicit_summ.core.generator import Generator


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
        saved = read_json(self._index) if self._index.exists() else []
        self.rounds = [Round(**fields) for fields in saved]

    def add(self, done: Round, generator: Generator) -> None:
        """Record a round. The generator's state is saved, or for a rollback put back."""
        rounds = [*self.rounds, done]
        state = self._kept_state(rounds)
        if not done.rolled_back:
            state.mkdir(parents=True, exist_ok=True)
            generator.save_state(state)
        write_json(self._index, [asdict(each) for each in rounds])
        self.rounds = rounds
        for other in set(self.folder.glob("state-*")) - {state}:
            shutil.rmtree(other)
        if done.rolled_back:
            self.restore(generator)

    def restore(self, generator: Generator) -> None:
        generator.load_state(self._kept_state(self.rounds))

    def _kept_state(self, rounds: list[Round]) -> Path:
        last = max(number for number, each in enumerate(rounds, start=1) if not each.rolled_back)
        return self.folder / f"state-{last}"

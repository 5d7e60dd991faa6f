"""A curriculum's rounds, and their checkpoint."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from implicit_summ.core.generator import Generator
from implicit_summ.store.checkpoint import Checkpoints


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


class Checkpoint(Checkpoints[Round]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, Round)

    def add(self, done: Round, generator: Generator) -> None:
        """Record a round. The generator's state is saved, or for a rollback put back."""
        self.record(done, generator.save_state)
        if done.rolled_back:
            self.restore(generator)

    def restore(self, generator: Generator) -> None:
        self.load_into(generator.load_state)

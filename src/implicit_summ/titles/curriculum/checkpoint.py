"""What a curriculum's checkpoint records of each round."""

from collections.abc import Sequence
from dataclasses import dataclass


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

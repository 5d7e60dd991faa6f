"""What a curriculum needs from a model."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Example:
    """A pair as a generator sees it. `weight` scales its loss."""

    id: str
    source: str
    target: str
    weight: float = 1.0


class Generator(Protocol):
    @abstractmethod
    def lengths(self, sources: Sequence[str]) -> list[int]:
        """Each source's length in the model's own units, for batching."""

    @abstractmethod
    def learn(self, batch: Sequence[Example], rate_share: float, seed: int) -> float:
        """Take one step at this share of the full learning rate, and return the loss.

        `seed` fixes the step's randomness, so that a resumed run repeats it.
        """

    @abstractmethod
    def generate(self, sources: Sequence[str], beams: int) -> list[str]:
        """One output for each source, in their order."""

    @abstractmethod
    def save_state(self, folder: Path) -> None:
        """Write the weights and the optimiser's state into an existing folder."""

    @abstractmethod
    def load_state(self, folder: Path) -> None:
        """Return to what `save_state` wrote."""

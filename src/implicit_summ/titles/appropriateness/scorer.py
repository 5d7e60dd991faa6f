"""What all estimators have in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from implicit_summ.store.model_folder import model_card

KIND = "estimator"
Scores = NDArray[np.float64]


class Scorer(Protocol):
    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        """From 0 to 1 for each pair. Higher is a better title."""


class SavedScorer(Scorer, Protocol):
    def save(self, path: Path) -> None:
        """Write a folder at this path."""


def estimator_card(training: dict[str, object]) -> str:
    about = "Trained by implicit-summ to tell a body's own title from another's."
    return model_card("Appropriateness estimator", about, training=training)

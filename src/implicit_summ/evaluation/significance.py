"""Bootstrap intervals and paired tests. The seed is fixed, so equal input gives equal figures."""

from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

DRAWS = 1000
# Draws from fewer examples say little of their spread: any two wins would exclude zero.
FEWEST_EXAMPLES = 10
_WINS_NEEDED = 950
_SEED = 0
# Many small draws in one call take a tenth of the time, and give the same figures.
_VALUES_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference(Estimate):
    """One system minus another. `wins` and `losses` count the thesis's half-size draws."""

    wins: int
    losses: int
    examples: int

    @property
    def verdict(self) -> str:
        if self.examples < FEWEST_EXAMPLES:
            return "tie"
        return "better" if self.low > 0 else "worse" if self.high < 0 else "tie"

    @property
    def thesis_verdict(self) -> str:
        if self.examples < FEWEST_EXAMPLES:
            return "tie"
        if self.wins >= _WINS_NEEDED:
            return "better"
        return "worse" if self.losses >= _WINS_NEEDED else "tie"

    def columns(self) -> dict[str, float | str]:
        """As a table of differences has it. The row's signature gives the number of examples."""
        figures = {key: value for key, value in asdict(self).items() if key != "examples"}
        return figures | {"verdict": self.verdict, "thesis_verdict": self.thesis_verdict}


def estimate(scores: ArrayLike) -> Estimate:
    values = np.asarray(scores, dtype=float)
    low, high = np.percentile(_drawn_means(values, len(values)), [2.5, 97.5])
    return Estimate(float(np.sort(values).mean()), float(low), float(high))


def compare(first: ArrayLike, second: ArrayLike) -> Difference:
    """Paired bootstrap of two systems' scores on the same examples, in the same order."""
    if np.shape(first) != np.shape(second):
        raise ValueError("A paired test needs both systems' scores on the same examples.")
    gaps = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    full, halves = estimate(gaps), _drawn_means(gaps, max(len(gaps) // 2, 1))
    wins, losses = int((halves > 0).sum()), int((halves < 0).sum())
    return Difference(full.mean, full.low, full.high, wins, losses, len(gaps))


def _drawn_means(values: NDArray[np.float64], size: int) -> NDArray[np.float64]:
    # Sorting makes the draws independent of the order of the examples.
    values, rng = np.sort(values), np.random.default_rng(_SEED)
    groups = np.array_split(range(DRAWS), min(DRAWS * size // _VALUES_AT_ONCE + 1, DRAWS))
    return np.concatenate([rng.choice(values, (len(group), size)).mean(1) for group in groups])

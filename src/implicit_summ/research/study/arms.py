"""Arms, whose cells differ only in their seed, and the differences between them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import t as student

from implicit_summ.evaluation.significance import Difference, compare
from implicit_summ.research.study.cell import Cell, Outcome, Record
from implicit_summ.research.study.grid import same_examples
from implicit_summ.research.study.records import scores_of
from implicit_summ.titles.generators.registry import GENERATORS

# What may differ between arms that are compared to learn about the order of training.
_ORDER = ("seed", "estimator.", "scores.", "curriculum.schedule", "curriculum.score")
_MOST_SEEDS = 100


@dataclass(frozen=True)
class Gap:
    """One arm minus another. `low` and `high` allow for the seeds too, if `over_seeds`."""

    mean: float
    low: float
    high: float
    over_seeds: bool
    # The paired bootstrap over examples alone, with the thesis's half-size test.
    over_examples: Difference | None = None


def paired_gap(first: NDArray[np.float64], second: NDArray[np.float64]) -> Gap:
    """Each arm has a row for each seed and a column for each example.

    Resampling three seeds would understate their spread, so their margin comes from Student's t
    and is added to the bootstrap's in quadrature. Noise that both margins see counts twice,
    which errs on the wide side. A `second` that no seed changes is given as a plain vector.
    """
    if second.ndim == 1:
        examples, margin = compare(first.mean(axis=0), second), seed_margin(first.mean(axis=1))
    else:
        examples = compare(first.mean(axis=0), second.mean(axis=0))
        margin = seed_margin(first.mean(axis=1), second.mean(axis=1))
    below = math.hypot(examples.mean - examples.low, margin or 0)
    above = math.hypot(examples.high - examples.mean, margin or 0)
    mean = examples.mean
    return Gap(mean, mean - below, mean + above, margin is not None, examples)


def seed_gap(first: ArrayLike, second: ArrayLike) -> Gap:
    """For a figure of which each seed has just one."""
    mean = float(np.asarray(first).mean() - np.asarray(second).mean())
    # Whole numbers can agree in every seed by chance, which tells nothing of their spread.
    margin = seed_margin(first, second) or None
    return Gap(mean, mean - (margin or 0), mean + (margin or 0), margin is not None)


def seed_margin(*seeds: ArrayLike) -> float | None:
    """Half the 95% interval of one arm's mean, or of two arms' difference. None with one seed each.

    The variance is pooled, so an arm with one seed is taken to vary as the other does.
    """
    arms = [np.asarray(arm, dtype=float) for arm in seeds]
    freedom = sum(len(arm) - 1 for arm in arms)
    if not freedom:
        return None
    variance = sum(((arm - arm.mean()) ** 2).sum() for arm in arms) / freedom
    error = math.sqrt(variance * sum(1 / len(arm) for arm in arms))
    return float(student.ppf(0.975, freedom)) * error


def seeds_to_settle(
    first: NDArray[np.float64], second: NDArray[np.float64], size: float
) -> int | None:
    """With how many seeds on each side a difference of this size would lie outside the interval.

    The arms are as for `paired_gap`, with several seeds in one at least. None means that no number
    would do, since the examples are too few.
    """
    arms = (first, second)
    freedom = sum(len(arm) - 1 for arm in arms)
    centred = [arm - arm.mean(axis=0) for arm in arms]
    of_seeds = sum((arm.mean(axis=1) ** 2).sum() for arm in centred) / freedom
    # More seeds also average out each example's own noise. The rest of its spread stays.
    noise = sum((arm**2).mean(axis=1).sum() for arm in centred) / freedom
    seen = (first.mean(axis=0) - second.mean(axis=0)).var(ddof=1)
    lasting = max(seen - noise * sum(1 / len(arm) for arm in arms), 0)
    for seeds in range(2, _MOST_SEEDS + 1):
        examples = 1.96 * math.sqrt((lasting + 2 * noise / seeds) / first.shape[1])
        margin = student.ppf(0.975, 2 * seeds - 2) * math.sqrt(2 * of_seeds / seeds)
        if math.hypot(examples, margin) < abs(size):
            return seeds
    return None


@dataclass(eq=False)
class Arm:
    outcomes: list[Outcome]

    @property
    def cell(self) -> Cell:
        return self.outcomes[0].cell

    @cached_property
    def records(self) -> list[Record]:
        return [outcome.record for outcome in self.outcomes if outcome.record]

    @property
    def pretrained(self) -> bool:
        return self.cell.generator not in GENERATORS

    @property
    def standard(self) -> bool:
        """Whether it can stand in the thesis's tables."""
        return self.cell.label is None and self.cell.split == "test"

    @property
    def references(self) -> str:
        """What it is judged by, as in the thesis: the annotations, where there are any."""
        annotated = "annotations_mean.rouge1" in self.records[0]["scores"]
        return "annotations_mean" if annotated else "subject"

    @property
    def status(self) -> str:
        failed = sum(outcome.failed for outcome in self.outcomes)
        if len(self.records) == len(self.outcomes):
            return "done"
        if not self.records:
            return "failed" if failed else "not run"
        done = f"{len(self.records)} of {len(self.outcomes)} seeds"
        return f"{done}, {failed} failed" if failed else done

    def scores(self, figure: str) -> NDArray[np.float64]:
        """A row for each finished seed, and a column for each example."""
        return np.array([scores_of(record, figure) for record in self.records])

    def peaks(self) -> list[int]:
        """For each seed, the first stage to reach its best development score."""
        bests = (
            max(record["rounds"], key=lambda done: done["dev_rouge1"]) for record in self.records
        )
        return [best["stage"] for best in bests]

    def matches(self, other: "Arm") -> bool:
        """Whether the two differ in nothing but the order of training."""
        return self._conditions == other._conditions and same_examples(self.cell, other.cell)

    @cached_property
    def _conditions(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.cell.settings.items() if not name.startswith(_ORDER)
        }


def arms_of(outcomes: Sequence[Outcome]) -> list[Arm]:
    grouped: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        grouped.setdefault(outcome.cell.arm, []).append(outcome)
    return [Arm(seeds) for seeds in grouped.values()]


def control_of(arm: Arm, arms: Sequence[Arm]) -> Arm | None:
    """The first arm of the block that it names, or else the matching one with no curriculum."""
    if block := arm.cell.against:
        found = [
            other
            for other in arms
            if any(block in outcome.cell.blocks for outcome in other.outcomes)
            and same_examples(arm.cell, other.cell)
        ]
    elif arm.cell.schedule == "none":
        return None
    else:
        found = [other for other in arms if other.cell.schedule == "none" and arm.matches(other)]
    return next((other for other in found if other is not arm), None)


def gap_between(first: Arm, second: Arm, metric: str = "rouge1") -> Gap | None:
    """None unless both have finished cells, all on the same data."""
    pairs = {record["data"].partition("+")[0] for record in first.records + second.records}
    if not (first.records and second.records) or len(pairs) > 1:
        return None
    figure = f"{first.references}.{metric}"
    return paired_gap(first.scores(figure), second.scores(figure))

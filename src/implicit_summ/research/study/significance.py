"""Differences between arms that were each trained with one or more seeds."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import t as student

from implicit_summ.evaluation.significance import Difference, compare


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
    which errs on the wide side.
    """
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


def seed_margin(first: ArrayLike, second: ArrayLike) -> float | None:
    """Half the 95% interval of the difference of two means, or None with one seed on each side.

    The variance is pooled, so an arm with one seed is taken to vary as the other does.
    """
    arms = [np.asarray(arm, dtype=float) for arm in (first, second)]
    freedom = sum(len(arm) - 1 for arm in arms)
    if not freedom:
        return None
    variance = sum(((arm - arm.mean()) ** 2).sum() for arm in arms) / freedom
    error = math.sqrt(variance * sum(1 / len(arm) for arm in arms))
    return float(student.ppf(0.975, freedom)) * error

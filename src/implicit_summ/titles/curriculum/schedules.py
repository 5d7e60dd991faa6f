"""Which pairs each stage trains on (Kano 2022, sections 4.2 and 4.5.6)."""

import math
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

Pools = list[list[int]]


def cut_segments(scores: Sequence[float], count: int, seed: int) -> Pools:
    """The positions in each of `count` segments of equal size, give or take one, lowest first.

    Ties fall at random: scores such as length have many, and files are sorted by date or sender.
    """
    if len(scores) < count:
        raise ValueError(f"{len(scores)} pairs cannot fill {count} segments.")
    order = np.lexsort((np.random.default_rng(seed).permutation(len(scores)), np.asarray(scores)))
    return [segment.tolist() for segment in np.array_split(order, count)]


def one_pass(segments: Pools) -> Pools:
    """Stage k has segment k."""
    return segments


def baby_step(segments: Pools) -> Pools:
    """Stage k has segments 1 to k."""
    return [list(chain(*segments[: stage + 1])) for stage in range(len(segments))]


def noise_annealing(segments: Pools) -> Pools:
    """Stage k has segments k to K."""
    return [list(chain(*segments[stage:])) for stage in range(len(segments))]


def filtering(segments: Pools) -> Pools:
    """One stage, with the best tenth whatever K is."""
    ranked = list(chain(*segments))
    return [ranked[-math.ceil(len(ranked) / 10) :]]


def none(segments: Pools) -> Pools:
    """One stage, with every pair."""
    return [list(chain(*segments))]


SCHEDULES: dict[str, Callable[[Pools], Pools]] = {
    "one_pass": one_pass,
    "baby_step": baby_step,
    "noise_annealing": noise_annealing,
    "filtering": filtering,
    "none": none,
}

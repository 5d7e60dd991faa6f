"""Pairs sorted by a score, lowest first, and cut into segments."""

from collections.abc import Sequence

import numpy as np


def cut_segments(scores: Sequence[float], count: int, seed: int) -> list[list[int]]:
    """The positions in each of `count` segments of equal size, give or take one.

    Ties fall at random: scores such as length have many, and files are sorted by date or sender.
    """
    if len(scores) < count:
        raise ValueError(f"{len(scores)} pairs cannot fill {count} segments.")
    order = np.lexsort((np.random.default_rng(seed).permutation(len(scores)), np.asarray(scores)))
    return [segment.tolist() for segment in np.array_split(order, count)]

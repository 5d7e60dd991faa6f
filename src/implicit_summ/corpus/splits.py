"""Training, development and test sets. None of it depends on the seed."""

import pandas as pd

from implicit_summ.config.parameters import SplitParameters
from implicit_summ.store.fingerprint import stable_order

# The estimator needs another thread's title as a negative, in every set.
MIN_THREADS = 2


def assign_splits(pairs: pd.DataFrame, shares: SplitParameters) -> pd.DataFrame:
    """Put each thread, whole, on one side. A split that the corpus came with is kept."""
    sizes = pairs[pairs["split"].isna()].groupby("thread").size().to_dict()
    waiting = stable_order(map(str, sizes))
    sides = dict.fromkeys(waiting, "train")
    for split, share in (("test", shares.test_share), ("dev", shares.dev_share)):
        if (pairs["split"] == split).any():
            continue
        wanted, taken, threads = round(share * sum(sizes.values())), 0, 0
        for thread in waiting:
            if taken >= wanted and threads >= MIN_THREADS:
                break
            # One huge thread would fill the set alone and leave little to train on.
            if sides[thread] == "train" and sizes[thread] <= max(wanted, 1):
                sides[thread] = split
                taken, threads = taken + sizes[thread], threads + 1
    given = pairs["split"].astype("str")
    return pairs.assign(split=given.where(given.notna(), pairs["thread"].map(sides).astype("str")))


def fixed_subset(pairs: pd.DataFrame, size: int | None) -> pd.DataFrame:
    """The same `size` pairs in every run, or all of them for None."""
    return pairs[pairs["id"].isin(stable_order(pairs["id"])[:size])]

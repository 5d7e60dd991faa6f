"""Bodies and ids that occur more than once, exactly or nearly."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from implicit_summ.corpus.overlap import Shingles, shingles
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.text.words import words

_PRECEDENCE = {"test": 0, "dev": 1}
# Hashes looked up for a text, texts remembered for a hash, and texts compared in full.
_SKETCH, _HOLDERS, _CANDIDATES = 12, 40, 5


def duplicate_reasons(pairs: pd.DataFrame) -> list[str | None]:
    """For each pair, why it goes, or None. Bodies with the same words are the same.

    Where a corpus has its own split, the copy in the test set stays, then the one in the
    development set. Its test set is left whole, so that figures compare with published ones.
    """
    ids, splits, texts = list(pairs["id"]), list(pairs["split"]), list(pairs["text"])
    reasons: list[str | None] = [None] * len(pairs)
    first_split: dict[str, str] = {}
    seen_ids: set[str] = set()
    for row in _by_precedence(splits):
        body, split = fingerprint(" ".join(words(texts[row]))), splits[row]
        if body in first_split and split != "test":
            first = first_split[body]
            leaks = first in _PRECEDENCE and first != split
            reasons[row] = f"repeats a body of the {first} set" if leaks else "repeats a body"
        elif ids[row] in seen_ids:
            reasons[row] = "repeats an id"
        else:
            first_split.setdefault(body, split)
            seen_ids.add(ids[row])
    return reasons


def near_duplicates(texts: Iterable[str], threshold: float) -> Iterator[bool]:
    """For each text, whether its runs of three words have this Jaccard index with a kept one's.

    Like texts share their smallest hashes, so only those are looked up, and time stays linear.
    """
    kept: list[Shingles] = []
    holders: dict[int, list[int]] = {}
    for text in texts:
        runs = shingles(text, 3)
        sketch = runs[:_SKETCH].tolist()
        votes = Counter(other for run in sketch for other in holders.get(run, ()))
        likely = [other for other, n in votes.most_common(_CANDIDATES) if 3 * n >= len(sketch)]
        copy = any(_jaccard(runs, kept[other]) >= threshold for other in likely)
        if not copy:
            for run in sketch:
                holders[run] = [*holders.get(run, [])[1 - _HOLDERS :], len(kept)]
            kept.append(runs)
        yield copy


def near_duplicate_reasons(pairs: pd.DataFrame, threshold: float) -> list[str | None]:
    """The same precedence as for exact copies."""
    splits, texts = list(pairs["split"]), list(pairs["text"])
    order = _by_precedence(splits)
    copies = dict(
        zip(order, near_duplicates((texts[row] for row in order), threshold), strict=True)
    )
    return [
        "nearly repeats a body" if copies[row] and split != "test" else None
        for row, split in enumerate(splits)
    ]


def _by_precedence(splits: list[str]) -> list[int]:
    return sorted(range(len(splits)), key=lambda row: _PRECEDENCE.get(splits[row], 2))


def _jaccard(first: Shingles, second: Shingles) -> float:
    shared = len(np.intersect1d(first, second, assume_unique=True))
    return shared / (len(first) + len(second) - shared)

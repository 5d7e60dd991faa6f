"""Texts as sets of hashed runs of words, and training text that repeats an evaluation text."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from implicit_summ.text.words import words

Shingles = NDArray[np.uint64]

_MIX = np.uint64(0x9E3779B97F4A7C15)
_RUN = 6
_SHARE = 0.5
# A few shared runs are a stock phrase, unless they are all of the evaluation text.
_FEWEST_RUNS = 8
# A run that this many evaluation texts hold is a footer, and would make each look-up slow.
_MOST_OWNERS = 50


@lru_cache(maxsize=200_000)
def _hash(word: str) -> int:
    return zlib.crc32(word.encode())


def shingles(text: str, size: int) -> Shingles:
    """Each distinct run of `size` words, sorted by hash. A shorter text is one run."""
    hashes = np.fromiter(map(_hash, words(text)), dtype=np.uint64)
    size = min(size, len(hashes))
    runs = np.zeros(len(hashes) - size + 1 if size else 0, dtype=np.uint64)
    for offset in range(size):
        runs = (runs + hashes[offset : offset + len(runs)]) * _MIX
        runs ^= runs >> np.uint64(29)
    return np.unique(runs)


class EvaluationTexts:
    def __init__(self, texts: Iterable[str]) -> None:
        each = [shingles(text, _RUN) for text in dict.fromkeys(texts)]
        self._sizes = np.array([len(runs) for runs in each], dtype=np.int64)
        runs = np.concatenate([np.zeros(0, np.uint64), *each])
        order = np.argsort(runs, kind="stable")
        self._runs, self._owners = runs[order], np.repeat(np.arange(len(each)), self._sizes)[order]

    def repeated_in(self, *parts: str) -> bool:
        """Whether a part holds half of an evaluation text, or is half made of one."""
        return len(self._runs) > 0 and any(map(self._repeated, filter(None, parts)))

    def _repeated(self, text: str) -> bool:
        runs = shingles(text, _RUN)
        starts, ends = (np.searchsorted(self._runs, runs, side) for side in ("left", "right"))
        found = ends > starts
        if not found.any():
            return False
        spans = zip(starts[found], np.minimum(ends, starts + _MOST_OWNERS)[found], strict=True)
        owners, shared = np.unique(
            np.concatenate([self._owners[start:end] for start, end in spans]), return_counts=True
        )
        sizes = self._sizes[owners]
        needed = np.maximum(_SHARE * np.minimum(sizes, len(runs)), np.minimum(sizes, _FEWEST_RUNS))
        return bool((shared >= needed).any())

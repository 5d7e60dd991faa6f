"""Where each word stands in each of many bodies, so that all titles are looked up at once."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from implicit_summ.titles.appropriateness.features import searched_start
from implicit_summ.titles.appropriateness.lexicon import Words

Numbers = NDArray[np.int64]
_LAST_CHARACTER = "\U0010ffff"


class Concordance:
    """Words are numbered in alphabetical order, so those that begin alike make one span."""

    def __init__(self, bodies: Sequence[Words]) -> None:
        self._words = sorted(set(chain.from_iterable(bodies)))
        number = dict(zip(self._words, range(len(self._words)), strict=True))
        self._base = len(number) + 1
        self.lengths = np.array(list(map(len, bodies)), np.int64)
        words = np.fromiter(map(number.__getitem__, chain.from_iterable(bodies)), np.int64)
        keys = np.repeat(np.arange(len(bodies)), self.lengths) * self._base + words
        places = np.arange(len(keys)) - np.repeat(
            self.lengths.cumsum() - self.lengths, self.lengths
        )
        self._phrases = np.sort((keys[:-1] * self._base + words[1:])[places[1:] > 0])
        longest = self.lengths.max(initial=1)
        self._keys, places = np.divmod(np.sort(keys * longest + places), longest)
        self._places = np.append(places, 0)

    def spans(self, word: str) -> tuple[int, ...]:
        """The span of the word itself, and then that of all its forms."""
        start = bisect_left(self._words, word)
        whole = start, start + (self._words[start : start + 1] == [word])
        stem = searched_start(word)[1:]
        if stem.endswith(" "):
            return *whole, *whole
        return *whole, *(bisect_left(self._words, end) for end in (stem, stem + _LAST_CHARACTER))

    def find(self, bodies: Numbers, spans: Numbers) -> tuple[Numbers, Numbers]:
        """How often each of these bodies holds a word of its span, and where it first does.

        `bodies` are in rising order. A place means nothing where the count is 0.
        """
        ends = np.searchsorted(self._keys, bodies[:, None] * self._base + spans)
        return ends[:, 1] - ends[:, 0], np.minimum.reduceat(self._places, ends.ravel())[::2]

    def follows(self, bodies: Numbers, words: Numbers, spans: Numbers) -> NDArray[np.bool_]:
        """Whether each body has a word of its span right after the one whose span is `words`."""
        firsts = (bodies * self._base + words[:, 0]) * self._base
        ends = np.searchsorted(self._phrases, firsts[:, None] + spans)
        return (ends[:, 1] > ends[:, 0]) & (words[:, 1] > words[:, 0])

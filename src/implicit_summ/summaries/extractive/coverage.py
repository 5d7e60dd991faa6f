"""Our method: take the sentences that hold most of the words that a summary is expected to use.

A summary is pictured as words drawn from the text. A word that the text repeats is likelier
(centrality), and each further copy of one is worth less than the last (redundancy).
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import (
    SHORTEST_FILLER,
    greedy_scores,
    scores_by_rank,
)
from implicit_summ.text.words import words

# A summary by someone else has names where the writer had these.
_PERSONAL = frozenset(
    words("I me my mine I'm I'll I've I'd you your yours you're we us our")
    + words("hi hello hey dear thanks thank please regards")
)
_TITLE_WEIGHT, _SHORTEST_TITLE_WORD = 3.0, 4
_WORDS_PER_STEP = 30
# Counted into every sentence's length, which keeps fragments from winning on words per word.
_SENTENCE_COST = 3
_MAX_COPIES = 16
# How many first sentences are tried for a number of words, and up to which number that matters.
_OPENINGS, _LONGEST_PACKED = 5, 300


class Signal(Protocol):
    """What has been learnt of which sentences and words matter, as logs of weights."""

    def sentence_scores(self, document: Document) -> Vector: ...

    def word_scores(self, document: Document) -> Vector: ...


@dataclass(frozen=True)
class Coverage:
    """The defaults are the untrained method."""

    # How fast a word's weight falls with its depth in the message.
    position: float = 0.4
    # The weight of "I", "you" and greetings.
    personal: float = 1.0
    # The words that a summary is expected to have.
    size: int = 50
    # How far `signal` is trusted.
    replies: float = 0.0
    signal: Signal | None = None

    def __str__(self) -> str:
        line = f"position {self.position:g}, personal {self.personal:g}, size {self.size}"
        return line if self.signal is None else f"{line}, replies {self.replies:g}"

    def __call__(self, document: Document, length: Length) -> Vector:
        worth = _worth_of_copies(self.expected(document))
        draft = _Draft(document, worth)

        def gains(last: int | None) -> Vector:
            if last is not None:
                draft.add(last)
            # Matches per word fill a number of words best. Otherwise the aim is the expected F.
            return draft.gains(None if length.words else self.size)

        scores = greedy_scores(document, length, gains)
        order, limit = np.argsort(-scores).tolist(), length.words or 0
        room = range(document.lengths[order[0]], min(sum(document.lengths), _LONGEST_PACKED))
        if length.exact or limit not in room:
            return scores
        # Whole sentences leave words unused, and fewer after one opening than after another.
        openings = [place for place in order[:_OPENINGS] if document.lengths[place] <= limit]
        drafts = [_Draft(document, worth).filled(place, limit) for place in openings]
        best = max(drafts, key=lambda each: round(each.expected_f(self.size), 10)).places
        return scores_by_rank(best + [place for place in order if place not in best])

    def expected(self, document: Document) -> Vector:
        """For each word of the document, how many copies a summary has on average."""
        terms = document.terms
        by_sentence = (
            1 + (document.depths + document.sizes / 2) / _WORDS_PER_STEP
        ) ** -self.position
        titled = {
            w for w in words(document.title) if len(w) >= _SHORTEST_TITLE_WORD or not w.isascii()
        }
        by_word = np.array(
            [
                self.personal if word in _PERSONAL else _TITLE_WEIGHT if word in titled else 1.0
                for word in terms.names
            ]
        )
        if self.signal is not None:
            by_sentence = by_sentence * np.exp(self.replies * self.signal.sentence_scores(document))
            by_word = by_word * np.exp(self.replies * self.signal.word_scores(document))
        weights = terms.by_word(terms.counts * by_sentence[terms.rows]) * by_word
        expected: Vector = self.size * weights / (weights.sum() or 1)
        return expected


class _Draft:
    """A summary in the making. `worth` is as `_worth_of_copies` gives it."""

    def __init__(self, document: Document, worth: Vector) -> None:
        self.places: list[int] = []
        self._document, self._worth = document, worth
        self._counts = document.terms.counts.astype(int)
        self._taken = np.zeros(len(document.terms.names), dtype=int)

    def add(self, place: int) -> None:
        terms = self._document.terms
        self._taken[terms.ids[terms.rows == place]] += self._counts[terms.rows == place]
        self.places.append(place)

    def gains(self, size: int | None) -> Vector:
        """Each sentence's new matches per word, or given a `size` the expected F with it."""
        document, taken, held = self._document, self._taken, self._held()
        ids, sizes = document.terms.ids, document.sizes
        after = self._worth[ids, np.minimum(taken[ids] + self._counts, _MAX_COPIES)]
        new = document.by_sentence(after - held[ids])
        gain: Vector = (
            new / (sizes + _SENTENCE_COST)
            if size is None
            else (held.sum() + new) / (taken.sum() + sizes + size)
        )
        # A sentence with no word that the summary lacks comes last.
        adds_a_word = document.by_sentence((taken[ids] == 0).astype(float)) > 0
        return np.where(adds_a_word, gain, gain - 1)

    def filled(self, first: int, limit: int) -> "_Draft":
        """With that sentence, and then always the best one that still fits."""
        lengths = np.array(self._document.lengths)
        self.add(first)
        while (fits := lengths <= limit - lengths[self.places].sum()).any():
            gains = self.gains(None).round(10)
            wanted = fits & (gains > 0) & ((lengths >= SHORTEST_FILLER) | (gains == gains.max()))
            if not wanted.any():
                break
            self.add(int(np.where(wanted, gains, 0).argmax()))
        return self

    def expected_f(self, size: int) -> float:
        return float(self._held().sum() / (self._taken.sum() + size))

    def _held(self) -> Vector:
        return self._worth[np.arange(len(self._taken)), np.minimum(self._taken, _MAX_COPIES)]


def _worth_of_copies(expected: Vector) -> Vector:
    """For each word and number of copies, how many of them a Poisson count is expected to match."""
    ratios = expected[:, None] / np.arange(1, _MAX_COPIES)
    chances = np.exp(-expected)[:, None] * np.cumprod(np.insert(ratios, 0, 1, axis=1), axis=1)
    at_least = np.maximum(1 - chances.cumsum(1), 0)
    return np.insert(at_least.cumsum(1), 0, 0, axis=1)

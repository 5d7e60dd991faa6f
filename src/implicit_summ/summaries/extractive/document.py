"""A text as the methods see it: sentences, and the words in them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from implicit_summ.summaries.extractive.length import Length
from implicit_summ.text.sentences import length_of
from implicit_summ.text.words import words

Vector = NDArray[np.float64]
Places = NDArray[np.int64]


@dataclass(frozen=True)
class Terms:
    """A sparse table: sentence `rows[i]` holds the word `names[ids[i]]`, `counts[i]` times."""

    names: list[str]
    rows: Places
    ids: Places
    counts: Vector

    @cached_property
    def spread(self) -> Vector:
        """For each word, the number of sentences that hold it."""
        return np.bincount(self.ids, minlength=len(self.names)).astype(float)

    def by_word(self, values: Vector) -> Vector:
        return np.bincount(self.ids, values, len(self.names)).astype(float)


@dataclass(frozen=True, eq=False)
class Document:
    """`references` are for evaluation: of the methods, only the oracle reads them."""

    sentences: Sequence[str]
    title: str = ""
    references: Sequence[str] = ()
    id: str = ""
    # In a thread, the position of each message's first sentence.
    message_starts: Sequence[int] = (0,)
    # What a model has computed from the sentences, for its other settings to use again.
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def lengths(self) -> list[int]:
        return [length_of(sentence) for sentence in self.sentences]

    @cached_property
    def terms(self) -> Terms:
        known: dict[str, int] = {}
        entries = [
            (row, known.setdefault(word, len(known)), count)
            for row, sentence in enumerate(self.sentences)
            for word, count in Counter(words(sentence)).items()
        ]
        rows, ids, counts = np.array(entries, dtype=np.int64).reshape(-1, 3).T
        return Terms(list(known), rows, ids, counts.astype(float))

    @cached_property
    def sizes(self) -> Vector:
        """The words of each sentence, as ROUGE counts them."""
        return self.by_sentence(self.terms.counts)

    @cached_property
    def depths(self) -> Vector:
        """For each sentence, the words of its message that come before it."""
        before, starts = np.cumsum(self.sizes) - self.sizes, np.array(self.message_starts)
        first = starts[np.searchsorted(starts, np.arange(len(self)), "right") - 1]
        return before - before[first]

    def by_sentence(self, values: Vector) -> Vector:
        """Sum a value for each entry of `terms` over the sentences."""
        return np.bincount(self.terms.rows, values, len(self)).astype(float)

    def products(self, values: Vector) -> Vector:
        """Dot products of every two sentences, whose entries in `terms` have these values."""
        terms = self.terms
        # A word of one sentence adds only to the diagonal, and most words are such.
        shared = terms.spread > 1
        kept, columns = shared[terms.ids], np.cumsum(shared) - 1
        matrix = np.zeros((len(self), shared.sum()))
        matrix[terms.rows[kept], columns[terms.ids[kept]]] = values[kept]
        products = matrix @ matrix.T
        np.fill_diagonal(products, self.by_sentence(values**2))
        return products


# A method: for each document, a finite score for each sentence. Higher is taken first.
Scorer = Callable[[Sequence[Document], Length], list[Vector]]


@dataclass(frozen=True)
class EachDocument:
    """A method from one that takes a single document."""

    score: Callable[[Document, Length], Vector]

    def __call__(self, documents: Sequence[Document], length: Length) -> list[Vector]:
        return [self.score(document, length) for document in documents]

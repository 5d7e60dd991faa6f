"""The learnt reply signal. It is linear, so applying it takes NumPy alone."""

from dataclasses import dataclass

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.length import Length

FEATURES = ("length", "fragment", "depth", "first", "second", "last", "question")
_FRAGMENT_WORDS, _WORDS_PER_STEP = 4, 30


def features(document: Document) -> Vector:
    """A row for each sentence, with the columns that `FEATURES` names."""
    places, starts = np.arange(len(document)), np.array(document.message_starts)
    return np.stack(
        [
            np.log1p(document.sizes),
            document.sizes < _FRAGMENT_WORDS,
            np.log1p(document.depths / _WORDS_PER_STEP),
            np.isin(places, starts),
            np.isin(places, starts + 1),
            np.isin(places + 1, [*starts, len(document)]),
            np.array([any(mark in sentence for mark in "?？") for sentence in document.sentences]),
        ],
        axis=1,
    )


def word_shares(document: Document) -> Vector:
    """For each entry of the document's terms, its part in a sentence vector of length 1."""
    rows = document.terms.rows
    return 1 / np.sqrt(np.bincount(rows)[rows])


@dataclass(frozen=True, eq=False)
class Ranker:
    """Weights for how far a sentence is answered, and the logs of how often a word comes back."""

    by_feature: dict[str, float]
    by_word: dict[str, float]
    echoes: dict[str, float]

    def __call__(self, document: Document, length: Length) -> Vector:
        return self.sentence_scores(document)

    def sentence_scores(self, document: Document) -> Vector:
        if (self, "sentences") not in document.memo:
            terms = document.terms
            weights = np.array([self.by_word.get(word, 0.0) for word in terms.names])
            scores = features(document) @ [self.by_feature[name] for name in FEATURES]
            scores += document.by_sentence(weights[terms.ids] * word_shares(document))
            document.memo[self, "sentences"] = scores
        found: Vector = document.memo[self, "sentences"]
        return found

    def word_scores(self, document: Document) -> Vector:
        return np.array([self.echoes.get(word, 0.0) for word in document.terms.names])

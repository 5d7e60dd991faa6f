"""Centrality among a text's sentences: TextRank, LexRank and PacSum."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.text.words import words

# Comparing every two sentences takes quadratic room, so a longer text is scored in even parts.
MAX_COMPARED = 2000
# networkx holds each edge as a Python object. Past this, the same iteration runs on the matrix.
_MAX_NETWORKX = 200
_DAMPING, _TOLERANCE, _MAX_STEPS = 0.85, 1e-9, 1000
_LEXRANK_THRESHOLD = 0.1


def parts_of(size: int) -> list[slice]:
    count = -(-size // MAX_COMPARED)
    return [slice(size * part // count, size * (part + 1) // count) for part in range(count)]


def in_parts(document: Document, score: Callable[[Document], Vector]) -> Vector:
    if len(document) <= MAX_COMPARED:
        return score(document)
    parts = parts_of(len(document))
    return np.concatenate([score(Document(document.sentences[part])) for part in parts])


def pagerank(weights: Vector) -> Vector:
    """Of the graph with these symmetric weights, less its loops and its negative edges."""
    size = len(weights)
    weights = np.maximum(weights, 0)
    np.fill_diagonal(weights, 0)
    if size <= _MAX_NETWORKX:
        import networkx as nx

        graph = nx.from_numpy_array(weights)
        ranks = nx.pagerank(graph, _DAMPING, max_iter=_MAX_STEPS, tol=_TOLERANCE)
        return np.array([ranks[place] for place in range(size)]).round(12)
    weights[weights.sum(1) == 0] = 1
    moves = _DAMPING * weights / weights.sum(1, keepdims=True) + (1 - _DAMPING) / size
    return _settled(moves)


def textrank(document: Document, length: Length) -> Vector:
    """Mihalcea and Tarau 2004: shared words, over the sum of the two log lengths."""

    def score(part: Document) -> Vector:
        logs = np.log(np.maximum(part.sizes, 1))
        sums = logs[:, None] + logs
        return pagerank(part.products(np.ones(len(part.terms.ids))) / np.where(sums > 0, sums, 1))

    return in_parts(document, score)


def textrank_stemmed(document: Document, length: Length) -> Vector:
    """TextRank on stems, with no English stop words: the one whose scores match Kano 2022's."""
    from nltk.stem.porter import PorterStemmer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    stem = cache(PorterStemmer().stem)
    stems = [
        " ".join(stem(word) for word in words(sentence) if word not in ENGLISH_STOP_WORDS)
        for sentence in document.sentences
    ]
    return textrank(Document(stems), length)


def lexrank(document: Document, length: Length) -> Vector:
    """Erkan and Radev 2004, algorithm 3. The idf is sumy's, from the text's own sentences."""

    def score(part: Document) -> Vector:
        terms = part.terms
        idf = np.log(len(part) / (1 + terms.spread))
        products = part.products(terms.counts * idf[terms.ids])
        norms = np.sqrt(products.diagonal())
        edges = products > _LEXRANK_THRESHOLD * np.outer(norms, norms)
        return _settled(edges / np.maximum(edges.sum(1, keepdims=True), 1))

    return in_parts(document, score)


@dataclass(frozen=True)
class PacSum:
    """Zheng and Lapata 2019. `earlier` and `later` weigh the edges to the two sides."""

    beta: float = 0.6
    earlier: float = -2.0
    later: float = 1.0

    def __str__(self) -> str:
        return f"beta {self.beta:g}, earlier {self.earlier:g}, later {self.later:g}"

    def __call__(self, document: Document, length: Length) -> Vector:
        def score(part: Document) -> Vector:
            idf = np.log((1 + len(part)) / part.terms.spread)
            return self.centrality(part.products(part.terms.counts * idf[part.terms.ids]))

        return in_parts(document, score)

    def centrality(self, similarities: Vector) -> Vector:
        above = np.triu(np.ones(similarities.shape, dtype=bool), 1)
        if not above.any():
            return np.zeros(len(similarities))
        low, high = similarities[above].min(), similarities[above].max()
        edges = np.maximum(similarities - (low + self.beta * (high - low)), 0) * above
        scores: Vector = self.earlier * edges.sum(0) + self.later * edges.sum(1)
        return scores


def _settled(moves: Vector) -> Vector:
    """Where a walk with these chances of each move ends up, from an even start."""
    shares = np.full(len(moves), 1 / len(moves))
    for _ in range(_MAX_STEPS // 10):
        before = shares
        for _ in range(10):
            shares = shares @ moves
        if np.abs(shares - before).max() < _TOLERANCE:
            break
    return shares.round(9)

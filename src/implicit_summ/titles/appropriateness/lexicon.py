"""What a corpus tells about its words: how rare each is, and which stand in like bodies."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

_MAX_WORDS, _MAX_TOPICS = 30_000, 200
_BODIES_PER_TOPIC = 10
# A word in few titles tells little about their bodies.
_PRIOR_TITLES = 2

Words = Sequence[str]
Vectors = NDArray[np.float32]


def _none() -> Vectors:
    return np.zeros(0, np.float32)


@dataclass
class Lexicon:
    """`in_bodies` and `in_titles` count the texts that hold each word.

    `topics` has each word's vector by latent semantic analysis, and `centre` the bodies' mean.
    `usage` has, for each word that is in a title, the sum of the vectors of those titles' bodies.
    """

    words: list[str]
    in_bodies: list[int]
    in_titles: list[int]
    pairs: int
    topics: Vectors = field(default_factory=_none)
    centre: Vectors = field(default_factory=_none)
    usage: Vectors = field(default_factory=_none)

    @classmethod
    def of(cls, bodies: Sequence[Words], titles: Sequence[Words], seed: int) -> "Lexicon":
        in_bodies, in_titles = (
            Counter(word for text in side for word in dict.fromkeys(text))
            for side in (bodies, titles)
        )
        known = [word for word, _ in (in_bodies + in_titles).most_common(_MAX_WORDS)]
        lexicon = cls(
            known, [in_bodies[w] for w in known], [in_titles[w] for w in known], len(bodies)
        )
        topics = lexicon.learn_topics(lexicon.weighted(bodies), seed)
        lexicon.usage = lexicon._title_words(lexicon.weighted(titles)).T @ lexicon.centred(topics)
        return lexicon

    def learn_topics(self, bodies: sparse.csr_array, seed: int, most: int = _MAX_TOPICS) -> Vectors:
        """Set `topics` and `centre` from weighted bodies, and give the vectors of those."""
        size = max(min(most, bodies.shape[0] // _BODIES_PER_TOPIC, len(self.words)), 1)
        self.topics = randomized_svd(bodies, size, n_iter=3, random_state=seed)[2].T.copy()
        topics: Vectors = bodies @ self.topics
        self.centre = normalize(topics).mean(0)
        return topics

    def alphabetical(self) -> "Lexicon":
        """Rare words stand in the order in which they were met, which spells out passages."""
        order = np.array(sorted(range(len(self.words)), key=self.words.__getitem__), dtype=int)
        words = [self.words[n] for n in order]
        bodies, titles = ([side[n] for n in order] for side in (self.in_bodies, self.in_titles))
        used = np.searchsorted(self._used, order[np.isin(order, self._used)])
        topics, usage = self.topics[order], self.usage[used]
        return Lexicon(words, bodies, titles, self.pairs, topics, self.centre, usage)

    def centred(self, topics: Vectors) -> Vectors:
        centred: Vectors = normalize(normalize(topics) - self.centre)
        return centred

    def expected(self, titles: sparse.csr_array, own_bodies: Vectors | None = None) -> Vectors:
        """The bodies that usually stand under each title's words.

        For the pairs that were counted, `own_bodies` takes each one's part out again.
        """
        others = np.array(self.in_titles, np.float32) - (own_bodies is not None)
        weights = (self._rarities / (others + _PRIOR_TITLES))[self._used]
        shares = self._title_words(titles).multiply(weights).tocsr()
        expected: Vectors = shares @ self.usage
        return expected if own_bodies is None else expected - shares.sum(1)[:, None] * own_bodies

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def counts(self, word: str) -> tuple[int, int]:
        number = self.numbers.get(word)
        return (0, 0) if number is None else (self.in_bodies[number], self.in_titles[number])

    def rarity(self, count: int) -> float:
        """Inverse document frequency, scaled to end at 1."""
        return math.log((self.pairs + 2) / (count + 1)) / math.log(self.pairs + 2)

    def weighted(self, texts: Sequence[Words]) -> sparse.csr_array:
        """tf-idf rows of length 1."""
        numbers = self.numbers
        columns = np.fromiter(map(numbers.get, chain.from_iterable(texts), repeat(-1)), np.int32)
        rows = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, texts)))
        places = rows[columns >= 0], columns[columns >= 0]
        ones = np.ones(len(places[0]), np.float32)
        counts = sparse.csr_array((ones, places), (len(texts), len(numbers)))
        counts.sum_duplicates()
        counts.data = (1 + np.log(counts.data)) * self._rarities[counts.indices]
        return normalize(counts)

    @cached_property
    def _rarities(self) -> Vectors:
        return np.array(list(map(self.rarity, self.in_bodies)), np.float32)

    @cached_property
    def _used(self) -> NDArray[np.int64]:
        return np.flatnonzero(self.in_titles)

    def _title_words(self, titles: sparse.csr_array) -> sparse.csr_array:
        return (titles[:, self._used] > 0).astype(np.float32)

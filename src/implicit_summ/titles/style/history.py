"""An author's earlier posts, and which of them are most like a new body."""

import math
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from implicit_summ.text.words import words
from implicit_summ.titles.style.properties import Style

_WORDS, _CHARACTERS = 100, 4000
# A word in more of the posts than this tells none of them apart.
_COMMON_SHARE, _COMMON_COUNT = 0.1, 20


@dataclass(frozen=True, slots=True)
class Post:
    """`terms` are hashes of its first words. `title` is empty where it may not be kept."""

    title: str
    style: Style
    terms: frozenset[int]
    norm: float


class Index:
    """Idf-weighted cosines between sets of words. `counts` are of the posts that hold each."""

    def __init__(self, counts: dict[int, int], posts: int) -> None:
        self.counts, self.posts = counts, posts
        most = max(_COMMON_SHARE * posts, _COMMON_COUNT)
        self._common = {term for term, count in counts.items() if count > most}
        self._squares = {term: math.log1p(posts / count) ** 2 for term, count in counts.items()}
        self._rarest = math.log1p(posts) ** 2

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Index":
        counts = Counter(term for text in texts for term in _hashes(text))
        return cls({term: count for term, count in counts.items() if count > 1}, len(texts))

    def terms(self, text: str) -> frozenset[int]:
        return _hashes(text) - self._common

    def post(self, title: str, style: Style, terms: frozenset[int]) -> Post:
        return Post(title, style, terms, math.sqrt(self._weight(terms)))

    def ranked(self, body: str, earlier: Sequence[Post]) -> list[tuple[float, Post]]:
        """The posts with their likeness to the body, highest first. The later one wins a tie."""
        terms = self.terms(body)
        norm = math.sqrt(self._weight(terms))
        alike = [
            (self._weight(terms & post.terms) / (norm * post.norm or 1), post)
            for post in reversed(earlier)
        ]
        return sorted(alike, key=lambda found: -found[0])

    def _weight(self, terms: Iterable[int]) -> float:
        # An exact sum does not depend on the order of a set.
        return math.fsum(self._squares.get(term, self._rarest) for term in terms)


def _hashes(text: str) -> frozenset[int]:
    # Small numbers keep the saved file small, and no name stands in it in the clear.
    return frozenset(zlib.crc32(word.encode()) >> 12 for word in words(text[:_CHARACTERS])[:_WORDS])

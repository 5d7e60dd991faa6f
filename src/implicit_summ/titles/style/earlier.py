"""Of an author's earlier titles, those whose posts are most like a new body."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import words

_WORDS, _CHARACTERS = 100, 4000
# Titles, each after its post's likeness to the body: the cosine between their sets of words.
Alike = tuple[tuple[float, str], ...]


@dataclass(frozen=True, slots=True)
class Post:
    title: str
    terms: frozenset[str]

    @classmethod
    def of(cls, title: str, body: str) -> "Post":
        return cls(title, frozenset(telling_words(words(body[:_CHARACTERS])[:_WORDS])))

    def most_alike(self, earlier: Sequence["Post"], count: int) -> Alike:
        """Up to `count` different titles. The later one wins a tie."""
        found: dict[str, float] = {}
        for post in sorted(earlier, key=self._likeness)[::-1]:
            if len(found) == count:
                break
            found.setdefault(post.title, self._likeness(post))
        return tuple((likeness, title) for title, likeness in found.items())

    def _likeness(self, other: "Post") -> float:
        return len(self.terms & other.terms) / (math.sqrt(len(self.terms) * len(other.terms)) or 1)

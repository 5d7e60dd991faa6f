"""Words as the numbers that the estimator's network reads."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

PADDING, UNKNOWN, FIRST_WORD = 0, 1, 2
# A word seen once can only be memorised. Such words train the unknown word's vector instead.
_MIN_TEXTS = 2
_PREFIX_LETTERS = 4


@dataclass(frozen=True)
class Vocabulary:
    """The known words, with the number of training texts that hold each."""

    counts: dict[str, int]
    texts: int

    @classmethod
    def of(cls, texts: Sequence[Sequence[str]], size: int) -> "Vocabulary":
        counts = Counter(word for text in texts for word in dict.fromkeys(text))
        common = counts.most_common(size)
        return cls({word: n for word, n in common if n >= _MIN_TEXTS} or dict(common), len(texts))

    def alphabetical(self) -> tuple["Vocabulary", list[int]]:
        """For saving, with each word's old number. Ties in the order met spell out passages."""
        numbered = sorted((word, number) for number, word in enumerate(self.counts, FIRST_WORD))
        counts = {word: self.counts[word] for word, _ in numbered}
        return Vocabulary(counts, self.texts), [PADDING, UNKNOWN, *(n for _, n in numbered)]

    def rarities(self) -> Tensor:
        """Inverse document frequency by word number, scaled to end at 1."""
        top = math.log(self.texts + 1)
        known = [math.log((self.texts + 1) / count) / top for count in self.counts.values()]
        return torch.tensor([0.0, 1.0, *known])

    def encode(self, texts: Sequence[Sequence[str]]) -> list[Tensor]:
        """For each word: its number, and hashes of it and of its start.

        The hashes let two unknown words match. A text with no words reads as one unknown word.
        """
        numbers = {word: number for number, word in enumerate(self.counts, start=FIRST_WORD)}
        rows = {
            word: (numbers.get(word, UNKNOWN), _hash(word), _hash(_start(word)))
            for word in {"", *(word for text in texts for word in text)}
        }
        return [
            torch.tensor([rows[word] for word in text or [""]], dtype=torch.int32) for text in texts
        ]


def _start(word: str) -> str:
    return word if word.isdigit() else (word.removesuffix("s") or word)[:_PREFIX_LETTERS]


def _hash(word: str) -> int:
    return zlib.crc32(word.encode()) >> 1

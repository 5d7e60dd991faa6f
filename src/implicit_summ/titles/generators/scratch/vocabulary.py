"""Text as numbered words and punctuation marks, and back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

import regex

from implicit_summ.core.errors import UserError
from implicit_summ.text.words import UNSPACED

PADDING, UNKNOWN, START, END, FIRST_WORD = range(5)
# A word seen once can only be memorised. Such words train the unknown word's vector instead.
_MIN_COUNT = 2
_SPACED_WORD = regex.compile(rf"[\w--[{UNSPACED}]]+", regex.V1)
# A mark keeps the spaces around it, so that "e-mail" and "this - that" both come back as written.
_TOKEN = regex.compile(
    rf"[{UNSPACED}]\p{{M}}*|{_SPACED_WORD.pattern}| ?[^\w\s]\p{{M}}* ?", regex.V1
)


def split(text: str, limit: int) -> list[str]:
    """The first tokens, in their own case. A masking tag such as Person1 is one token."""
    return [found[0] for found in islice(_TOKEN.finditer(f" {' '.join(text.split())} "), limit)]


def join(tokens: Sequence[str]) -> str:
    text = ""
    for before, token in pairwise(["", *tokens]):
        both_words = _SPACED_WORD.fullmatch(before) and _SPACED_WORD.fullmatch(token)
        text += f" {token}" if both_words else token
    return " ".join(text.split())


class Vocabulary:
    """Case is ignored in reading. Only `title_words` can be written, each in its one spelling.

    They have the lowest numbers, so that the output layer need not cover the others.
    """

    def __init__(self, title_words: list[str], other_words: list[str]) -> None:
        self.title_words, self.other_words = title_words, other_words
        self.words = [word.lower() for word in title_words] + other_words
        self.size = FIRST_WORD + len(self.words)
        self.title_size = FIRST_WORD + len(title_words)
        self._numbers = {word: number for number, word in enumerate(self.words, FIRST_WORD)}

    @classmethod
    def of(
        cls,
        sources: Sequence[Sequence[str]],
        titles: Sequence[Sequence[str]],
        size: int,
        title_size: int,
    ) -> "Vocabulary":
        counts = Counter(token.lower() for text in (*sources, *titles) for token in text)
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for title in titles:
            for token in title:
                spellings[token.lower()][token] += 1
        common = [word for word, count in counts.most_common() if count >= _MIN_COUNT]
        in_titles = [word for word in common if word in spellings]
        if not in_titles:
            raise UserError(
                "No word of a title occurs twice in the training pairs, so there is none to learn. "
                "Add more messages, or set generator.model to a pretrained model."
            )
        in_titles.sort(key=lambda word: -spellings[word].total())
        written = {
            word: spellings[word].most_common(1)[0][0]
            for word in in_titles[: min(title_size, size)]
        }
        others = [word for word in common if word not in written]
        return cls(list(written.values()), others[: size - len(written)])

    def source(self, text: str, limit: int) -> list[int]:
        """The end mark gives even an empty text something to attend to."""
        return [*self._numbered(split(text, limit)), END]

    def title(self, text: str, limit: int) -> list[int]:
        numbers = self._numbered(split(text, limit))
        return [*(number if number < self.title_size else UNKNOWN for number in numbers), END]

    def text(self, numbers: Iterable[int]) -> str:
        return join([self.title_words[number - FIRST_WORD] for number in numbers])

    def _numbered(self, tokens: Iterable[str]) -> list[int]:
        return [self._numbers.get(token.lower(), UNKNOWN) for token in tokens]

"""Text as numbered words and punctuation marks, and back."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise, zip_longest

import regex

from implicit_summ.core.errors import UserError
from implicit_summ.text.words import UNSPACED, has_words
from implicit_summ.titles.unsupported import ADDRESS

PADDING, UNKNOWN, START, END, FIRST_WORD = range(5)
# A word seen once can only be memorised. Such words train the unknown word's vector instead.
_MIN_COUNT = 2
# Three digits in a word may be part of a card's or a phone's number, unless they are a year.
_LONG_NUMBER = regex.compile(r"(?!(?:19|20)\d\d$)(?:\D*+\d){3}")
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

    def __init__(
        self, title_words: list[str], other_words: list[str], private: Collection[str] = ()
    ) -> None:
        """`private` are words to learn from, but not to save."""
        self.title_words, self.other_words, self._private = title_words, other_words, private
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
        private = set(common) - _shared_words(sources, titles)
        return cls(list(written.values()), others[: size - len(written)], private)

    def to_share(self) -> tuple["Vocabulary", list[int]]:
        """Without private words and long numbers, with the number that each entry has here.

        Its order is the alphabet's, since words that came in together would spell their title.
        """
        titles, others = (
            sorted(
                word
                for word in words
                if word.lower() not in self._private and not _LONG_NUMBER.match(word)
            )
            for words in (self.title_words, self.other_words)
        )
        shared = Vocabulary(titles, others)
        return shared, [*range(FIRST_WORD), *self._numbered(shared.words)]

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


def _shared_words(sources: Sequence[Sequence[str]], titles: Sequence[Sequence[str]]) -> set[str]:
    """Marks, and the words that more than one pair holds outside an address."""
    counts: Counter[str] = Counter()
    for source, title in zip_longest(sources, titles, fillvalue=()):
        text = ADDRESS.sub(" ", f"{join(source)} {join(title)}").lower()
        counts.update(set(split(text, len(text))))
    return {word for word, count in counts.items() if count > 1 or not has_words(word)}

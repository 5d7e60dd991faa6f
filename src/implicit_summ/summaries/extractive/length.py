"""How long a summary is to be."""

import math
from dataclasses import dataclass
from numbers import Integral

from implicit_summ.core.errors import UserError


@dataclass(frozen=True)
class Length:
    """Exactly one of: a number of sentences, a number of words, a share of the sentences."""

    sentences: int | None = None
    words: int | None = None
    ratio: float | None = None
    # Whether a number of words is filled by cutting a sentence, as comparisons of methods need.
    exact: bool = True

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.sentences, self.words, self.ratio)) != 1:
            raise UserError("Give only one of --sentences, --words and --ratio.")
        for name, count in (("sentences", self.sentences), ("words", self.words)):
            if count is not None and not (isinstance(count, Integral) and count >= 1):
                raise UserError(f"--{name} cannot be {count!r}. Give a whole number, 1 or more.")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise UserError(f"--ratio cannot be {self.ratio}. Give a share above 0, up to 1.")

    @classmethod
    def asked(
        cls,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        exact: bool = False,
    ) -> "Length":
        """As a user means it: whole sentences, and three of them unless something is given."""
        if exact and words is None:
            raise UserError("--exact does nothing alone. Give --words too.")
        given = (sentences, words, ratio)
        return cls(3) if given == (None, None, None) else cls(*given, exact)

    def __str__(self) -> str:
        if self.ratio is not None:
            return f"{self.ratio:.0%} of the sentences"
        count, unit = (self.words, "word") if self.words else (self.sentences, "sentence")
        return f"{count} {unit}{'' if count == 1 else 's'}"

    def is_reached(self, sentences: int, words: int, of_sentences: int) -> bool:
        if self.words is not None:
            return words >= self.words
        wanted = self.sentences or math.floor((self.ratio or 0) * of_sentences + 0.5)
        return sentences >= max(wanted, 1)

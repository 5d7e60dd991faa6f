"""What a user can ask of a title's style."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.titles.style.properties import Style


@dataclass(frozen=True)
class StyleOptions:
    """`examples` are earlier titles, alone or with their messages, oldest first.

    A property that is given takes the place of the one predicted for the author.
    """

    author: str | None = None
    examples: Sequence[str | Message] = ()
    words: int | None = None
    position: float | None = None
    abstractedness: float | None = None

    def __post_init__(self) -> None:
        if isinstance(self.examples, str):
            raise TypeError("examples takes a list of titles.")
        if self.words is not None and self.words < 1:
            raise UserError(f"--words cannot be {self.words}. Give 1 or more.")
        for name in ("position", "abstractedness"):
            if (value := getattr(self, name)) is not None and not 0 <= value <= 1:
                raise UserError(f"--{name} cannot be {value:g}. Give a number from 0 to 1.")

    def style(self) -> Style:
        return Style(self.words, self.position, self.abstractedness)

    def check(self, generator: Mapping[str, Any], control: bool) -> None:
        """Refuse what a titler cannot do. `generator` are its parameters."""
        given = (self.author, self.position, self.abstractedness)
        if not control and (self.examples or any(value is not None for value in given)):
            raise UserError(
                "This titler has no style control, so it takes no author, position or "
                "abstractedness. Train one with --param style.control=true."
            )
        if self.words is None:
            return
        if self.words > (most := most_words(generator["max_title_tokens"])):
            raise UserError(
                f"This titler has room for about {most} words, so --words cannot be {self.words}. "
                "Ask for fewer, or train with a larger generator.max_title_tokens."
            )


def most_words(max_title_tokens: int) -> int:
    """What can be asked for with little risk that the limit on tokens ends the title."""
    # Two tokens mark the start and the end, and three words take about five.
    return max((max_title_tokens - 2) * 3 // 5, 1)

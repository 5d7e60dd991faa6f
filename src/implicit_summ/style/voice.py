"""What a user can ask of a title's style."""

from collections.abc import Sequence
from dataclasses import dataclass

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.style.properties import Style


@dataclass(frozen=True)
class Voice:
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

    @property
    def asked(self) -> Style:
        return Style(self.words, self.position, self.abstractedness)

    @property
    def needs_control(self) -> bool:
        """Length alone can be steered in the search, by any pretrained titler."""
        given = (self.author, self.position, self.abstractedness)
        return bool(self.examples) or any(value is not None for value in given)

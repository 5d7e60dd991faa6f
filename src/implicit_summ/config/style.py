"""The parameters of authors' styles."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt

from implicit_summ.config.section import Section, several

Comparison = Literal["lstm", "pretrained"]


class StyleParameters(Section):
    """These say how a titler follows an author's style, and what the style pipeline compares."""

    control: bool | Literal["auto"] = False
    """With `auto`, the authors' habits steer the search of a model that is trained as a plain one.
    With `true`, the model also learns to follow a style, at some cost to its other titles."""
    earlier_titles: NonNegativeInt = 0
    """With `control=true`, the model reads this many of the author's earlier titles in training,
    and of the user's examples in use. No title is ever saved."""
    history: PositiveInt = 200
    """This many of an author's latest titles count towards their habits."""
    certainty: Annotated[float, Field(ge=0, le=1)] = 0.6
    """A length, position or abstractedness is a habit if this share of the titles has it."""
    compare: Annotated[list[Comparison], BeforeValidator(several)] = []
    """The style pipeline trains and compares these kinds of system."""
    sets: Literal["time", "paper"] = "time"
    """The posts to score are the latest ones, or are drawn at random as in the paper."""
    split: Literal["test", "dev"] = "test"
    """The comparison scores the posts of this split."""
    posts_per_author: PositiveInt = 10
    """At most this many posts of each known author are scored."""
    other_posts: PositiveInt = 3000
    """At most this many posts of other authors are scored."""
    sweep_posts: PositiveInt = 50
    """Each value of each control is tried on this many posts."""
    lstm_budget: PositiveInt | None = 60_000
    """Each of the paper's LSTMs trains on this many examples, or with `null` for whole epochs."""

    def for_training(self) -> dict[str, Any]:
        return self.model_dump(include={"control", "earlier_titles", "history", "certainty"})

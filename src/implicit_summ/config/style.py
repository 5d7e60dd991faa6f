"""The parameters of authors' styles."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt

from implicit_summ.config.section import Section, several

Comparison = Literal["lstm", "pretrained"]


class StyleParameters(Section):
    # `auto`: if the pairs have authors, their habits steer the search of a plainly trained model.
    # `true`: the model also learns to follow a style, which takes from what it learns without one.
    control: bool | Literal["auto"] = False
    # With `control=true`: the author's earlier titles that it reads in training, and in use the
    # examples that the user gives. None is ever saved.
    earlier_titles: NonNegativeInt = 0
    # The latest titles of an author that count, and the share of them that makes a habit.
    history: PositiveInt = 200
    certainty: Annotated[float, Field(ge=0, le=1)] = 0.6
    # The rest are for the style pipeline.
    compare: Annotated[list[Comparison], BeforeValidator(several)] = []
    sets: Literal["time", "paper"] = "time"
    split: Literal["test", "dev"] = "test"
    posts_per_author: PositiveInt = 10
    other_posts: PositiveInt = 3000
    sweep_posts: PositiveInt = 50
    lstm_budget: PositiveInt | None = 60_000

    def for_training(self) -> dict[str, Any]:
        return self.model_dump(include={"control", "earlier_titles", "history", "certainty"})

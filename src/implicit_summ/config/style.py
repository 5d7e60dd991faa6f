"""The parameters of authors' styles."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt

from implicit_summ.config.section import Section, several

Comparison = Literal["lstm", "pretrained"]


class StyleParameters(Section):
    # Whether a titler learns the controls. `auto`: if it is pretrained and the pairs have authors.
    control: bool | Literal["auto"] = False
    earlier_titles: NonNegativeInt = 2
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

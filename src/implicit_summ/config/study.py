"""The parameters of a study."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveFloat, PositiveInt

from implicit_summ.config.section import OnePath, Paths, Section, several

Names = Annotated[list[str], BeforeValidator(several)]
Split = Literal["test", "dev"]


class Block(Section):
    """A cell for each combination of the axes. An empty axis leaves its parameter as it is."""

    name: Annotated[str, Field(pattern=r"^\w[\w-]*$")]
    corpus: Names = []
    generator: Paths = []
    schedule: Names = []
    score: Names = []
    segments: Annotated[list[PositiveInt], BeforeValidator(several)] = []
    seed: Annotated[list[NonNegativeInt], BeforeValidator(several)] = []
    params: dict[str, Any] = {}
    # Marks a recipe, which stays out of the thesis's tables.
    label: Annotated[str, Field(min_length=1)] | None = None
    split: Split | None = None
    # The block whose first arm is the control, in place of the matching arm with no curriculum.
    against: str | None = None


class StudyParameters(Section):
    # With no grid and no blocks, the grid is `sample`.
    grid: str | None = None
    # Each is checked as a `Block` once `change` has been laid over it.
    blocks: list[dict[str, Any]] = []
    change: dict[str, dict[str, Any]] = {}
    corpora: dict[str, dict[str, Any]] = {}
    split: Split = "test"
    only: Names = []
    minutes: PositiveFloat | None = None
    train: bool = True
    folder: OnePath = "data/07_model_output/study_cells"

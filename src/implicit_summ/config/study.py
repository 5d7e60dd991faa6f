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
    """A study trains a grid of titlers and compares them. Each training is a cell."""

    grid: str | None = None
    """This shipped grid is run: `sample`, `cpu` or `thesis`. With no grid and no blocks, it is
    `sample`."""
    # Each is checked as a `Block` once `change` has been laid over it.
    blocks: list[dict[str, Any]] = []
    """These blocks of your own run after the grid's."""
    change: dict[str, dict[str, Any]] = {}
    """Each entry changes a block, as in `study.change.scratch.params.curriculum.budget=20000`."""
    corpora: dict[str, dict[str, Any]] = {}
    """Each entry has a corpus's parameters, as in `study.corpora.tifu.source.path=DIR`."""
    split: Split = "test"
    """Cells are scored on this part of their corpus."""
    only: Names = []
    """Only these blocks, or the cells that match these patterns, are run. The tables still cover
    every cell."""
    minutes: PositiveFloat | None = None
    """No cell starts after this many minutes."""
    train: bool = True
    """If false, the run only prints its plan and rebuilds the tables."""
    folder: OnePath = "data/07_model_output/study_cells"
    """Finished cells are kept in this folder."""

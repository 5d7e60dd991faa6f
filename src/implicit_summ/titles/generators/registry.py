"""The one place that picks a generator: a network trained from scratch, or a pretrained model.

transformers takes seconds to import, so only a pretrained model imports it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import require
from implicit_summ.core.generator import Example, Generator
from implicit_summ.titles.generators.scratch.generator import (
    NETWORKS,
    VOCABULARY_FILE,
    ScratchGenerator,
)
from implicit_summ.titles.generators.scratch.vectors import read_glove


class TitleGenerator(Generator, Protocol):
    """What a titler needs beyond what a curriculum does."""

    parameters: GeneratorParameters
    precision: str

    def save(self, folder: Path) -> None:
        """Write into an existing folder what `open_generator` opens."""


def open_generator(
    parameters: GeneratorParameters,
    device: str = "auto",
    *,
    folder: Path | None = None,
    examples: Sequence[Example] = (),
    seed: int = 0,
) -> TitleGenerator:
    """The generator saved in `folder`, or without one a new one that will train on `examples`."""
    if folder is None and parameters.model in NETWORKS:
        _check_heads(parameters)
        return ScratchGenerator.untrained(parameters, examples, seed, device)
    # The name is not enough: an older titler may come from a pretrained model's folder "lstm".
    if folder is not None and parameters.model in NETWORKS and (folder / VOCABULARY_FILE).exists():
        return ScratchGenerator.load(parameters, folder, device)
    from implicit_summ.titles.generators.pretrained import PretrainedGenerator

    return PretrainedGenerator(parameters, device, folder)


def check_generator(parameters: GeneratorParameters) -> None:
    """Refuse a generator that cannot serve, without building it."""
    name = parameters.model
    if name in NETWORKS:
        _check_heads(parameters)
        if (vectors := vectors_file(parameters)) is not None:
            read_glove(vectors, [], parameters.scratch.embedding_size, seed=0)
        elif name == "lstm":
            require("vectors")
    elif name.lower() in NETWORKS and not Path(name).is_dir():
        raise UserError(f"There is no model '{name}'. Set generator.model={name.lower()}.")
    else:
        from implicit_summ.titles.generators.pretrained import check_model

        check_model(parameters)


def vectors_file(parameters: GeneratorParameters) -> Path | None:
    """The GloVe file that this generator starts from, if any."""
    vectors = parameters.scratch.vectors
    return Path(vectors) if vectors is not None and parameters.model == "lstm" else None


def _check_heads(parameters: GeneratorParameters) -> None:
    width, heads = parameters.scratch.hidden_size, parameters.scratch.heads
    if parameters.model == "transformer" and width % heads:
        raise UserError(
            f"{heads} heads cannot share a width of {width}. "
            "Set generator.scratch.heads to a divisor of generator.scratch.hidden_size."
        )

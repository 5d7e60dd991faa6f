"""The parameters of the generators that are trained from scratch."""

from typing import Annotated

from pydantic import Field, PositiveInt

from implicit_summ.config.section import OnePath, Section


class ScratchParameters(Section):
    """`hidden_size` and `embedding_size` are those of Kano 2022, section 4.3.2."""

    # The two directions of the LSTM's encoder take half each.
    hidden_size: Annotated[int, Field(ge=2, multiple_of=2)] = 256
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    vocabulary_size: PositiveInt = 30_000
    title_vocabulary_size: PositiveInt = 10_000
    # For the LSTM.
    embedding_size: PositiveInt = 300
    vectors: OnePath | None = None
    # For the Transformer.
    layers: PositiveInt = 2
    heads: PositiveInt = 4
    feedforward_size: PositiveInt = 512

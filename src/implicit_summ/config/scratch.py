"""The parameters of the generators that are trained from scratch."""

from typing import Annotated

from pydantic import Field, PositiveInt

from implicit_summ.config.section import OnePath, Section


class ScratchParameters(Section):
    """`hidden_size` and `embedding_size` are those of Kano 2022, section 4.3.2."""

    hidden_size: Annotated[int, Field(ge=2, multiple_of=2)] = 256
    """The network's width. The two directions of the LSTM's encoder take half each."""
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    """The share of values that is dropped in training."""
    vocabulary_size: PositiveInt = 30_000
    """It can read at most this many different words."""
    title_vocabulary_size: PositiveInt = 10_000
    """It can write at most this many different words."""
    embedding_size: PositiveInt = 300
    """The width of the LSTM's word vectors."""
    vectors: OnePath | None = None
    """A GloVe file that the LSTM starts from. With `null`, vectors are trained on the pairs."""
    layers: PositiveInt = 2
    """The Transformer's encoder and decoder have this many layers each."""
    heads: PositiveInt = 4
    """The Transformer's attention has this many heads."""
    feedforward_size: PositiveInt = 512
    """The width of the Transformer's feed-forward layers."""

"""A BiLSTM encoder and an LSTM decoder with attention (Luong et al. 2015, "general")."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.config.scratch import ScratchParameters
from implicit_summ.core.extras import require
from implicit_summ.core.generator import Example
from implicit_summ.nn.vectors import glove, skip_gram
from implicit_summ.titles.generators.scratch.generator import Network, ScratchGenerator, tokens_of
from implicit_summ.titles.generators.scratch.vocabulary import FIRST_WORD, PADDING, Vocabulary

_SECTION = "generator.scratch"

logger = logging.getLogger(__name__)


class BiLstm(nn.Module):
    """Two one-way LSTMs, since torch's own needs packed input, which is slow on a processor."""

    def __init__(self, input_size: int, width: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(input_size, width // 2, batch_first=True)
        self.back = nn.LSTM(input_size, width // 2, batch_first=True)

    def forward(self, vectors: Tensor, padding: Tensor) -> Tensor:
        places = torch.arange(padding.shape[1], device=padding.device)
        rows = torch.arange(len(padding), device=padding.device)[:, None]
        # Each text is turned round within its own length, so that its padding stays last.
        turned = torch.where(padding, places, (~padding).sum(1, keepdim=True) - 1 - places)
        back = _run(self.back, vectors[rows, turned])[rows, turned]
        return torch.cat([_run(self.ahead, vectors), back], dim=2)

    @staticmethod
    def ends(states: Tensor, padding: Tensor) -> Tensor:
        """The state of each direction once it has read the whole text."""
        ahead, back = states.chunk(2, dim=2)
        rows = torch.arange(len(padding), device=padding.device)
        return torch.cat([ahead[rows, (~padding).sum(1) - 1], back[:, 0]], dim=1)


class Lstm(Network):
    by_title_word = ("output.weight", "output.bias")

    def __init__(self, vocabulary: Vocabulary, parameters: ScratchParameters) -> None:
        super().__init__()
        size, width = parameters.embedding_size, parameters.hidden_size
        self.embedding = nn.Embedding(vocabulary.size, size, padding_idx=PADDING)
        self.encoder = BiLstm(size, width)
        self.bridge = nn.Linear(width, 2 * width)
        self.decoder = nn.LSTM(size, width, batch_first=True)
        self.query = nn.Linear(width, width, bias=False)
        self.mix = nn.Linear(2 * width, width)
        self.output = nn.Linear(width, vocabulary.title_size)
        self.dropout = nn.Dropout(parameters.dropout)

    def encode(self, sources: Tensor, padding: Tensor) -> Tensor:
        return self.encoder(self.dropout(self.embedding(sources)), padding)

    def decode(self, titles: Tensor, memory: Tensor, padding: Tensor) -> Tensor:
        count, beams, length = titles.shape
        first = self.bridge(BiLstm.ends(memory, padding)).tanh().float()
        hidden, cell = first[:, None].expand(-1, beams, -1).flatten(0, 1)[None].chunk(2, dim=2)
        vectors = self.dropout(self.embedding(titles.flatten(0, 1)))
        states = _run(self.decoder, vectors, (hidden.contiguous(), cell.contiguous()))
        states = states.reshape(count, beams * length, -1)
        scores = (self.query(states) @ memory.mT).masked_fill(padding[:, None], -torch.inf)
        mixed = self.mix(torch.cat([scores.softmax(2) @ memory, states], dim=2)).tanh()
        return mixed.unflatten(1, (beams, length))

    def logits(self, states: Tensor) -> Tensor:
        return self.output(self.dropout(states))


class LstmGenerator(ScratchGenerator):
    """It starts from word vectors: those of a GloVe file, or else skip-gram's on the examples."""

    network = Lstm

    @classmethod
    def check(cls, parameters: GeneratorParameters) -> None:
        if (vectors := parameters.scratch.vectors) is None:
            require("vectors")
        else:
            glove(Path(vectors), [], parameters.scratch.embedding_size, 0, _SECTION)

    @classmethod
    def untrained(
        cls,
        parameters: GeneratorParameters,
        examples: Sequence[Example],
        seed: int = 0,
        device: str = "auto",
    ) -> Self:
        generator = super().untrained(parameters, examples, seed, device)
        vectors = torch.from_numpy(generator._first_vectors(examples, seed))
        with torch.no_grad():
            generator.model.embedding.weight[FIRST_WORD:].copy_(vectors)
        return generator

    def description(self) -> str:
        sizes = self.parameters.scratch
        start = "skip-gram" if sizes.vectors is None else f"`{Path(sizes.vectors).name}`"
        return (
            f"An LSTM with attention, {sizes.hidden_size} wide, with word vectors from {start}. "
            + super().description()
        )

    def origin(self) -> dict[str, Any]:
        vectors = self.parameters.scratch.vectors
        return {} if vectors is None else {"vectors_modified": Path(vectors).stat().st_mtime_ns}

    def _first_vectors(self, examples: Sequence[Example], seed: int) -> NDArray[np.float32]:
        words, size = self.vocabulary.words, self.parameters.scratch.embedding_size
        if (file := self.parameters.scratch.vectors) is not None:
            return glove(Path(file), words, size, seed, _SECTION)
        logger.info("Training skip-gram vectors for %d words.", len(words))
        sources, titles = tokens_of(examples, self.parameters)
        lower = [[token.lower() for token in text] for text in (*sources, *titles)]
        vectors = skip_gram(lower, words, size, seed)
        # From a small corpus they come out short and nearly parallel, which an LSTM learns slowly.
        vectors -= vectors.mean(0)
        return vectors / (vectors.std() or 1)


def _run(lstm: nn.LSTM, vectors: Tensor, first: tuple[Tensor, Tensor] | None = None) -> Tensor:
    # Not every device has an LSTM in bfloat16.
    with torch.autocast(vectors.device.type, enabled=False):
        return lstm(vectors, first)[0]

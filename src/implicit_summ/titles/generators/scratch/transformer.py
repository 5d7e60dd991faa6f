"""The Transformer (Vaswani et al. 2017), with one table of words for input and output."""

from typing import Any

import torch
from torch import Tensor, nn

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.config.scratch import ScratchParameters
from implicit_summ.core.errors import UserError
from implicit_summ.titles.generators.scratch.generator import Network, ScratchGenerator
from implicit_summ.titles.generators.scratch.vocabulary import Vocabulary

_LONGEST_WAVE = 10_000


class Transformer(Network):
    by_title_word = ("bias",)

    def __init__(self, vocabulary: Vocabulary, parameters: ScratchParameters) -> None:
        super().__init__()
        width, depth = parameters.hidden_size, range(parameters.layers)
        layer: dict[str, Any] = {
            "d_model": width,
            "nhead": parameters.heads,
            "dim_feedforward": parameters.feedforward_size,
            "dropout": parameters.dropout,
            "batch_first": True,
            # With the norm first it learns without a warm-up, and the thesis has none.
            "norm_first": True,
        }
        self.embedding = nn.Embedding(vocabulary.size, width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.encoder = nn.ModuleList(nn.TransformerEncoderLayer(**layer) for _ in depth)
        self.decoder = nn.ModuleList(nn.TransformerDecoderLayer(**layer) for _ in depth)
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.bias = nn.Parameter(torch.zeros(vocabulary.title_size))
        self.dropout = nn.Dropout(parameters.dropout)
        # Dropout within attention would rule out a processor's fused kernel.
        for module in self.modules():
            if isinstance(module, nn.MultiheadAttention):
                module.dropout = 0.0

    def encode(self, sources: Tensor, padding: Tensor) -> Tensor:
        states = self._embed(sources)
        for layer in self.encoder:
            states = layer(states, src_key_padding_mask=padding)
        return self.encoder_norm(states)

    def decode(self, titles: Tensor, memory: Tensor, padding: Tensor) -> Tensor:
        _, beams, length = titles.shape
        # The beams lie end to end as one sequence, in which a token sees only its own beam's past.
        places = torch.arange(beams * length, device=titles.device)
        unseen = (places > places[:, None]) | (places // length != places[:, None] // length)
        states = self._embed(titles).flatten(1, 2)
        for layer in self.decoder:
            states = layer(states, memory, tgt_mask=unseen, memory_key_padding_mask=padding)
        return self.decoder_norm(states).unflatten(1, (beams, length))

    def logits(self, states: Tensor) -> Tensor:
        return nn.functional.linear(states, self.embedding.weight[: len(self.bias)], self.bias)

    def _embed(self, tokens: Tensor) -> Tensor:
        width, device = self.embedding.embedding_dim, tokens.device
        rates = _LONGEST_WAVE ** -(torch.arange(0, width, 2, device=device) / width)
        angles = torch.arange(tokens.shape[-1], device=device)[:, None] * rates
        positions = torch.cat([angles.sin(), angles.cos()], dim=1)
        return self.dropout(self.embedding(tokens) * width**0.5 + positions)


class TransformerGenerator(ScratchGenerator):
    network = Transformer

    @classmethod
    def check(cls, parameters: GeneratorParameters) -> None:
        width, heads = parameters.scratch.hidden_size, parameters.scratch.heads
        if width % heads:
            raise UserError(
                f"{heads} heads cannot share a width of {width}. "
                "Set generator.scratch.heads to a divisor of generator.scratch.hidden_size."
            )

    def description(self) -> str:
        sizes = self.parameters.scratch
        network = f"A {sizes.layers}-layer Transformer, {sizes.hidden_size} wide."
        return f"{network} {super().description()}"

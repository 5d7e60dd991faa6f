"""The LSTM with tags, such as the author, joined to every input word (Tellols et al., 5.1)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from implicit_summ.titles.generators.scratch.lstm import BiLstm, Lstm, LstmGenerator
from implicit_summ.titles.generators.scratch.vocabulary import PADDING

# OpenNMT's default, which the paper used: a tag with N values gets a vector N ** 0.7 wide.
_WIDTH_EXPONENT = 0.7


def tagged(tags: Sequence[int], source: str) -> str:
    """A source as `TaggedGenerator` reads it."""
    return f"{' '.join(map(str, tags))}\t{source}"


class TaggedLstm(Lstm):
    """A source's first places hold its tags. `sizes` are how many values each tag can have."""

    def __init__(self, plain: LstmGenerator, sizes: Sequence[int]) -> None:
        scratch = plain.parameters.scratch
        super().__init__(plain.vocabulary, scratch)
        self.load_state_dict(plain.model.state_dict())
        widths = [max(int(size**_WIDTH_EXPONENT), 1) for size in sizes]
        self.tags = nn.ModuleList(map(nn.Embedding, sizes, widths))
        if sizes:
            self.encoder = BiLstm(scratch.embedding_size + sum(widths), scratch.hidden_size)

    def encode(self, sources: Tensor, padding: Tensor) -> Tensor:
        vectors = self.embedding(sources[:, len(self.tags) :])
        tags = [
            table(sources[:, place, None]).expand(-1, vectors.shape[1], -1)
            for place, table in enumerate(self.tags)
        ]
        return self.encoder(self.dropout(torch.cat([vectors, *tags], dim=2)), padding)


class TaggedGenerator(LstmGenerator):
    """Starts from the words and weights of an untrained LSTM generator, which stays as it is."""

    def __init__(self, plain: LstmGenerator, sizes: Sequence[int], seed: int) -> None:
        super().__init__(plain.parameters, plain.vocabulary, plain.device.type)
        torch.manual_seed(seed)
        self.model, self._tags = TaggedLstm(plain, sizes).to(self.device), len(sizes)

    def _encode(self, sources: Sequence[str]) -> list[list[int]]:
        parts = [source.partition("\t") for source in sources]
        texts = super()._encode([text for _, _, text in parts])
        return [
            [*map(int, part[0].split()), *text] for part, text in zip(parts, texts, strict=True)
        ]

    def _read(self, sources: list[list[int]]) -> tuple[Tensor, Tensor]:
        tokens = self._pad(sources)
        padding = tokens[:, self._tags :] == PADDING
        return self.model.encode(tokens, padding), padding

"""The pretrained models behind the check. Each is loaded when a sentence first needs it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from implicit_summ.titles.unsupported.lexicon import Lexicon, whole_words

if TYPE_CHECKING:
    from implicit_summ.nn.encoder import SentenceEncoder
    from implicit_summ.nn.entailment import EntailmentModel

ENTAILMENT = "cross-encoder/nli-deberta-v3-xsmall"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TOKENS = 128
_COMMON_WORDS = 30_000

Vectors = NDArray[np.float32]


class Models(Protocol):
    @property
    def lexicon(self) -> Lexicon:
        """Tells names from ordinary English words."""

    def judged(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, float]]:
        """For each premise and hypothesis, the chances of entailment and of contradiction."""

    def word_vectors(self, words: Sequence[str]) -> Vectors:
        """Of English words, at length 1. An unknown word's is all zeros."""

    def meanings(self, sentences: Sequence[str]) -> Vectors:
        """At length 1, and close for a sentence and its translation."""


class Pretrained:
    def __init__(
        self, device: str, entailment: str = ENTAILMENT, multilingual: str = MULTILINGUAL
    ) -> None:
        self._device, self._entailment, self._multilingual = device, entailment, multilingual

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(whole_words(sorted(self._pieces, key=self._pieces.__getitem__)))

    def judged(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, float]]:
        found: dict[int, tuple[float, float]] = {}
        for batch, chances in self._judge.chances(pairs):
            labels = self._judge.network.config.label2id
            both = chances[:, [labels["entailment"], labels["contradiction"]]].tolist()
            found |= dict(zip(batch, map(tuple, both), strict=True))
        return [found[place] for place in range(len(pairs))]

    def word_vectors(self, words: Sequence[str]) -> Vectors:
        """The entailment model's own, which cost nothing to look up."""
        table, centre = self._table
        rows = np.array([self._pieces.get(f"▁{word}", -1) for word in words], dtype=int)
        vectors = table[rows] - centre
        vectors *= (rows >= 0)[:, None] / np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def meanings(self, sentences: Sequence[str]) -> Vectors:
        return self._encoder.encode(sentences)

    @cached_property
    def _judge(self) -> "EntailmentModel":
        from implicit_summ.nn.entailment import EntailmentModel

        return EntailmentModel(self._entailment, _TOKENS, self._device)

    @cached_property
    def _pieces(self) -> dict[str, int]:
        return dict(self._judge.tokenizer.get_vocab())

    @cached_property
    def _table(self) -> tuple[Vectors, Vectors]:
        table = self._judge.network.get_input_embeddings().weight.detach().cpu().numpy()
        return table, table[:_COMMON_WORDS].mean(0)

    @cached_property
    def _encoder(self) -> "SentenceEncoder":
        from implicit_summ.nn.encoder import SentenceEncoder

        return SentenceEncoder(self._multilingual, self._device)

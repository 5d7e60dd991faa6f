"""The lexical estimator and the encoder's together."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from scipy.special import expit

from implicit_summ.store.files import new_folder
from implicit_summ.titles.appropriateness.embedder import Embedder
from implicit_summ.titles.appropriateness.encoder import EncoderEstimator
from implicit_summ.titles.appropriateness.lexical import LexicalEstimator
from implicit_summ.titles.appropriateness.scorer import Scores


@dataclass
class CombinedEstimator:
    """The mean of their logits."""

    lexical: LexicalEstimator
    encoder: EncoderEstimator

    @classmethod
    def fit(cls, pairs: pd.DataFrame, embedder: Embedder, seed: int) -> "CombinedEstimator":
        # The encoder comes first, since its model may turn out to be missing.
        encoder = EncoderEstimator.fit(pairs, embedder, seed)
        return cls(LexicalEstimator.fit(pairs, seed), encoder)

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        logits = self.lexical.logits(texts, titles) + self.encoder.logits(texts, titles)
        scores: Scores = expit(logits / 2)
        return scores

    def save(self, path: Path) -> None:
        with new_folder(path) as folder:
            self.lexical.save(folder / "lexical")
            self.encoder.save(folder / "encoder")

    @classmethod
    def load(cls, path: Path, embedder: Embedder) -> "CombinedEstimator":
        encoder = EncoderEstimator.load(path / "encoder", embedder)
        return cls(LexicalEstimator.load(path / "lexical"), encoder)

"""The methods that need no training, by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from implicit_summ.core.errors import UserError, suggest
from implicit_summ.summaries.extractive import baselines, graphs
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import Document, EachDocument, Scorer, Vector
from implicit_summ.summaries.extractive.length import Length

if TYPE_CHECKING:
    from implicit_summ.nn.encoder import SentenceEncoder

DEFAULT, PACSUM_BERT = "coverage", "pacsum_bert"
BERT = "google-bert/bert-base-uncased"
METHODS: dict[str, Scorer] = {
    DEFAULT: EachDocument(Coverage()),
    "lead": EachDocument(baselines.lead),
    "longest": EachDocument(baselines.longest),
    "random": EachDocument(baselines.random),
    "textrank": EachDocument(graphs.textrank),
    "textrank_stemmed": EachDocument(graphs.textrank_stemmed),
    "lexrank": EachDocument(graphs.lexrank),
    "klsum": EachDocument(baselines.klsum),
    "pacsum": EachDocument(graphs.PacSum()),
}


@dataclass(frozen=True)
class EncodedPacSum:
    """PacSum on the cosines of a pretrained encoder's sentence vectors."""

    encoder: "SentenceEncoder"
    pacsum: graphs.PacSum

    def __call__(self, documents: Sequence[Document], length: Length) -> list[Vector]:
        new = [document for document in documents if self.encoder not in document.memo]
        vectors = self.encoder.encode([each for document in new for each in document.sentences])
        for document in new:
            document.memo[self.encoder], vectors = np.split(vectors, [len(document)])
        return [self._scores(document.memo[self.encoder].astype(float)) for document in documents]

    def _scores(self, vectors: Vector) -> Vector:
        parts = [vectors[part] for part in graphs.parts_of(len(vectors))]
        return np.concatenate([self.pacsum.centrality(part @ part.T) for part in parts])


def method(name: str, device: str = "auto") -> Scorer:
    if name == PACSUM_BERT:
        from implicit_summ.nn.encoder import SentenceEncoder

        return EncodedPacSum(SentenceEncoder(BERT, device), graphs.PacSum())
    if name not in METHODS:
        raise UserError(f"Unknown method '{name}'. {suggest(name, [*METHODS, PACSUM_BERT])}")
    return METHODS[name]

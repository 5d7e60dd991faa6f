"""A trained IQE, as a method that scores sentences and as files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from implicit_summ.config.parameters import IqeParameters
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.device import pick_device
from implicit_summ.store.files import read_json, write_json
from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.graphs import pagerank, parts_of
from implicit_summ.summaries.extractive.iqe.network import Network, Text
from implicit_summ.summaries.extractive.iqe.tokens import Tokens, tokenised
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import scores_by_rank

UNKNOWN, FIRST_WORD = 1, 2
_SENTENCES_PER_BATCH = 2000
# Far more than it is trained to pick. The other sentences are ranked by the last step's scores.
_MAX_PICKS = 12


@dataclass
class Iqe:
    """`names_model` masks names, or is None. Every sentence of a text is read, however many."""

    network: Network
    vocabulary: list[str]
    parameters: IqeParameters
    names_model: str | None
    epoch: int = 0
    kept_names: Path | None = None

    def __str__(self) -> str:
        return f"epoch {self.epoch}"

    @torch.no_grad()
    def __call__(self, documents: Sequence[Document], length: Length) -> list[Vector]:
        scores = [np.zeros(0)] * len(documents)
        for rows, vectors, mask in self._encoded(documents):
            count = min(_MAX_PICKS, mask.shape[1])
            _, steps = self.network.extractor(vectors, mask, count, distinct=True)
            for row, by_step in zip(rows, steps.cpu().numpy(), strict=True):
                by_step = by_step[: len(documents[row]), : len(documents[row])]
                picks = by_step[:-1].argmax(1).tolist()
                rest = np.argsort(-by_step[-1], kind="stable")[: by_step.shape[1] - len(picks)]
                scores[row] = scores_by_rank(picks + rest.tolist())
        return scores

    @torch.no_grad()
    def textrank(self, documents: Sequence[Document], length: Length) -> list[Vector]:
        """IQETextRank: TextRank on the cosines of the Encoder's sentence vectors."""
        scores = [np.zeros(0)] * len(documents)
        for rows, vectors, _ in self._encoded(documents):
            units = torch.nn.functional.normalize(vectors, dim=2).cpu().double().numpy()
            for row, of_text in zip(rows, units, strict=True):
                parts = [of_text[part] for part in parts_of(len(documents[row]))]
                scores[row] = np.concatenate([pagerank(part @ part.T) for part in parts])
        return scores

    def numbered(self, text: Tokens) -> Text:
        limit = self.parameters.max_words
        return [[self._numbers.get(word, UNKNOWN) for word in words[:limit]] for words in text]

    def save(self, folder: Path) -> dict[str, Any]:
        """Write the files, and return what else `load` needs."""
        weights = {name: weight.cpu().clone() for name, weight in self.network.state_dict().items()}
        save_file(weights, folder / "model.safetensors")
        write_json(folder / "vocabulary.json", self.vocabulary)
        parameters = self.parameters.model_dump()
        return {"parameters": parameters, "names_model": self.names_model, "epoch": self.epoch}

    @classmethod
    def load(cls, folder: Path, settings: dict[str, Any], device: str = "auto") -> "Iqe":
        parameters = IqeParameters(**settings["parameters"])
        vocabulary = read_json(folder / "vocabulary.json")
        network = Network(FIRST_WORD + len(vocabulary), parameters)
        network.load_state_dict(load_file(folder / "model.safetensors"))
        network.to(pick_device(device))
        return cls(network, vocabulary, parameters, settings["names_model"], settings["epoch"])

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary, start=FIRST_WORD)}

    def _encoded(self, documents: Sequence[Document]) -> Iterator[tuple[list[int], Tensor, Tensor]]:
        self.network.eval()
        key = ("tokens", self.names_model)
        new = [document for document in documents if key not in document.memo]
        if new:
            texts = [document.sentences for document in new]
            found = tokenised(texts, self.names_model, self.kept_names)
            for document, tokens in zip(new, found, strict=True):
                document.memo[key] = tokens
        numbers = [self.numbered(document.memo[key]) for document in documents]
        for rows in bounded_batches([len(text) for text in numbers], _SENTENCES_PER_BATCH):
            vectors, mask = self.network.encoder([numbers[row] for row in rows])
            yield rows, vectors, mask

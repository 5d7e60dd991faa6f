"""The Appropriateness Estimator (Kano 2022, section 4.2), as a model to apply and to save."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.core.progress import progress
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.device import pick_device
from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.store.model_folder import read_manifest, write_manifest
from implicit_summ.text.words import words
from implicit_summ.titles.appropriateness.network import Network
from implicit_summ.titles.appropriateness.scorer import KIND, estimator_card
from implicit_summ.titles.appropriateness.vocabulary import Vocabulary

_MAX_TITLE_WORDS = 50
_WORDS_PER_BATCH = 8192


@dataclass
class Estimator:
    """`history` has the training loss and the development F1 of each epoch."""

    network: Network
    vocabulary: Vocabulary
    parameters: EstimatorParameters
    history: list[dict[str, float]] = field(default_factory=list)

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> NDArray[np.float64]:
        """The probability that each title is its text's own."""
        return self.score_encoded(self.encode_texts(texts), self.encode_titles(titles))

    def encode_texts(self, texts: Sequence[str]) -> list[Tensor]:
        return self.vocabulary.encode([words(text)[: self.parameters.max_words] for text in texts])

    def encode_titles(self, titles: Sequence[str]) -> list[Tensor]:
        return self.vocabulary.encode([words(title)[:_MAX_TITLE_WORDS] for title in titles])

    def logits(self, texts: list[Tensor], titles: list[Tensor]) -> Tensor:
        device = self.network.embedding.weight.device
        padded = [pad_sequence(side, batch_first=True).to(device) for side in (texts, titles)]
        logits: Tensor = self.network(*padded)
        return logits

    @torch.no_grad()
    def score_encoded(self, texts: list[Tensor], titles: list[Tensor]) -> NDArray[np.float64]:
        self.network.eval()
        scores = np.zeros(len(texts))
        with progress("Scoring pairs", len(texts), "pairs") as bar:
            for batch in bounded_batches([len(text) for text in texts], _WORDS_PER_BATCH):
                logits = self.logits([texts[i] for i in batch], [titles[i] for i in batch])
                # In single precision the best pairs would all tie at 1.
                scores[batch] = logits.cpu().double().sigmoid().numpy()
                bar.update(len(batch))
        return scores

    def save(self, path: Path) -> None:
        with new_folder(path) as folder:
            vocabulary, order = self.vocabulary.alphabetical()
            weights = self.network.state_dict()
            weights["embedding.weight"] = weights["embedding.weight"][order]
            save_file(weights, folder / "model.safetensors")
            write_json(folder / "vocabulary.json", asdict(vocabulary))
            content = {"parameters": self.parameters.model_dump(), "history": self.history}
            card = estimator_card({"kind": "attention", "pairs": self.vocabulary.texts})
            write_manifest(folder, KIND, content, card)

    @classmethod
    def load(cls, path: Path, device: str = "auto") -> "Estimator":
        manifest = read_manifest(path, KIND)
        parameters = EstimatorParameters(**manifest["parameters"])
        vocabulary = Vocabulary(**read_json(path / "vocabulary.json"))
        network = Network(vocabulary.rarities(), parameters)
        network.load_state_dict(load_file(path / "model.safetensors"))
        return cls(network.to(pick_device(device)), vocabulary, parameters, manifest["history"])

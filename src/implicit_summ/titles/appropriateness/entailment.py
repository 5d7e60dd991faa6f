"""The probability that a body entails its title, by a natural language inference model."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging as transformers_logging

from implicit_summ.config.parameters import ScoreParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.progress import progress
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.device import pick_device, pick_precision
from implicit_summ.store.cache import Batch, Cache
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.store.hub import model_location, name_in_cache, revision_of
from implicit_summ.titles.appropriateness.scorer import Scores

_BATCH_TOKENS, _CHARACTERS_PER_TOKEN = 1024, 16


def entailment_label(name: str) -> int:
    """Models order their labels differently, so the place is read from the configuration."""
    try:
        labels = (
            AutoConfig.from_pretrained(model_location(name), trust_remote_code=False).id2label or {}
        )
    except (OSError, ValueError) as error:
        raise UserError(
            f"The model '{name}' is neither a model's folder nor one that could be fetched from "
            "huggingface.co. Check scores.entailment_model and the connection."
        ) from error
    for place, label in labels.items():
        if label.lower().startswith("entail"):
            return int(place)
    raise UserError(
        f"The model '{name}' has no label 'entailment'. Set scores.entailment_model to one that "
        "was trained on MNLI."
    )


class Entailment:
    """`kept` is an SQLite file of earlier scores, from which a stopped run goes on."""

    def __init__(
        self, parameters: ScoreParameters, device: str = "auto", kept: Path | None = None
    ) -> None:
        self._name, self._tokens = parameters.entailment_model, parameters.entailment_tokens
        self._label, self._kept = entailment_label(self._name), kept
        transformers_logging.disable_progress_bar()
        try:
            origin = model_location(self._name)
            self._tokenizer: Any = AutoTokenizer.from_pretrained(origin, trust_remote_code=False)
            self._model: Any = AutoModelForSequenceClassification.from_pretrained(
                origin, dtype=torch.float32, trust_remote_code=False, use_safetensors=True
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise UserError(f"The model '{self._name}' cannot be loaded: {error}") from error
        self._model.to(pick_device(device)).eval()
        self._key = name_in_cache(self._name, revision_of(self._name), kept)
        self._precision = pick_precision(parameters.entailment_precision, self._model.device)

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        size = self._tokens * _CHARACTERS_PER_TOKEN
        pairs = [(text[:size], title[:size]) for text, title in zip(texts, titles, strict=True)]
        keys = [fingerprint(self._key, self._tokens, self._precision, pair) for pair in pairs]
        return np.array(Cache(self._kept, "scores").answers(keys, pairs, self._score), dtype=float)

    def _score(self, pairs: list[tuple[str, str]]) -> Iterator[Batch]:
        encoded = [self._encode(*pair) for pair in pairs]
        lengths = [len(inputs["input_ids"]) for inputs in encoded]
        with progress("Entailment", len(pairs), "pairs") as bar:
            for batch in bounded_batches(lengths, _BATCH_TOKENS):
                yield zip(batch, self._probabilities([encoded[row] for row in batch]), strict=True)
                bar.update(len(batch))

    def _encode(self, text: str, title: str) -> dict[str, list[int]]:
        options = {"truncation": True, "max_length": self._tokens, "split_special_tokens": True}
        return dict(self._tokenizer(text, title, **options))

    @torch.no_grad()
    def _probabilities(self, batch: list[dict[str, list[int]]]) -> list[float]:
        inputs = self._tokenizer.pad(batch, return_tensors="pt").to(self._model.device)
        with torch.autocast(self._model.device.type, torch.bfloat16, self._precision == "bfloat16"):
            logits = self._model(**inputs).logits.cpu().double()
        probabilities: list[float] = logits.softmax(1)[:, self._label].tolist()
        return probabilities

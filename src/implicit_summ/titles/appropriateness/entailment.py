"""The probability that a body entails its title, by a natural language inference model."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from transformers import AutoConfig

from implicit_summ.config.parameters import ScoreParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.progress import progress
from implicit_summ.nn.device import pick_device, pick_precision
from implicit_summ.nn.entailment import EntailmentModel
from implicit_summ.store.cache import Batch, Cache
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.store.hub import model_location, name_in_cache, revision_of
from implicit_summ.titles.appropriateness.scorer import Scores

_CHARACTERS_PER_TOKEN = 16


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
        self._model = EntailmentModel(self._name, self._tokens, device)
        self._key = name_in_cache(self._name, revision_of(self._name), kept)
        self._precision = pick_precision(parameters.entailment_precision, pick_device(device))

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        size = self._tokens * _CHARACTERS_PER_TOKEN
        pairs = [(text[:size], title[:size]) for text, title in zip(texts, titles, strict=True)]
        keys = [fingerprint(self._key, self._tokens, self._precision, pair) for pair in pairs]
        return np.array(Cache(self._kept, "scores").answers(keys, pairs, self._score), dtype=float)

    def _score(self, pairs: list[tuple[str, str]]) -> Iterator[Batch]:
        with progress("Entailment", len(pairs), "pairs") as bar:
            for batch, chances in self._model.chances(pairs, self._precision):
                yield zip(batch, chances[:, self._label].tolist(), strict=True)
                bar.update(len(batch))

"""Sentence vectors from a frozen pretrained encoder: the mean of its last states, at length 1."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging as transformers_logging

from implicit_summ.core.errors import UserError
from implicit_summ.core.progress import progress
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.device import pick_device, pick_precision
from implicit_summ.store.cache import Batch, Cache
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.store.hub import model_location, name_in_cache, revision_of

_MAX_TOKENS, _BATCH_TOKENS = 128, 2048


class SentenceEncoder:
    """`kept` is an SQLite file of earlier vectors.

    With one, the work is a training's, and is done in bfloat16 where that is faster.
    """

    def __init__(
        self, name: str, device: str = "auto", kept: Path | None = None, revision: str | None = None
    ) -> None:
        self.name, self._kept, self._device = name, kept, pick_device(device)
        self._fast = kept is not None and pick_precision("auto", self._device) == "bfloat16"
        transformers_logging.disable_progress_bar()
        verbosity = transformers_logging.get_verbosity()
        # It would list each weight of the pretraining head, which is rightly left out.
        transformers_logging.set_verbosity_error()
        try:
            origin = model_location(name, revision)
            options: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
            self._tokenizer: Any = AutoTokenizer.from_pretrained(origin, **options)
            self._model: Any = AutoModel.from_pretrained(
                origin, dtype=torch.float32, use_safetensors=True, **options
            )
        except (OSError, ValueError, SafetensorError) as error:
            wanted = f"'{name}'" if revision is None else f"'{name}' at revision {revision}"
            raise UserError(
                f"The encoder {wanted} is neither a model's folder nor one that could be fetched "
                "from huggingface.co. Check its name and the connection."
            ) from error
        finally:
            transformers_logging.set_verbosity(verbosity)
        self._model.to(self._device).eval()
        self.revision = revision or revision_of(name)
        self._key = name_in_cache(name, self.revision, kept)

    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        keys = [fingerprint(self._key, sentence) for sentence in sentences]
        joined = b"".join(Cache(self._kept, "vectors").answers(keys, sentences, self._encode))
        return np.frombuffer(joined, np.float32).reshape(len(keys), self._model.config.hidden_size)

    def _encode(self, sentences: list[str]) -> Iterator[Batch]:
        tokens = self._tokens(sentences)
        with progress("Encoding", len(sentences), "sentences") as bar:
            for batch in bounded_batches([len(ids) for ids in tokens], _BATCH_TOKENS):
                vectors = self._vectors([tokens[row] for row in batch])
                yield zip(batch, map(bytes, vectors), strict=True)
                bar.update(len(batch))

    def _tokens(self, sentences: list[str]) -> list[list[int]]:
        ids: list[list[int]] = self._tokenizer(
            sentences, truncation=True, max_length=_MAX_TOKENS, split_special_tokens=True
        )["input_ids"]
        return ids

    @torch.no_grad()
    def _vectors(self, tokens: list[list[int]]) -> NDArray[np.float32]:
        inputs = self._tokenizer.pad({"input_ids": tokens}, return_tensors="pt").to(self._device)
        with torch.autocast(self._device.type, torch.bfloat16, self._fast):
            states = self._model(**inputs).last_hidden_state.float()
        sums = (states * inputs["attention_mask"][..., None]).sum(1)
        return torch.nn.functional.normalize(sums, dim=1).cpu().numpy()

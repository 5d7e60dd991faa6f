"""A pretrained model that judges whether one text follows from another."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging as transformers_logging

from implicit_summ.core.errors import UserError
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.device import pick_device
from implicit_summ.store.hub import model_location

_BATCH_TOKENS = 1024


class EntailmentModel:
    """It reads at most `tokens` of a premise and its hypothesis together."""

    def __init__(self, name: str, tokens: int, device: str = "auto") -> None:
        self._tokens = tokens
        transformers_logging.disable_progress_bar()
        try:
            origin = model_location(name)
            self.tokenizer: Any = AutoTokenizer.from_pretrained(origin, trust_remote_code=False)
            self.network: Any = AutoModelForSequenceClassification.from_pretrained(
                origin, dtype=torch.float32, trust_remote_code=False, use_safetensors=True
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise UserError(f"The model '{name}' cannot be loaded: {error}") from error
        self.network.to(pick_device(device)).eval()
        for module in self.network.modules():
            if hasattr(module, "pos_ebd_size"):
                module.register_forward_pre_hook(_only_near_positions, with_kwargs=True)

    def chances(
        self, pairs: Sequence[tuple[str, str]], precision: str = "float32"
    ) -> Iterator[tuple[list[int], NDArray[np.float64]]]:
        """Batch by batch, the places of some pairs and each one's probability of each label."""
        options = {"truncation": True, "max_length": self._tokens, "split_special_tokens": True}
        encoded = [dict(self.tokenizer(*pair, **options)) for pair in pairs]
        device = self.network.device
        for batch in bounded_batches([len(each["input_ids"]) for each in encoded], _BATCH_TOKENS):
            inputs = self.tokenizer.pad([encoded[row] for row in batch], return_tensors="pt")
            fast = torch.autocast(device.type, torch.bfloat16, precision == "bfloat16")
            with torch.no_grad(), fast:
                logits = self.network(**inputs.to(device)).logits.cpu().double()
            yield batch, logits.softmax(1).numpy()


def _only_near_positions(
    attention: Any, arguments: tuple[Any, ...], options: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """DeBERTa works on all 512 distances, which is half its work on a pair too short for most."""
    distances = options["rel_embeddings"]
    middle = len(distances) // 2
    attention.pos_ebd_size = reach = min(arguments[0].shape[1], middle)
    return arguments, options | {"rel_embeddings": distances[middle - reach : middle + reach]}

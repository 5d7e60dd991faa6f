"""Generation on a processor with 8-bit weights, by CTranslate2."""

import copy
import tempfile
from pathlib import Path
from typing import Any

import torch

from implicit_summ.core.errors import UserError
from implicit_summ.store.files import read_json, write_json

# For T5, its beam search gave other titles than transformers' even with full weights.
MODEL_TYPES = ("bart",)
_CONVERTED = "model"


def export(model: Any, tokenizer: Any, folder: Path) -> None:
    """Write the model as it is now, into a folder that does not exist yet."""
    from ctranslate2.converters import TransformersConverter

    # The converter scales the weights in place.
    spare = copy.deepcopy(model).cpu()
    # It reads a setting that only BART's older checkpoints state, and transformers ignores.
    spare.config.normalize_before = False

    class FromMemory(TransformersConverter):
        def load_model(self, *_: Any, **__: Any) -> Any:
            return spare

        def load_tokenizer(self, *_: Any, **__: Any) -> Any:
            return tokenizer

    with tempfile.TemporaryDirectory(prefix="implicit-summ-") as settings:
        model.config.save_pretrained(settings)
        FromMemory(settings).convert(str(folder), quantization="int8")
    # It wants every special token named, also one that this tokenizer has no use for.
    config = read_json(folder / "config.json")
    lacking = [name for name in config if name.endswith("_token") and config[name] is None]
    write_json(folder / "config.json", config | dict.fromkeys(lacking, tokenizer.pad_token))


class Int8Model:
    """Takes and gives token ids, so that the text's preparation is the same as for torch."""

    def __init__(self, folder: Path, tokenizer: Any, marker: int | None) -> None:
        """`marker` is a token that every title must start with."""
        from ctranslate2 import Translator

        self._tokenizer = tokenizer
        self._prefix = tokenizer.convert_ids_to_tokens([] if marker is None else [marker])
        try:
            self._translator = Translator(str(folder), intra_threads=torch.get_num_threads())
        except (RuntimeError, ValueError) as error:
            raise UserError(f"{folder} is damaged ({error}). Copy the model again.") from error

    @classmethod
    def of(cls, model: Any, tokenizer: Any, marker: int | None) -> "Int8Model":
        with tempfile.TemporaryDirectory(prefix="implicit-summ-") as scratch:
            export(model, tokenizer, Path(scratch, _CONVERTED))
            return cls(Path(scratch, _CONVERTED), tokenizer, marker)

    def search(self, sources: list[list[int]], **options: Any) -> list[list[list[int]]]:
        """For each source its titles, best first. `options` are CTranslate2's."""
        found = self._translator.translate_batch(
            list(map(self._tokenizer.convert_ids_to_tokens, sources)),
            [self._prefix] * len(sources) if self._prefix else None,
            **options,
        )
        return [
            list(map(self._tokenizer.convert_tokens_to_ids, result.hypotheses)) for result in found
        ]

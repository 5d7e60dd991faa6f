"""Where a pretrained model is. One that was downloaded before is opened with no connection."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from implicit_summ.core.errors import UserError, reporting_damage
from implicit_summ.store.cache import Cache
from implicit_summ.store.files import read_json
from implicit_summ.store.fingerprint import files_digest, fingerprint

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_LOADERS = ("transformers_weights", "quantization_config")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model", "*.spm")
_MODEL_FILES = ("*config.json", "*.safetensors", "merges.txt", *_VOCABULARIES)

_opened: dict[str, str | None] = {}


def model_location(name: str, revision: str | None = None) -> str:
    """What to give `from_pretrained`, which for a name asks the hub for news every time.

    Give it the `revision` too: that is what it fetches, if the model is not here yet.
    """
    if Path(name).is_dir() and revision is not None and revision != revision_of(name):
        raise UserError(
            f"{name} has changed since a model was trained on it, so that model's results would "
            "be wrong. Put the earlier files back, or train again."
        )
    folder: Path | None = Path(name)
    if not Path(name).is_dir():
        folder, _opened[name] = downloaded(name, revision=revision), revision
    if folder is None:
        return name
    if (config := folder / "config.json").is_file():
        with reporting_damage(config):
            json.loads(config.read_bytes(), object_hook=partial(_refuse_code, config))
    return str(folder)


def revision_of(name: str) -> str | None:
    """The hub's commit of a downloaded model, or for a folder a digest of the model's files."""
    if Path(name).is_dir():
        return fingerprint([files_digest(Path(name), pattern) for pattern in _MODEL_FILES])
    folder = downloaded(name)
    return None if folder is None else folder.name


def take_revisions() -> dict[str, str]:
    """The commit of each of the hub's models that was opened since the last call."""
    found = {name: _opened.pop(name) or revision_of(name) for name in list(_opened)}
    return {name: revision for name, revision in found.items() if revision}


def name_in_cache(name: str, revision: str | None, file: Path | None) -> str:
    """For a cache's keys. The first revision there goes by the bare name, as all once did."""
    first = Cache(file, "revisions").once(name, lambda: revision)
    return name if revision == first else f"{name}@{revision}"


def downloaded(name: str, store: Path | None = None, revision: str | None = None) -> Path | None:
    """The model's folder in Hugging Face's cache, if both its tokenizer and weights are there."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        config = try_to_load_from_cache(name, "config.json", store, revision)
    except HFValidationError:
        return None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    has_tokenizer = any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)
    return folder if has_tokenizer and any(_whole(folder, file) for file in _WEIGHTS) else None


def _refuse_code(config: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """These make transformers fetch a kernel or open a pickle, whatever its caller allows."""
    for key, value in settings.items():
        if value and (key in _LOADERS or ("implementation" in key and "/" in str(value))):
            raise UserError(f"{config} sets {key}, which could run code. Remove that setting.")
    return settings


def _whole(folder: Path, weights: str) -> bool:
    index = folder / f"{weights}.index.json"
    parts = read_json(index)["weight_map"].values() if index.exists() else [weights]
    return all((folder / part).exists() for part in parts)

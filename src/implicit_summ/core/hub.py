"""Where a pretrained model is. One that was downloaded before is opened with no connection."""

from pathlib import Path

from implicit_summ.core.files import read_json

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model", "*.spm")


def located(name: str) -> str:
    """What to give `from_pretrained`, which for a name asks the hub for news every time."""
    if Path(name).is_dir():
        return name
    if (folder := downloaded(name)) is not None:
        return str(folder)
    return name


def downloaded(name: str, store: Path | None = None) -> Path | None:
    """The model's folder in Hugging Face's cache, if both its tokenizer and weights are there."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        config = try_to_load_from_cache(name, "config.json", store)
    except HFValidationError:
        return None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    has_tokenizer = any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)
    return folder if has_tokenizer and any(_whole(folder, own) for own in _WEIGHTS) else None


def _whole(folder: Path, weights: str) -> bool:
    index = folder / f"{weights}.index.json"
    parts = read_json(index)["weight_map"].values() if index.exists() else [weights]
    return all((folder / part).exists() for part in parts)

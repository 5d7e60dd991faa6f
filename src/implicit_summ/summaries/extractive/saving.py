"""A trained summariser's folder."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from implicit_summ.core.errors import UserError, damage_told
from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.store.model_folder import read_manifest, write_manifest
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import EachDocument
from implicit_summ.summaries.extractive.replies.ranker import FEATURES, Ranker
from implicit_summ.summaries.extractive.summarizer import Summarizer

KIND = "summarizer"
_SETTINGS = ("position", "personal", "size", "replies")
_CARD = """# Extractive summariser

Trained by implicit-summ on posts and their replies, with no written summaries.

    implicit-summ summarize MESSAGES --model THIS_FOLDER

| Training | |
|---|---|
{training}

Its summaries are sentences of the text that it is given. Its files list words of the training text,
which can include names: share this folder only with those who may read that text.
"""


def save(summarizer: Summarizer, path: Path) -> None:
    model = summarizer.training.get("model")
    if model is None:
        raise UserError(
            "This method has learnt nothing, so there is nothing to save. Use its name."
        )
    scorers: dict[str, Any] = {"sentences": summarizer.scorer, "words": summarizer.scorer_for_words}
    with new_folder(path) as folder:
        if model == "iqe":
            settings = scorers["sentences"].save(folder)
        else:
            write_json(folder / "ranker.json", asdict(scorers["words"].score.signal))
            settings = {
                unit: {name: getattr(scorer.score, name) for name in _SETTINGS}
                for unit, scorer in scorers.items()
            }
        rows = "\n".join(f"| {key} | {value} |" for key, value in summarizer.training.items())
        content = {"settings": settings, "training": summarizer.training}
        write_manifest(folder, KIND, content, _CARD.format(training=rows))


def load(path: Path, device: str = "auto") -> Summarizer:
    manifest = read_manifest(path, KIND)
    with damage_told(path):
        settings, training = manifest["settings"], manifest["training"]
        if training["model"] == "iqe":
            from implicit_summ.summaries.extractive.iqe.model import Iqe

            return Summarizer(Iqe.load(path, settings, device), training)
        ranker = TypeAdapter(Ranker).validate_python(read_json(path / "ranker.json"))
        if ranker.by_feature.keys() != set(FEATURES):
            raise KeyError("by_feature")
        by_unit = {
            unit: EachDocument(Coverage(**own, signal=ranker)) for unit, own in settings.items()
        }
        return Summarizer(by_unit["sentences"], training, by_unit["words"])

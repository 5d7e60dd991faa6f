"""A trained summariser's folder."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from implicit_summ.core.errors import UserError, reporting_damage
from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.store.model_folder import model_card, read_manifest, write_manifest
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import EachDocument, Scorer
from implicit_summ.summaries.extractive.replies.ranker import FEATURES, Ranker

KIND = "summarizer"
_SETTINGS = ("position", "personal", "size", "replies")
_ABOUT = (
    "Trained by implicit-summ on posts and their replies, with no written summaries. Its summaries "
    "are sentences of the text that it is given."
)


def save(path: Path, scorer: Any, training: dict[str, Any], scorer_for_words: Any) -> None:
    model = training.get("model")
    if model is None:
        raise UserError(
            "This method has learnt nothing, so there is nothing to save. Use its name."
        )
    with new_folder(path) as folder:
        if model == "iqe":
            settings = scorer.save(folder)
        else:
            write_json(folder / "ranker.json", asdict(scorer_for_words.score.signal))
            settings = {
                unit: {name: getattr(method.score, name) for name in _SETTINGS}
                for unit, method in (("sentences", scorer), ("words", scorer_for_words))
            }
        card = model_card("Extractive summariser", _ABOUT, command="summarize", training=training)
        write_manifest(folder, KIND, {"settings": settings, "training": training}, card)


def load(path: Path, device: str = "auto") -> tuple[Scorer, dict[str, Any], Scorer | None]:
    """What `save` was given."""
    manifest = read_manifest(path, KIND)
    with reporting_damage(path):
        settings, training = manifest["settings"], manifest["training"]
        if training["model"] == "iqe":
            from implicit_summ.summaries.extractive.iqe.model import Iqe

            return Iqe.load(path, settings, device), training, None
        ranker = TypeAdapter(Ranker).validate_python(read_json(path / "ranker.json"))
        if ranker.by_feature.keys() != set(FEATURES):
            raise KeyError("by_feature")
        by_unit = {
            unit: EachDocument(Coverage(**chosen, signal=ranker))
            for unit, chosen in settings.items()
        }
        return by_unit["sentences"], training, by_unit["words"]

"""Presets, and the one check of the user's parameters."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from implicit_summ.config.parameters import GeneratorParameters, Parameters
from implicit_summ.core.errors import UserError, suggest

Checked = TypeVar("Checked", bound=BaseModel)


def merge(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Join two nested mappings. A key of `over` may be a dotted path."""
    merged = dict(under)
    for path, value in over.items():
        key, _, rest = str(path).partition(".")
        value = {rest: value} if rest else value
        if isinstance(value, Mapping):
            below = merged.get(key)
            value = merge(below if isinstance(below, Mapping) else {}, value)
        merged[key] = value
    return merged


def dotted(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """A nested mapping's values by their dotted paths."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        path = f"{prefix}{key}"
        flat |= dotted(value, f"{path}.") if isinstance(value, Mapping) else {path: value}
    return flat


AUTO = "auto"
# What `generator.model=auto` trains on English, where that is not the parameter's own default.
_PRETRAINED = {"quick": "google-t5/t5-small", "best": "facebook/bart-large-cnn"}
# What did best on AESLC's development mails: docs/results.md has the trials.
_RECIPE: dict[str, Any] = {
    "curriculum": {"schedule": "none", "score": "combined", "best_share": 0.25, "tolerance": 0.03},
    "generator": {
        "model": AUTO,
        "max_source_tokens": 96,
        "frozen_embeddings": True,
        "frozen_share": 0.34,
        "dropout": False,
        "int8": True,
        "beams": 6,
        "consensus": True,
        "min_title_tokens": 3,
        "length_penalty": 1.0,
    },
    "style": {"control": "auto"},
}
_LARGER = {
    "curriculum": {"budget": 1600, "segments": 2},
    "generator": {"frozen_share": 0.67, "openings": 16},
}
_WRITER: dict[str, Any] = {
    "split": {"dev_share": 0.05},
    "curriculum": {
        "schedule": "none",
        "best_share": 0.5,
        "budget": 2000,
        "max_passes": 4,
        "segments": 4,
        "batch_size": 4,
        "dev_examples": 30,
        "tolerance": 0.03,
    },
    "generator": {
        "learning_rate": 7e-5,
        "max_source_tokens": 384,
        "max_title_tokens": 128,
        "prose": False,
        "frozen_embeddings": True,
        "frozen_share": 0.5,
        "dropout": False,
        "int8": True,
        "beams": 4,
        "consensus": True,
        "length_penalty": 1.0,
    },
    "evaluation": {"test_examples": 200},
    "style": {"control": False},
}
_QUICK_WRITER = {
    "curriculum": {"budget": 160, "segments": 2, "dev_examples": 10},
    "generator": {"model": _PRETRAINED["quick"], "learning_rate": None, "max_source_tokens": 192},
    "evaluation": {"test_examples": 30},
}
_LARGER_WRITER = {
    "curriculum": {"budget": 600, "max_passes": 2, "segments": 2},
    "generator": {"model": _PRETRAINED["best"], "learning_rate": 4e-5, "frozen_share": 1.0},
}
# What `train writer --preset` stands for.
WRITER_PRESETS = {"quick": "writer_quick", "default": "writer", "best": "writer_best"}
PRESETS: dict[str, dict[str, Any]] = {
    "quick": {
        "estimator": {"max_pairs": 2000},
        "curriculum": {"budget": 240, "dev_examples": 30},
        "generator": {"model": AUTO},
        "iqe": {"max_pairs": 1000, "batch_size": 16},
        "evaluation": {"test_examples": 100},
        "style": {"control": "auto", "lstm_budget": 4000, "sweep_posts": 5},
    },
    "default": _RECIPE,
    "best": merge(_RECIPE, _LARGER),
    # The thesis's curriculum on a small budget: every weight, every pair, the likeliest title.
    "plain": {},
    # Kano 2022, sections 3.3.3 and 4.3.2.
    "thesis": {
        "masking": {"enabled": False},
        "estimator": {
            "kind": "attention",
            "folds": 1,
            "embedding_size": 300,
            "hidden_size": 200,
            "match_features": False,
            "max_pairs": None,
            "epochs": 20,
            "batch_size": 64,
        },
        "scores": {"entailment_model": "FacebookAI/roberta-large-mnli", "entailment_tokens": 512},
        "curriculum": {"budget": None, "batch_size": 64, "dev_examples": None, "dev_beams": 8},
        "generator": {
            "learning_rate": 3e-5,
            "precision": "float32",
            "max_source_tokens": 512,
            "prose": False,
            "beams": 8,
            "min_title_tokens": 1,
            "length_penalty": 1.0,
        },
        "summarizer": {"model": "iqe"},
        # Each true pair comes with a false one, which makes the thesis's batch of 64.
        "iqe": {"max_pairs": None, "batch_size": 32},
        "evaluation": {"test_examples": None, "guard": False},
        "style": {"compare": ["lstm"], "sets": "paper", "lstm_budget": None},
    },
    "writer_quick": merge(_WRITER, _QUICK_WRITER),
    "writer": _WRITER,
    "writer_best": merge(_WRITER, _LARGER_WRITER),
}


def with_pretrained(parameters: Parameters) -> Parameters:
    """With the preset's pretrained model in place of `auto`, whatever the corpus."""
    if parameters.generator.model != AUTO:
        return parameters
    model = _PRETRAINED.get(parameters.preset, GeneratorParameters().model)
    generator = parameters.generator.model_copy(update={"model": model})
    return parameters.model_copy(update={"generator": generator})


def resolve(given: Mapping[str, Any]) -> Parameters:
    """Lay the given parameters over their preset, and check them all.

    No parameter's value depends on whether another one was given.
    """
    preset = str(given.get("preset", "default"))
    if preset not in PRESETS:
        raise UserError(f"Unknown preset '{preset}'. {suggest(preset, PRESETS)}")
    parameters = check(Parameters, {"name": "corpus"} | merge(PRESETS[preset], given))
    stages, budget = parameters.curriculum.segments, parameters.curriculum.budget
    if budget is not None and budget < stages:
        raise UserError(
            f"curriculum.budget={budget} leaves no example for some of the {stages} stages. "
            "Raise it, or lower curriculum.segments."
        )
    if (also := parameters.masking.identifiers()) and not parameters.masking.enabled:
        raise UserError(f"masking.{also[0]} does nothing alone. Set masking.enabled=true too.")
    if "name" in given:
        return parameters
    stem = re.sub(r"\W+", "-", Path(parameters.source.path[0]).resolve().stem).strip("-")
    return parameters.model_copy(update={"name": stem or parameters.name})


def check(model: type[Checked], values: Mapping[str, Any]) -> Checked:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # A mistyped name also makes the intended one count as missing: tell the cause.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        raise UserError(_explain(model, first)) from error


def _explain(model: Any, error: ErrorDetails) -> str:
    place = [part for part in error["loc"] if isinstance(part, str)]
    name = ".".join(place)
    if error["type"] == "missing":
        return f"Parameter {name} is missing. Set it."
    if error["type"] == "model_type":
        return f"Parameter {name} is a group. Set one of its members: {_members(model, place)}."
    if error["type"] == "extra_forbidden":
        known = _section(model, place[:-1]).model_fields
        return f"Unknown parameter {name}. {suggest(place[-1], known)}"
    why = error["msg"].removeprefix("Value error, ")
    return f"Parameter {name} cannot be {error['input']!r}. {why}."


def _section(model: Any, place: list[str]) -> Any:
    for key in place:
        model = model.model_fields[key].annotation
    return model


def _members(model: Any, place: list[str]) -> str:
    return ", ".join(".".join([*place, key]) for key in _section(model, place).model_fields)

"""The settings and the data that decide a cell's result, and so its key."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.parameters import COLUMN, Parameters
from implicit_summ.config.presets import dotted
from implicit_summ.corpus.tables import pairs_fingerprint
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.titles.generators.registry import GENERATORS

# At these values a parameter does nothing, and is left out of a cell's settings. Stored cells
# depend on that, so an entry never follows the default. Add a new parameter here with the value at
# which the code does what it did before, or every finished cell that reads it must be run again.
NEUTRAL: dict[str, Any] = {
    "curriculum.best_share": 1.0,
    "curriculum.min_title_words": 0,
    "curriculum.max_title_words": None,
    "curriculum.weighted": False,
    "scores.entailment_precision": "float32",
    "generator.frozen_embeddings": False,
    "generator.frozen_share": 0.0,
    "generator.dropout": True,
    "generator.int8": False,
    "generator.consensus": False,
    "generator.openings": 0,
    "curriculum.each_length": False,
    "curriculum.tolerance": 0.0,
    "curriculum.max_passes": None,
    "generator.prose": False,
    "evaluation.guard": False,
}

# The corpus's own parameters count through the fingerprint of the pairs that they give.
_SECTIONS = {"seed", "masking", "estimator", "scores", "curriculum", "generator", "evaluation"}
# Any other parameter of the curriculum may read the score even where nothing is sorted.
_BLIND_TO_SCORE = {
    f"curriculum.{name}"
    for name in (
        *("schedule", "score", "segments", "budget", "max_epochs"),
        *("batch_size", "dev_examples", "dev_beams", "tolerance"),
    )
}
_MAY_BE_PATHS = ("model", "encoder", "vectors")


def settings_of(parameters: Parameters) -> dict[str, Any]:
    """Each parameter that affects the cell, by its dotted name. Files count by their content."""
    stated = dotted(parameters.model_dump(mode="json", include=_SECTIONS))
    every = {name: value for name, value in stated.items() if NEUTRAL.get(name, ...) != value}
    if parameters.style.control:
        every |= dotted(parameters.style.for_training(), "style.")
    idle = tuple(f"{name}." for name in _idle(parameters, every))
    return {
        name: _content(value) if name.endswith(_MAY_BE_PATHS) else value
        for name, value in every.items()
        if not f"{name}.".startswith(idle)
    }


def data_fingerprint(pairs: pd.DataFrame) -> str:
    """That of the pairs, then after a + each that only some cells read.

    These are the user's column to sort by, and the authors and dates that style control reads.
    """
    sorted_by = [name for name in pairs.columns if name.startswith(COLUMN)]
    columns = [fingerprint(pairs[name].fillna("")) for name in sorted_by]
    if "author" in pairs and pairs["author"].notna().any():
        columns.append(fingerprint(pairs["author"].fillna(""), pairs["date"].fillna("")))
    return "+".join([pairs_fingerprint(pairs.drop(columns=sorted_by)), *columns])


def changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The names of the settings that differ, or that only one side has."""
    return sorted(name for name in {*old, *new} if old.get(name, ...) != new.get(name, ...))


def _idle(parameters: Parameters, every: Mapping[str, Any]) -> Iterator[str]:
    """The parameters, and groups of them, that this cell never reads."""
    curriculum = parameters.curriculum
    scores: set[str] = {curriculum.score}
    blind = all(name in _BLIND_TO_SCORE for name in every if name.startswith("curriculum."))
    if curriculum.schedule == "none" and blind:
        scores = set()
        yield "curriculum.score"
    if "combined" in scores:
        scores.update(parameters.scores.combine)
    else:
        yield "scores.combine"
    if "entailment" not in scores:
        yield from (f"scores.entailment_{name}" for name in ("model", "tokens", "precision"))
    if "appropriateness" not in scores:
        yield "estimator"
    if curriculum.budget is not None:
        yield "curriculum.max_epochs"
    if parameters.generator.model not in GENERATORS:
        yield "generator.scratch"
    if not parameters.masking.enabled:
        yield "masking"


def _content(value: Any) -> Any:
    if not isinstance(value, str) or value in GENERATORS or not Path(value).exists():
        return value
    path = Path(value)
    files = [path] if path.is_file() else sorted(path.glob("[!.]*"))
    digests = [_digest(file, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return f"content:{fingerprint(digests)}"


@cache
def _digest(file: Path, _modified: int) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()

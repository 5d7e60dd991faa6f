"""The thesis's tables 4.2, 4.8, 4.11 and 4.12, one of all other arms, and one of the cells."""

from collections.abc import Callable, Sequence
from statistics import fmean, stdev
from typing import Any, get_args

import pandas as pd

from implicit_summ.config.titles import Schedule, Score
from implicit_summ.evaluation.rouge import METRICS
from implicit_summ.research.study import published
from implicit_summ.research.study.arms import Arm, arms_of, control_of, gap_between
from implicit_summ.research.study.cell import Outcome
from implicit_summ.research.study.claims import claim_table
from implicit_summ.titles.generators.registry import GENERATORS

_STAGED = ("one_pass", "baby_step", "noise_annealing")
_MAIN_SCORES = ("appropriateness", "target_length")
_COMPARED_SCORES = ("appropriateness", "source_length", "extraction_rate", "entailment")
_NONE = {("none", None)}
_SORTED = {(schedule, score) for schedule in _STAGED for score in _MAIN_SCORES}
# Each table's schedules and scores. Only the first has generators trained from scratch.
_MEMBERS: dict[str, set[Any]] = {
    "table_4_2": _NONE | _SORTED,
    "table_4_8": _NONE
    | {
        (schedule, score)
        for schedule in ("one_pass", "noise_annealing")
        for score in _COMPARED_SCORES
    },
    "table_4_11": _SORTED,
    "table_4_12": _NONE
    | {("one_pass", "appropriateness"), *(("filtering", score) for score in _MAIN_SCORES)},
}
_NAMES = ["corpus", "generator", "schedule", "score"]
_ARM = ["arm", *_NAMES, "segments", "label", "split", "status", "seeds"]
_GAP = ("gap", "low", "high", "examples_low", "examples_high", "wins", "losses", "thesis_test")
_ROUGE_COLUMNS = [
    *_ARM,
    *("references", "examples", "examples_seen", "minutes", "precision", "title_words"),
    *("dev_rouge1", "subject_rouge1", "against", "over_seeds"),
    *(f"{metric}{end}" for metric in METRICS for end in ("", "_sd", "_thesis")),
    *(f"{metric}_{end}" for metric in METRICS for end in _GAP),
]
_PEAK_COLUMNS = [*_ARM, "peak", "peak_sd", "peak_thesis", "peak_sd_thesis"]


def study_tables(outcomes: Sequence[Outcome]) -> dict[str, pd.DataFrame]:
    arms = arms_of(outcomes)
    rows = {arm: _arm_row(arm) | _figures(arm) | _gaps(arm, control_of(arm, arms)) for arm in arms}
    tables, placed = {"claims": claim_table(arms)}, set()
    for name in _MEMBERS:
        members = [arm for arm in arms if arm.standard and _belongs(name, _names(rows[arm]))]
        placed.update(members)
        tables[name] = _thesis_table(name, [rows[arm] for arm in members], arms)
    others = [rows[arm] for arm in arms if arm not in placed]
    tables["other"] = _frame(others, _ROUGE_COLUMNS)
    return tables | {"cells": pd.DataFrame(map(_cell_row, outcomes))}


def _thesis_table(name: str, rows: list[dict[str, Any]], arms: Sequence[Arm]) -> pd.DataFrame:
    """With the thesis's figures, and for its corpora also those of its rows that the grid lacks."""
    if name == "table_4_11":
        known, columns, theirs = published.PEAKS, _PEAK_COLUMNS, ["peak_thesis", "peak_sd_thesis"]
    else:
        known, columns, theirs = published.ROUGE, _ROUGE_COLUMNS, [f"{m}_thesis" for m in METRICS]
    corpora, present = [arm.cell.corpus for arm in arms if arm.standard], set(map(_names, rows))
    lacking = [
        dict(zip(_NAMES, names, strict=True)) | {"status": "not in the grid", "seeds": 0}
        for names in known
        if names[0] in corpora and names not in present and _belongs(name, names)
    ]
    whole = [
        row | dict(zip(theirs, known.get(_names(row), ()), strict=False)) for row in rows + lacking
    ]
    return _frame(sorted(whole, key=_place(corpora)), columns)


def _frame(rows: list[dict[str, Any]], columns: list[str]) -> pd.DataFrame:
    counts = ("segments", "examples", "examples_seen", "_wins", "_losses")
    whole = {name: "Int64" for name in columns if name.endswith(counts)}
    return pd.DataFrame(rows, columns=columns).astype(whole)


def _names(row: dict[str, Any]) -> published.Row:
    return row["corpus"], row["generator"], row["schedule"], row["score"]


def _belongs(table: str, names: published.Row) -> bool:
    return names[2:] in _MEMBERS[table] and (table == "table_4_2" or names[1] not in GENERATORS)


def _place(corpora: list[str]) -> Callable[[dict[str, Any]], tuple[Any, ...]]:
    """The order of the thesis's rows."""
    return lambda row: (
        corpora.index(row["corpus"]),
        [*GENERATORS].index(row["generator"]) if row["generator"] in GENERATORS else -1,
        row["generator"],
        ("none", *get_args(Schedule)).index(row["schedule"]),
        (None, *get_args(Score)).index(row["score"]),
        row.get("segments") or 0,
    )


def _arm_row(arm: Arm) -> dict[str, Any]:
    of_cell = {name: getattr(arm.cell, name) for name in _ARM if name not in ("status", "seeds")}
    return of_cell | {"status": arm.status, "seeds": len(arm.records)}


def _figures(arm: Arm) -> dict[str, Any]:
    records = arm.records
    if not records:
        return {}
    row = {
        "references": arm.references,
        "examples": records[0]["examples"],
        "examples_seen": round(fmean(record["examples_seen"] for record in records)),
        "minutes": fmean(record["training_seconds"] for record in records) / 60,
        "precision": "+".join(sorted({record["precision"] for record in records})),
        "title_words": fmean(record["title_words"] for record in records),
        "dev_rouge1": fmean(record["dev_rouge1"] for record in records),
        "subject_rouge1": arm.scores("subject.rouge1").mean(),
    } | _spread("peak", arm.peaks())
    for metric in METRICS:
        row |= _spread(metric, arm.scores(f"{arm.references}.{metric}").mean(axis=1).tolist())
    return row


def _spread(name: str, of_seeds: Sequence[float]) -> dict[str, float | None]:
    return {name: fmean(of_seeds), f"{name}_sd": stdev(of_seeds) if len(of_seeds) > 1 else None}


def _gaps(arm: Arm, control: Arm | None) -> dict[str, Any]:
    row: dict[str, Any] = {"against": control and control.cell.arm}
    for metric in METRICS:
        if control and (gap := gap_between(arm, control, metric)) and (alone := gap.over_examples):
            values = (gap.mean, gap.low, gap.high, alone.low, alone.high, alone.wins, alone.losses)
            named = zip(_GAP, (*values, alone.thesis_verdict), strict=True)
            row |= {f"{metric}_{end}": value for end, value in named}
            row["over_seeds"] = gap.over_seeds
    return row


def _cell_row(outcome: Outcome) -> dict[str, Any]:
    cell, record = outcome.cell, outcome.record or {}
    kept = ("precision", "examples_seen", "training_seconds", "title_words", "dev_rouge1")
    return (
        {"cell": cell.name, "block": cell.blocks[0], "key": outcome.key}
        | {"status": outcome.status, "note": outcome.note}
        | {name: record.get(name) for name in kept}
        | record.get("means", {})
    )

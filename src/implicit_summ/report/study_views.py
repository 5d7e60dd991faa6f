"""The study's tables as people read them: the same words and figures for HTML and for LaTeX."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

Row = dict[Any, Any]
_ROUGE = (
    "Mean and standard deviation over seeds. The difference is in ROUGE-1, from the matching arm "
    "with no curriculum, with its paired 95% interval over examples and seeds; * marks one over "
    "examples alone, with one seed on both sides. Wins are of the thesis's 1,000 half-size "
    "draws; † marks 950 wins or losses. The thesis's figures are published ones, by another "
    "scorer and after longer training."
)
_CAPTIONS = {
    "claims": (
        "The thesis's claims",
        "Differences are in ROUGE-1, or in stages. Scores are compared under One-Pass.",
    ),
    "table_4_2": ("Table 4.2: curricula", _ROUGE),
    "table_4_8": ("Table 4.8: other scores to sort by", _ROUGE),
    "table_4_11": (
        "Table 4.11: the stage with the best development score",
        "Mean and standard deviation over seeds. The thesis's published figures are of 10 stages.",
    ),
    "table_4_12": ("Table 4.12: filtering", _ROUGE),
    "other": (
        "Controls and recipes",
        "As in the other tables, but the difference is from the control that is named.",
    ),
}
_SCHEDULES = {
    "one_pass": "One-Pass",
    "baby_step": "Baby step",
    "noise_annealing": "Noise-Annealing",
}


@dataclass(frozen=True)
class Column:
    head: str
    text: Callable[[Row], str]
    numeric: bool = True


@dataclass(frozen=True)
class View:
    """`groups` has the rows under each heading, each row with its texts and its mood."""

    name: str
    title: str
    note: str
    columns: list[Column]
    groups: dict[str, list[tuple[list[str], str]]]


def views(tables: dict[str, pd.DataFrame]) -> list[View]:
    """Those of the tables that have rows."""
    found = []
    for name, (title, note) in _CAPTIONS.items():
        rows, groups = rows_of(tables[name]), dict[str, list[tuple[list[str], str]]]()
        columns = [column for column in _COLUMNS[name] if any(map(column.text, rows))]
        for row in rows:
            heading = "" if name == "claims" else group_of(row)
            groups.setdefault(heading, []).append(
                ([column.text(row) for column in columns], _mood(row))
            )
        found += [View(name, title, note, columns, groups)] if rows else []
    return found


def rows_of(table: pd.DataFrame) -> list[Row]:
    """Each row without its empty fields."""
    return [
        {name: value for name, value in row.items() if pd.notna(value)}
        for row in table.to_dict("records")
    ]


def group_of(row: Row) -> str:
    development = ", on development data" if row.get("split") == "dev" else ""
    return f"{row['corpus']}, {row['generator']}{development}"


def order_of(row: Row) -> str:
    schedule, score = _SCHEDULES.get(row["schedule"]) or str(row["schedule"]), row.get("score")
    order = f"{schedule}, {score.replace('_', ' ')}" if score else schedule
    return f"{row['label']}: {order}" if "label" in row else order


def _mood(row: Row) -> str:
    if "verdict" in row:
        return {"holds": "better", "does not hold": "worse"}.get(row["verdict"], "")
    return "" if row["seeds"] else "note"


def _plain(head: str, name: str, form: str = "") -> Column:
    return Column(head, lambda row: format(row[name], form) if name in row else "", bool(form))


def _spread(head: str, mean: str, deviation: str, digits: int = 3) -> Column:
    def text(row: Row) -> str:
        return " ± ".join(_figure(row[name], digits) for name in (mean, deviation) if name in row)

    return Column(head, text)


def _figure(value: float, digits: int = 3, sign: str = "") -> str:
    text = f"{value:{sign}z.{digits}f}".replace("-", "−")
    return text.replace("0.", ".", 1) if digits == 3 and math.fabs(value) < 0.9995 else text


def _gap(row: Row, prefix: str = "") -> str:
    digits, names = _digits(row), [prefix + end for end in ("gap", "low", "high")]
    mean, *ends = [_figure(row[name], digits, "+") for name in names if name in row] or [""]
    alone = "*" if mean and not row.get("over_seeds", True) else ""
    return mean + (f" [{', '.join(ends)}]{alone}" if ends else "")


def _digits(row: Row) -> int:
    return 1 if row.get("measure") == "stage" else 3


def _wins(row: Row) -> str:
    if "rouge1_wins" not in row:
        return ""
    return f"{row['rouge1_wins']}" + ("" if row["rouge1_thesis_test"] == "tie" else "†")


def _published(row: Row) -> str:
    names = ("rouge1_thesis", "rouge2_thesis", "rougeL_thesis")
    return "/".join(_figure(row[name]) for name in names if name in row)


def _published_gap(row: Row) -> str:
    return _figure(row["gap_thesis"], _digits(row), "+") if "gap_thesis" in row else ""


def _tried_on(row: Row) -> str:
    stages = f", K={row['segments']}" if "segments" in row else ""
    return group_of(row) + stages if "corpus" in row else ""


_ARM = [
    Column("Order", order_of, numeric=False),
    _plain("K", "segments", "d"),
    Column("Seeds", lambda row: str(row["seeds"] if row["status"] == "done" else row["status"])),
]
_SCORES = [
    _plain("Seen", "examples_seen", ",d"),
    _plain("Words", "title_words", ".1f"),
    *(_spread(f"ROUGE-{kind}", f"rouge{kind}", f"rouge{kind}_sd") for kind in "12L"),
    Column("Difference", lambda row: _gap(row, "rouge1_")),
    Column("Wins", _wins),
]
_THESIS = [*_ARM, *_SCORES, Column("Thesis", _published)]
_COLUMNS = {
    "claims": [
        Column("Claim", lambda row: f"{row['claim']} ({row['section']})", numeric=False),
        Column("Tried on", _tried_on, numeric=False),
        Column("Difference", _gap),
        Column("Thesis", _published_gap),
        Column("Verdict", lambda row: f"{row['verdict']}: {row['reason']}", numeric=False),
        Column("Would be told with", lambda row: row.get("needs", ""), numeric=False),
    ],
    "table_4_2": _THESIS,
    "table_4_8": _THESIS,
    "table_4_11": [
        *_ARM,
        _spread("Best stage", "peak", "peak_sd", 1),
        _spread("Thesis", "peak_thesis", "peak_sd_thesis", 1),
    ],
    "table_4_12": _THESIS,
    "other": [
        *_ARM,
        *_SCORES,
        Column("Control", lambda row: " ".join(row.get("against", "").split("/")[1:]), False),
    ],
}

"""From finished cells to means and differences, with intervals over both texts and seeds."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from summary_cells import PARTS

from implicit_summ.research.study.arms import paired_gap

CASE = ["set", "length"]
Cell = dict[str, Any]


def cell_rows(cells: Iterable[Cell]) -> pd.DataFrame:
    """A row for each case, system and seed."""
    return pd.DataFrame([row for cell in cells for row in cell["rows"]])


def by_seed(rows: pd.DataFrame, system: str) -> np.ndarray:
    """One case's scores, with a row for each seed and a column for each text."""
    seeds = rows["scores"][rows["system"] == system]
    return np.array([scores.split() for scores in seeds], dtype=float) / PARTS


def gap(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """A method with one seed, or whose seeds all agree, adds no spread."""
    if len(first) == 1 < len(second):
        turned = gap(second, first)
        return {"mean": -turned["mean"], "low": -turned["high"], "high": -turned["low"]}
    found = paired_gap(first, second[0] if (second == second[0]).all() else second)
    return {name: round(getattr(found, name), 4) for name in ("mean", "low", "high")}


def level(scores: np.ndarray) -> dict[str, float]:
    return gap(scores, np.zeros((1, scores.shape[1]))) | {"seeds": len(scores)}


def machines(cells: Iterable[Cell]) -> list[dict[str, Any]]:
    """Each different thing that the cells ran on."""
    return list({json.dumps(cell["ran_on"]): cell["ran_on"] for cell in cells}.values())


def as_json(tables: dict[str, list[dict[str, Any]]]) -> str:
    """A row to a line, so that a change to a committed result can be read."""
    lines = (
        f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]"
        for name, rows in tables.items()
    )
    return "{" + ",\n".join(lines) + "}"

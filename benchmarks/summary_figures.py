"""From finished cells to means and differences, with intervals over both texts and seeds."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from implicit_summ.evaluation.rouge import METRICS
from implicit_summ.research.study.arms import paired_gap
from implicit_summ.store.files import read_json

QUOTES = {"set": "quotes", "length": "3 sentences"}
CASE = ["set", "length"]


def cell_scores(folders: Iterable[Path]) -> pd.DataFrame:
    """A row for each case, system, seed and text. `score` is ROUGE-1, or precision for quotes."""
    tables = []
    for folder in folders:
        summaries = pd.read_parquet(folder / "scores.parquet")
        summaries = summaries.rename(columns={f"summaries_mean.{name}": name for name in METRICS})
        quotes = pd.read_parquet(folder / "quotes.parquet").assign(**QUOTES)
        tables += [summaries.rename(columns={"rouge1": "score"})]
        tables += [quotes.rename(columns={"share": "score"})] if len(quotes) else []
    return pd.concat(tables, ignore_index=True)


def by_seed(scores: pd.DataFrame, system: str) -> np.ndarray:
    """One case's scores, with a row for each seed."""
    rows = scores[scores["system"] == system]
    return rows.pivot(index="seed", columns="id", values="score").to_numpy()


def gap(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """A method whose seeds all agree is an untrained one, and adds no spread."""
    found = paired_gap(first, second[0] if (second == second[0]).all() else second)
    return {name: round(getattr(found, name), 4) for name in ("mean", "low", "high")}


def level(scores: np.ndarray) -> dict[str, float]:
    return gap(scores, np.zeros((1, scores.shape[1]))) | {"seeds": len(scores)}


def machines(folders: Iterable[Path]) -> list[dict[str, Any]]:
    """Each different thing that the cells ran on."""
    found = (read_json(folder / "record.json")["ran_on"] for folder in folders)
    return list({json.dumps(each): each for each in found}.values())


def as_json(tables: dict[str, list[dict[str, Any]]]) -> str:
    """A row to a line, so that a change to a committed result can be read."""
    lines = (
        f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]"
        for name, rows in tables.items()
    )
    return "{" + ",\n".join(lines) + "}"

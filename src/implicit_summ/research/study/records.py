"""Finished cells, one small JSON file each. A file holds figures only: no text and no ids."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from implicit_summ.core.errors import UserError
from implicit_summ.core.version import VERSION
from implicit_summ.research.study.cell import Cell, Outcome, Record
from implicit_summ.research.study.keys import changed
from implicit_summ.store.files import read_json, write_json
from implicit_summ.store.fingerprint import fingerprint, stable_order
from implicit_summ.titles.curriculum.checkpoint import Round, kept_score

FORMAT = 1
# A score is kept as a whole number of these parts of 1.
_PARTS = 10_000


def make_record(
    cell: Cell,
    data: str,
    rounds: Sequence[Round],
    examples: pd.DataFrame,
    precision: str,
    scoring_seconds: float,
    ran_on: dict[str, Any],
) -> Record:
    """`examples` is what `example_scores` gives for one system. `ran_on` is no part of the key."""
    ordered = examples.set_index("id").loc[stable_order(examples["id"])]
    figures = [name for name in ordered.columns if ".rouge" in name]
    return {
        "study_cell": FORMAT,
        "version": VERSION,
        "name": cell.name,
        "corpus": cell.corpus,
        "data": data,
        "split": cell.split,
        "settings": cell.settings,
        "ran_on": ran_on,
        "precision": precision,
        "examples_seen": rounds[-1].seen,
        "training_seconds": round(sum(done.seconds for done in rounds), 2),
        "scoring_seconds": round(scoring_seconds, 2),
        "dev_rouge1": kept_score(rounds),
        "examples": len(ordered),
        "title_words": round(float(ordered["words"].mean()), 3),
        "means": {name: round(float(ordered[name].mean()), 5) for name in figures},
        "rounds": list(map(_brief, rounds)),
        "scores": {
            name: " ".join(str(round(score * _PARTS)) for score in ordered[name])
            for name in figures
        },
    }


def scores_of(record: Record, figure: str) -> NDArray[np.float64]:
    """Each example's score, such as `subject.rouge1`, in the order that all cells share."""
    return np.array(record["scores"][figure].split(), dtype=float) / _PARTS


def key_of(record: Record) -> str:
    return fingerprint(record["data"], record["split"], record["settings"])


def file_stem(cell: Cell, key: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", cell.name)[:120] + f"-{key}"


def save_record(folder: Path, cell: Cell, record: Record) -> None:
    write_json(folder / f"{file_stem(cell, key_of(record))}.json", record)


def read_records(folder: Path) -> dict[str, Record]:
    """Every finished cell in the folder, by its key."""
    records = {}
    for path in sorted(folder.glob("*.json")):
        try:
            record = read_json(path)
        except ValueError as error:
            raise UserError(f"{path} is damaged. Restore it, or delete it to redo it.") from error
        if not isinstance(record, dict) or record.get("study_cell") != FORMAT:
            raise UserError(f"{path} is no cell that this version reads. Move it elsewhere.")
        records[key_of(record)] = record
    return records


def look_up(cell: Cell, data: str, records: dict[str, Record]) -> Outcome:
    """The cell's record, or else what has changed since it was last finished."""
    key = fingerprint(data, cell.split, cell.settings)
    if key in records:
        return Outcome(cell, key, records[key])
    changes = [
        changed(old["settings"], cell.settings) + ["the data"] * (old["data"] != data)
        for old in records.values()
        if old["name"] == cell.name
    ]
    changes.sort(key=len)
    note = f"changed since it was run: {', '.join(changes[0])}" if changes else ""
    return Outcome(cell, key, note=note)


def look_up_unread(cell: Cell, problem: str, records: dict[str, Record]) -> Outcome:
    """Without the corpus, a record still counts if no other data could be meant."""
    found = [
        Outcome(cell, key, record, note="not checked against the corpus, which cannot be read")
        for key, record in records.items()
        if record["corpus"] == cell.corpus
        and key == fingerprint(record["data"], cell.split, cell.settings)
    ]
    return found[0] if len(found) == 1 else Outcome(cell, None, note=problem)


def _brief(done: Round) -> dict[str, float]:
    fields = {name: value for name, value in asdict(done).items() if name != "losses"}
    return fields | {"loss": round(fmean(done.losses), 4), "seconds": round(done.seconds, 2)}

"""Every summariser on a corpus's test sets: several seeds of both models, and IQE's ablations.

It follows a quotes run of the same environment. Each training is a cell, whose scores are kept in
the run's working folder, so the same command goes on after an interruption. The output holds
figures only, none of the corpus's text.
"""

import argparse
import json
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
from finished_run import Run, finished_run
from joblib import Parallel, delayed
from omegaconf import OmegaConf

from implicit_summ.evaluation.rouge import METRICS, Rouge
from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.summaries.extractive import training
from implicit_summ.summaries.extractive.analyses import quote_hits, quote_precision
from implicit_summ.summaries.extractive.comparison import summary_scores, summary_tables
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import Document, EachDocument, Vector
from implicit_summ.summaries.extractive.length import Length

ABLATIONS = {
    f"iqe_no_{part}": {f"iqe.{part}": False} for part in ("masking", "pretraining", "gumbel")
}
COMPARED = ("replies", "coverage", "coverage_no_title", "iqe")
FIGURES = ["words", *(f"summaries_mean.{metric}" for metric in METRICS)]


def every_cell(seeds: int) -> list[str]:
    trained = product(("replies", "iqe"), range(1, seeds + 1))
    seeded = [f"{model}:{seed}" for model, seed in trained]
    return ["baselines:1", *seeded, *(f"{ablation}:1" for ablation in ABLATIONS)]


def without_title(document: Document, length: Length) -> Vector:
    """No baseline reads the title, so this shows how much of our lead is owed to it."""
    return Coverage()(replace(document, title=""), length)


def run_cell(run: Run, cell: str) -> Path:
    model, seed = cell.split(":")
    parameters = run.parameters({"seed": seed, **ABLATIONS.get(model, {})})
    key = fingerprint(parameters.model_dump(), list(run.inputs["id"]))
    folder = run.work / "cells" / f"{model}-{seed}-{key}"
    if folder.exists():
        return folder
    record: dict[str, Any] = {}
    if model == "baselines":
        methods = training.baseline_methods(parameters, run.work)
        methods["coverage_no_title"] = {"": EachDocument(without_title)}
    elif model == "replies":
        methods = training.reply_methods(run.inputs, parameters, run.work)
    else:
        methods, record = training.iqe_methods(run.inputs, parameters, run.work)
        methods = methods if model == "iqe" else {model: methods["iqe"]}
    choices = training.choose(methods, run.test_sets, parameters.summarizer)
    scores = summary_scores(choices, Rouge(parameters.summarizer.stemming))
    counted = next(choice for choice in choices if choice.length.words is None)
    with new_folder(folder) as new:
        scores.drop(columns="output").assign(seed=seed).to_parquet(new / "scores.parquet")
        quote_hits(run.inputs, counted.methods()).to_parquet(new / "quotes.parquet")
        write_json(new / "record.json", record)
    return folder


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return json.loads(table.to_json(orient="records", double_precision=4))


def figures(cells: dict[str, Path], rouge: Rouge) -> dict[str, Any]:
    """A text's score is the mean over the seeds, and intervals are over texts."""
    scores, quotes = (
        pd.concat(pd.read_parquet(folder / name) for folder in cells.values())
        for name in ("scores.parquet", "quotes.parquet")
    )
    case = ["set", "length", "system"]
    seeds = scores.groupby([*case, "seed"], sort=False).agg(
        rouge1=("summaries_mean.rouge1", "mean"), setting=("setting", "first")
    )
    means = scores.groupby([*case, "id"], sort=False)[FIGURES].mean().reset_index()
    systems = [system for system in COMPARED if system in set(means["system"])]
    results, differences = summary_tables(means.assign(setting=""), systems, rouge)
    differences = differences[differences["metric"] == "rouge1"]
    shown = ["metric", "mean", "low", "high"]
    hits = quotes.groupby(["system", "id"], sort=False).mean().reset_index()
    trainings = {cell: read_json(folder / "record.json") for cell, folder in cells.items()}
    return {
        "signatures": sorted(set(results["signature"])),
        "results": records(results[[*case, *shown]]),
        "differences": records(differences[[*case, "against", *shown, "verdict"]]),
        "seeds": records(seeds.reset_index()),
        "quote_precision": records(quote_precision(hits)),
        "reply_f1": [
            {"cell": cell, "pairs": record["pairs"], **record["test"]}
            for cell, record in trainings.items()
            if record
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", help="one with summarizer.references, such as enron")
    parser.add_argument("--cell", action="append", help="only these, such as iqe:2; repeatable")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--param", action="append", default=[], help="KEY=VALUE; repeatable")
    parser.add_argument("--jobs", type=int, default=1, help="cells to run at once")
    arguments = parser.parse_args()
    known = every_cell(arguments.seeds)
    names = arguments.cell or known
    if not set(names) <= set(known):
        parser.error(f"--cell takes one of: {', '.join(known)}")
    changes = OmegaConf.to_container(OmegaConf.from_dotlist(arguments.param))
    run = finished_run(arguments.environment, changes)
    folders = Parallel(arguments.jobs)(delayed(run_cell)(run, cell) for cell in names)
    cells = dict(zip(names, folders, strict=True))
    tables = figures(cells, Rouge(run.parameters({}).summarizer.stemming))
    tables["ran_on"] = [run.ran_on()]
    lines = (
        f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]"
        for name, rows in tables.items()
    )
    print("{" + ",\n".join(lines) + "}")


if __name__ == "__main__":
    main()

"""One training of a summariser, and its scores on a quotes run's test sets.

A cell is named MODEL:SEED, or MODEL:SEED:PAIRS to learn from fewer pairs. Its scores are kept in
the run's working folder, so a command goes on after an interruption.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from finished_run import Run

from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.store.files import new_folder, write_json
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.summaries.extractive import training
from implicit_summ.summaries.extractive.analyses import quote_hits
from implicit_summ.summaries.extractive.comparison import summary_scores
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import Document, EachDocument, Vector
from implicit_summ.summaries.extractive.length import Length

ABLATIONS = {
    f"iqe_no_{part}": {f"iqe.{part}": False} for part in ("masking", "pretraining", "gumbel")
}
# IQE on posts that were given one another's replies, from which there is nothing to learn.
SHUFFLED = "iqe_shuffled"


def without_title(document: Document, length: Length) -> Vector:
    """No baseline reads the title, so this shows how much of our lead is owed to it."""
    return Coverage()(replace(document, title=""), length)


def with_shuffled_replies(inputs: pd.DataFrame, seed: int) -> pd.DataFrame:
    trained, replies = inputs["split"] == "train", inputs["text"].copy()
    replies[trained] = np.random.default_rng(seed).permutation(replies[trained].to_numpy())
    return inputs.assign(text=replies)


def seeds_of(model: str, seeds: int) -> range:
    """Only IQE starts from random weights. Our summariser's fit is linear."""
    return range(1, (seeds if model.startswith("iqe") else 1) + 1)


def run_cell(run: Run, cell: str) -> Path:
    model, seed, *pairs = cell.split(":")
    section = "iqe" if model.startswith("iqe") else "ranker"
    fewer = {f"{section}.max_pairs": pairs[0]} if pairs else {}
    parameters = run.parameters({"seed": seed, **ABLATIONS.get(model, {}), **fewer})
    read = parameters.model_dump(include={section, "summarizer", "masking", "evaluation"})
    folder = run.work / "cells" / f"{model}-{seed}-{fingerprint(read, run.data)}"
    if folder.exists():
        return folder
    record: dict[str, Any] = {}
    if model == "baselines":
        methods = training.baseline_methods(parameters, run.work)
        methods["coverage_no_title"] = {"": EachDocument(without_title)}
    elif model == "replies":
        methods = training.reply_methods(run.inputs, parameters, run.work)
    else:
        inputs = with_shuffled_replies(run.inputs, int(seed)) if model == SHUFFLED else run.inputs
        methods, record = training.iqe_methods(inputs, parameters, run.work)
        methods = methods if model == "iqe" else {model: methods["iqe"]}
    choices = training.choose(methods, run.test_sets, parameters.summarizer)
    scores = summary_scores(choices, Rouge(parameters.summarizer.stemming))
    counted = next(choice for choice in choices if choice.length.words is None)
    with new_folder(folder) as new:
        scores.drop(columns="output").assign(seed=seed).to_parquet(new / "scores.parquet")
        hits = quote_hits(run.inputs, counted.methods())
        hits.assign(seed=seed).to_parquet(new / "quotes.parquet")
        write_json(new / "record.json", record | {"ran_on": run.ran_on()})
    return folder

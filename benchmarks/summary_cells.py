"""One training of a summariser, and its scores on a quotes run's test sets.

A cell is named MODEL:SEED, or MODEL:SEED:PAIRS to learn from fewer pairs. It is kept as one file of
figures, with no text and no ids, and runs again only when its pairs or its parameters change.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from finished_run import Run

from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.evaluation.significance import FEWEST_EXAMPLES
from implicit_summ.store.files import read_json, write_json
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
FOLDER = Path("results/summaries")
# A score is kept as a whole number of these parts of 1.
PARTS = 10_000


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


def figures(summaries: pd.DataFrame, hits: pd.DataFrame) -> list[dict[str, Any]]:
    """`scores` has each text's ROUGE-1, or its precision for quotes, in the order of the ids."""
    summaries = summaries.rename(columns=lambda name: name.removeprefix("summaries_mean."))
    quotes = hits.assign(set="quotes", length="3 sentences")
    rows = []
    for table, score in ((summaries, "rouge1"), (quotes, "share")):
        for names, texts in table.groupby(["set", "length", "system"], sort=False):
            # Mail is mostly answered above its quote, which leaves too few quoted sentences.
            if len(texts) < FEWEST_EXAMPLES:
                continue
            means = texts.filter(["rouge2", "rougeL", "words"]).mean().round(4).to_dict()
            scores = (texts.sort_values("id")[score] * PARTS).round().astype(int)
            rows.append(
                dict(zip(("set", "length", "system"), names, strict=True))
                | texts.filter(["setting"]).iloc[0].to_dict()
                | means
                | {"scores": " ".join(map(str, scores))}
            )
    return rows


def run_cell(run: Run, cell: str) -> dict[str, Any]:
    model, seed, *pairs = cell.split(":")
    section = "iqe" if model.startswith("iqe") else "ranker"
    fewer = {f"{section}.max_pairs": pairs[0]} if pairs else {}
    parameters = run.parameters({"seed": seed, **ABLATIONS.get(model, {}), **fewer})
    read = parameters.model_dump(include={section, "summarizer", "masking", "evaluation"})
    file = FOLDER / f"{parameters.name}-{cell.replace(':', '-')}-{fingerprint(read, run.data)}.json"
    if file.exists():
        return read_json(file)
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
    rows = figures(scores, quote_hits(run.inputs, counted.methods()))
    write_json(file, {"cell": cell, "ran_on": run.ran_on(), "training": record, "rows": rows})
    return read_json(file)

"""Tiny saved models of each kind. To add to a new format: python tests/support/saved.py NAME..."""

import json
import shutil
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

import pandas as pd
import tiny

import implicit_summ
from implicit_summ.store.model_folder import FORMAT_VERSION, kind_of
from implicit_summ.summaries.written.brief import brief_of

BODIES = ["picnic see our note", "invoice plan today thanks", "parking please see the plan"]


def outputs(folder):
    """What a model says of fixed inputs: texts, and numbers."""
    mails = list(implicit_summ.read(tiny.SAMPLE))[:3]
    if kind_of(folder) == "titler":
        titler = implicit_summ.load_titler(folder)
        styled = titler.titles(BODIES[1:], author="writer-1") if titler.styles else []
        known = [len(titler.styles.posts_of("writer-1"))] if titler.styles else []
        return {"texts": titler.titles(BODIES) + styled, "numbers": known}
    if kind_of(folder) == "writer":
        briefs = [
            brief_of([implicit_summ.Message("1", f"{body}.", author="Hiro")], {}) for body in BODIES
        ]
        found = implicit_summ.load_writer(folder).passages(briefs, 80)
        return {"texts": [whole.drafts[0] for (whole,) in found], "numbers": []}
    if kind_of(folder) == "auditor":
        table = implicit_summ.load_auditor(folder).audit(mails).table
        return {"texts": list(map(" ".join, table["reasons"])), "numbers": list(table["score"])}
    summary = implicit_summ.summarize(mails[0].text, model=folder, words=30, exact=True)
    return {"texts": [summary.summary], "numbers": [one.score for one in summary.sentences]}


def _train(names, target):
    table = pd.read_csv(tiny.topics(Path("topics.csv")), dtype=str)
    table["author"] = [f"writer-{n % 4}" for n in table.index]
    table.assign(note="Please see the " + table["title"] + ".").to_csv("topics.csv", index=False)
    titles = tiny.PARAMS | {"curriculum.budget": 4000, "curriculum.best_share": 1}
    bart = {
        "model": tiny.bart(Path("tiny-bart")),
        "learning_rate": 0.004,
        "frozen_embeddings": False,
    }
    small = {"embedding_size": 8, "hidden_size": 8}
    scratch = titles | {"generator.scratch": {"embedding_size": 16, "hidden_size": 16}}
    iqe = small | {"epochs": 2, "masking": False, "vocabulary_size": 300}
    attention = small | {"kind": "attention", "folds": 1, "epochs": 1, "vocabulary_size": 300}
    kinds = {
        "titler": titles | {"generator": bart, "curriculum.budget": 12_000},
        "titler-lstm": scratch | {"generator.model": "lstm"},
        "titler-transformer": scratch
        | {"generator": {"model": "transformer", "scratch.layers": 1, "scratch.heads": 2}},
        "writer": titles
        | {"generator": bart, "generator.max_title_tokens": 16, "generator.frozen_share": 0}
        | {"generator.int8": False, "language": None, "curriculum.max_passes": 40},
        "summarizer": {},
        "summarizer-iqe": {"summarizer.model": "iqe", "iqe": iqe},
        "auditor": {},
        "auditor-attention": {"estimator": attention},
    }
    file = target / "outputs.json"
    said = json.loads(file.read_text()) if file.exists() else {}
    for name in names:
        train = getattr(implicit_summ, f"train_{name.partition('-')[0]}")
        source = tiny.SAMPLE if name.startswith(("summarizer", "auditor")) else "topics.csv"
        if name == "writer":
            train = partial(train, summary_column="note")
        # This refuses a model that is there already: a released one is never made again.
        shutil.copytree(train(source, name, params=kinds[name], work="work").model, target / name)
        said[name] = outputs(target / name)
    file.write_text(json.dumps(said, indent=1) + "\n")


if __name__ == "__main__":
    folder = Path(__file__).resolve().parents[1] / "released" / f"format-{FORMAT_VERSION}"
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        _train(sys.argv[1:], folder)

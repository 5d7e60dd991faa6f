"""The quotes pipeline's report."""

from typing import Any

import pandas as pd

from implicit_summ.report.figures import image
from implicit_summ.report.page import FEW_TEST_EXAMPLES, drop_groups, render
from implicit_summ.summaries.extractive.trials import REPLIES, Trial

_EXAMPLES_SHOWN = 4
# With fewer sentences every method takes most of them, and more are too many to read.
_SENTENCES_SHOWN = range(5, 21)
_SHOWN_BESIDE = ("iqe", "textrank")


def summary_report(
    inputs: pd.DataFrame,
    dropped: pd.DataFrame,
    trials: list[Trial],
    examples: pd.DataFrame,
    results: pd.DataFrame,
    differences: pd.DataFrame,
    iqe: dict[str, Any],
    quote_precision: pd.DataFrame,
    quotes_as_summaries: pd.DataFrame,
    rouge_by_pagerank: pd.DataFrame,
    plots: dict[str, str],
    parameters: dict[str, Any],
) -> str:
    model = parameters["summarizer"]["model"]
    shown = [
        name for name in dict.fromkeys([model, *_SHOWN_BESIDE]) if name in set(results["system"])
    ]
    return render(
        "summaries",
        parameters,
        inputs,
        model=model,
        sizes=inputs["split"].value_counts().to_dict(),
        drops=drop_groups(dropped),
        against_replies=trials[0].name == REPLIES,
        few_tested=min(len(trial.test) for trial in trials) < FEW_TEST_EXAMPLES,
        trials={trial.name: trial for trial in trials},
        results=results.to_dict("records"),
        differences=differences[differences["system"] == model].to_dict("records"),
        iqe=iqe,
        precision=quote_precision.to_dict("records"),
        quotes=quotes_as_summaries.to_dict("records"),
        by_pagerank=rouge_by_pagerank[rouge_by_pagerank["system"].isin(shown)].to_dict("records"),
        plots={name: image(text) for name, text in plots.items()},
        samples=[sample for trial in trials for sample in _samples(trial, examples, shown)],
    )


def _samples(trial: Trial, examples: pd.DataFrame, systems: list[str]) -> list[dict[str, Any]]:
    """The first test texts of a length fit to show, with each system's sentences."""
    of_set = examples[examples["set"] == trial.name]
    chosen = of_set[of_set["length"] == of_set["length"].iloc[-1]].set_index(["id", "system"])[
        "selected"
    ]
    fit = sorted(trial.test, key=lambda document: len(document) not in _SENTENCES_SHOWN)
    return [
        {
            "document": document,
            "chosen": {name: list(chosen[document.id, name]) for name in systems},
        }
        for document in fit[:_EXAMPLES_SHOWN]
    ]

"""The quotes pipeline's report."""

from typing import Any

import pandas as pd

from implicit_summ.report.figures import image
from implicit_summ.report.page import FEW_TEST_EXAMPLES, drop_groups, render
from implicit_summ.summaries.extractive.evaluation_sets import REPLIES, EvaluationSet

_EXAMPLES_SHOWN = 4
# With fewer sentences every method takes most of them, and more are too many to read.
_SENTENCES_SHOWN = range(5, 21)
_SHOWN_BESIDE = ("iqe", "textrank")


def summary_report(
    inputs: pd.DataFrame,
    dropped: pd.DataFrame,
    test_sets: list[EvaluationSet],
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
        against_replies=test_sets[0].name == REPLIES,
        few_tested=min(len(test_set.test) for test_set in test_sets) < FEW_TEST_EXAMPLES,
        test_sets={test_set.name: test_set for test_set in test_sets},
        results=results.to_dict("records"),
        differences=differences[differences["system"] == model].to_dict("records"),
        iqe=iqe,
        precision=quote_precision.to_dict("records"),
        quotes=quotes_as_summaries.to_dict("records"),
        by_pagerank=rouge_by_pagerank[rouge_by_pagerank["system"].isin(shown)].to_dict("records"),
        plots={name: image(text) for name, text in plots.items()},
        samples=[
            sample for test_set in test_sets for sample in _samples(test_set, examples, shown)
        ],
    )


def _samples(
    test_set: EvaluationSet, examples: pd.DataFrame, systems: list[str]
) -> list[dict[str, Any]]:
    """The first test texts of a length fit to show, with each system's sentences."""
    of_set = examples[examples["set"] == test_set.name]
    chosen = of_set[of_set["length"] == of_set["length"].iloc[-1]].set_index(["id", "system"])[
        "selected"
    ]
    fit = sorted(test_set.test, key=lambda document: len(document) not in _SENTENCES_SHOWN)
    return [
        {
            "document": document,
            "chosen": {name: list(chosen[document.id, name]) for name in systems},
        }
        for document in fit[:_EXAMPLES_SHOWN]
    ]

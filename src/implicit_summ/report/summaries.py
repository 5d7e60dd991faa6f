"""The quotes pipeline's report and its plots."""

from typing import Any

import numpy as np
import pandas as pd

from implicit_summ.report.figures import BLUE, GREY, RED, image, new_axes, svg
from implicit_summ.report.page import FEW_TEST_EXAMPLES, drop_groups, render
from implicit_summ.summaries.extractive.evaluation_sets import REPLIES, EvaluationSet

_EXAMPLES_SHOWN = 4
# With fewer sentences every method takes most of them, and more are too many to read.
_SENTENCES_SHOWN = range(5, 21)
_SHOWN_BESIDE = ("iqe", "textrank")
_OURS = ("replies", "iqe", "coverage")
_BY_PAGERANK = {"replies": BLUE, "iqe": RED, "textrank": GREY, "random": "#d69e2e"}
# The mean of fewer texts is noise.
_FEWEST_TEXTS = 5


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


def summary_plots(
    results: pd.DataFrame,
    iqe: dict[str, Any],
    quote_precision: pd.DataFrame,
    quotes_as_summaries: pd.DataFrame,
    rouge_by_pagerank: pd.DataFrame,
) -> dict[str, str]:
    """SVG texts, by a name that starts with the analysis. One with no data has no plot."""
    plots = {}
    first = results[(results["metric"] == "rouge1") & (results["system"] != "oracle")]
    for (name, length), rows in first.groupby(["set", "length"], sort=False):
        key = f"results.{name}.{length}".replace(" ", "_")
        plots[key] = _intervals(rows, f"ROUGE-1 on {name}, {length}")
    if iqe:
        plots["iqe"] = _reply_f1(pd.DataFrame(iqe["epochs"]))
    if len(quote_precision):
        plots["quote_precision"] = _intervals(quote_precision, "quote precision at 3")
    if len(quotes_as_summaries):
        plots["quotes_as_summaries"] = _by_sentences(quotes_as_summaries)
    enough = rouge_by_pagerank[rouge_by_pagerank["texts"] >= _FEWEST_TEXTS]
    for name, rows in enough.groupby("set", sort=False):
        plots[f"rouge_by_pagerank.{name!s}"] = _by_pagerank(rows, str(name))
    return plots


def _intervals(table: pd.DataFrame, label: str) -> str:
    axes, table = new_axes(label, ""), table.sort_values("mean", kind="stable")
    names = table["system"].str.replace("_", " ")
    colours = [BLUE if system in _OURS else GREY for system in table["system"]]
    axes.hlines(names, table["low"], table["high"], colors=colours)
    axes.scatter(table["mean"], names, c=colours, zorder=3)
    return svg(axes)


def _reply_f1(epochs: pd.DataFrame) -> str:
    axes = new_axes("epoch", "development reply F1")
    for on, label, colour in ((False, "whole posts", GREY), (True, "three sentences", BLUE)):
        phase = epochs[epochs["extracting"] == on]
        if len(phase):
            axes.plot(phase["epoch"], phase["dev_f1"], marker="o", color=colour, label=label)
    axes.set_xticks(epochs["epoch"])
    return svg(axes)


def _by_sentences(table: pd.DataFrame) -> str:
    axes = new_axes("sentences quoted", "ROUGE-1 against the written summary")
    for shift, (system, colour) in enumerate(
        {"quote": BLUE, "textrank": GREY, "random": RED}.items()
    ):
        rows = table[table["system"] == system]
        axes.bar(
            rows["sentences"] + (shift - 1) / 4, rows["rouge1"], 0.23, color=colour, label=system
        )
    axes.set_xticks(np.unique(table["sentences"]))
    axes.margins(y=0.4)
    return svg(axes)


def _by_pagerank(table: pd.DataFrame, name: str) -> str:
    axes = new_axes(f"highest PageRank in the text ({name})", "ROUGE-1 of one sentence")
    for system, colour in _BY_PAGERANK.items():
        rows = table[table["system"] == system]
        if len(rows):
            style: dict[str, Any] = {"marker": "o", "capsize": 2, "color": colour, "label": system}
            axes.errorbar(rows["pagerank"], rows["rouge1"], rows["error"], **style)
    return svg(axes)

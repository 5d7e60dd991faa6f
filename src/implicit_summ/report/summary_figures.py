"""The plots of the quotes pipeline, each as the text of an SVG file."""

from typing import Any

import numpy as np
import pandas as pd

from implicit_summ.report.figures import BLUE, GREY, RED, new_axes, svg

_OURS = ("replies", "iqe", "coverage")
_BY_PAGERANK = {"replies": BLUE, "iqe": RED, "textrank": GREY, "random": "#d69e2e"}
# The mean of fewer texts is noise.
_FEWEST_TEXTS = 5


def summary_plots(
    results: pd.DataFrame,
    iqe: dict[str, Any],
    quote_precision: pd.DataFrame,
    quotes_as_summaries: pd.DataFrame,
    rouge_by_pagerank: pd.DataFrame,
) -> dict[str, str]:
    """By a name that starts with the analysis. One with no data has no plot."""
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

"""The style pipeline's report."""

from typing import Any

import pandas as pd

from implicit_summ.report import figures
from implicit_summ.report.page import FEW_TEST_EXAMPLES, render
from implicit_summ.research.style_trials import published
from implicit_summ.research.style_trials.sets import KNOWN
from implicit_summ.store.fingerprint import stable_order
from implicit_summ.titles.style.properties import PROPERTIES

NAMES = {
    "words": "length in words",
    "position": "source position",
    "abstractedness": "abstractedness",
}
_PROFILES_SHOWN, _EXAMPLES_SHOWN = 200, 10


def style_report(
    pairs: pd.DataFrame,
    styles: pd.DataFrame,
    variation: pd.DataFrame,
    profiles: pd.DataFrame,
    examples: pd.DataFrame,
    results: pd.DataFrame,
    controls: pd.DataFrame,
    parameters: dict[str, Any],
) -> str:
    defined = {NAMES[name]: styles[name].dropna() for name in PROPERTIES}
    return render(
        "style",
        parameters,
        pairs,
        names=NAMES,
        pairs=len(styles),
        authors=len(profiles),
        means={name: values.mean() for name, values in defined.items()},
        undefined=int(styles["position"].isna().sum()),
        histograms={
            name: figures.histogram(values, name, (), "pairs")
            for name, values in defined.items()
            if len(values)
        },
        variation=[_records(group) for _, group in variation.groupby("posts", sort=False)],
        profiles=_records(profiles.head(_PROFILES_SHOWN)),
        results=_records(results),
        few=FEW_TEST_EXAMPLES,
        published=published,
        controls=_controls(controls),
        examples=_examples(examples),
    )


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _controls(controls: pd.DataFrame) -> list[dict[str, Any]]:
    if controls.empty:
        return []
    return [
        {
            "name": NAMES[str(name)],
            "near": rows["near"].mean(),
            "plot": _plot(rows, NAMES[str(name)]),
        }
        for name, rows in controls.groupby("control", sort=False)
    ]


def _plot(rows: pd.DataFrame, name: str) -> str:
    axes = figures.new_axes(f"{name} asked", f"{name} got")
    axes.plot(rows["asked"], rows["asked"], color=figures.GREY, linestyle="--", label="as asked")
    axes.fill_between(
        rows["asked"],
        rows["low"],
        rows["high"],
        color=figures.BLUE,
        alpha=0.15,
        label="8 titles in 10",
    )
    axes.plot(rows["asked"], rows["got"], color=figures.BLUE, marker="o", label="mean")
    return figures.image(figures.svg(axes))


def _examples(examples: pd.DataFrame) -> list[dict[str, str]]:
    """The pretrained generator's titles for a few posts, beside the author's own."""
    if examples.empty:
        return []
    known = examples[(examples["generator"] == "pretrained") & (examples["set"] == KNOWN)]
    posts = [
        known[known["id"] == name] for name in stable_order(set(known["id"]))[:_EXAMPLES_SHOWN]
    ]
    return [
        {"the author's own": post["title"].iloc[0]}
        | dict(zip(post["system"], post["output"], strict=True))
        for post in posts
    ]

"""The report's plots, each as an image that lives inside the page."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, RED, GREY = "#2b6cb0", "#c53030", "#718096"


def histogram(
    scores: "pd.Series[Any]",
    name: str,
    cuts: Sequence[float] = (),
    counted: str = "training pairs",
    cuts_name: str = "segment boundaries",
) -> str:
    """`cuts` are the scores at which one segment ends and the next begins."""
    # A column's name is the user's text, and a dollar sign would start a formula.
    axes = new_axes(name.replace("_", " ").replace("$", r"\$"), counted)
    # A few very long texts would squeeze all the others into one bar.
    top = 1.0 if scores.max() <= 1 else float(np.ceil(scores.quantile(0.99)))
    bottom = float(np.floor(scores.quantile(0.01)))
    bottom = 0.0 if 0 <= bottom <= max(top / 2, 1) else min(bottom, top - 1)
    whole = 1 < top - bottom <= 40 and (scores % 1 == 0).all()
    bins = np.arange(bottom - 0.5, top + 1) if whole else np.linspace(bottom, top, 41)
    axes.hist(scores.clip(bottom, top), bins=bins.tolist(), color=BLUE)
    for number, cut in enumerate(cuts):
        label = cuts_name if number == 0 else None
        axes.axvline(cut, color=GREY, linestyle="--", linewidth=1, label=label)
    return image(svg(axes))


def development_curve(rounds: pd.DataFrame) -> str:
    """Each line starts at the weights that its round started from, so a rollback is a dead end."""
    axes = new_axes("examples seen", "development ROUGE-1")
    start: tuple[float, float] | None = None
    for seen, score, back in rounds[["seen", "dev_rouge1", "rolled_back"]].to_numpy():
        if start is not None:
            style: dict[str, Any] = {"color": RED, "linestyle": ":"} if back else {"color": BLUE}
            axes.plot([start[0], seen], [start[1], score], **style)
            if back:
                axes.plot([start[0], seen], [start[1]] * 2, color=BLUE, alpha=0.35)
        start = (seen, start[1] if back and start else score)
    for back, label, marker, colour in ((0, "kept", "o", BLUE), (1, "rolled back", "X", RED)):
        marked = rounds[rounds["rolled_back"] == back]
        if len(marked):
            axes.scatter(
                marked["seen"],
                marked["dev_rouge1"],
                s=50,
                c=colour,
                marker=marker,
                label=label,
                zorder=3,
            )
    _mark_stages(axes, rounds)
    return image(svg(axes))


def loss_curve(rounds: pd.DataFrame) -> str:
    axes = new_axes("examples seen", "training loss")
    start = 0
    for seen, losses, back in rounds[["seen", "losses", "rolled_back"]].to_numpy():
        smooth = pd.Series(losses).rolling(len(losses) // 8 + 1, min_periods=1, center=True).mean()
        steps = np.linspace(start, seen, len(losses) + 1)[1:]
        axes.plot(steps, smooth, color=RED if back else BLUE, marker=".", markersize=2)
        start = seen
    _mark_stages(axes, rounds)
    return image(svg(axes))


def _mark_stages(axes: Axes, rounds: pd.DataFrame) -> None:
    ends = rounds.groupby("stage")["seen"].max()
    starts = ends.shift(fill_value=0)
    for start, end in list(zip(starts, ends, strict=True))[::2]:
        axes.axvspan(start, end, color=GREY, alpha=0.1, linewidth=0)
    top = axes.secondary_xaxis("top")
    top.set_xticks((starts + ends) / 2, [str(stage) for stage in ends.index])
    top.set_xlabel("stage")
    top.tick_params(length=0)
    top.spines["top"].set_visible(False)
    axes.set_xlim(0, ends.max() * 1.03)


def new_axes(x: str, y: str) -> Axes:
    axes = Figure(figsize=(5.6, 3.2), layout="constrained").subplots()
    axes.set(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def svg(axes: Axes) -> str:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(frameon=False)
    figure, buffer = axes.get_figure(root=True), io.BytesIO()
    assert figure is not None
    figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
    return buffer.getvalue().decode()


def image(text: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(text.encode()).decode()

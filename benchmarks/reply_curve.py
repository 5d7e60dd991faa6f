"""What replies teach, by the number of pairs: IQE and our summariser, each beside its control.

IQE's control is trained on shuffled replies, and ours is the same method with no replies. It
follows a quotes run of each environment, and shares its cells with summarizers.py. The output
holds figures only, none of the corpus's text.
"""

import argparse
from pathlib import Path
from typing import Any

import pandas as pd
from finished_run import Run, finished_run
from matplotlib.figure import Figure
from summary_cells import SHUFFLED, run_cell, seeds_of
from summary_figures import CASE, Cell, as_json, by_seed, cell_rows, gap, level, machines

from implicit_summ.corpus.tables import of_split
from implicit_summ.report.figures import BLUE, RED

# Each curve has all of the pairs, and a sixteenth and a quarter of them.
FRACTIONS = (16, 4)
CONTROLS = {"replies": "without_replies", "iqe": SHUFFLED}
# The last figure moves a curve sideways, so that its bars do not hide the other's.
DRAWN = {
    "replies": ("Ours", "Ours without replies", BLUE, 0.95),
    "iqe": ("IQE", "IQE on shuffled replies", RED, 1.05),
}


def curves(run: Run, seeds: int) -> tuple[list[dict[str, Any]], list[Cell]]:
    total, rows, used = len(of_split(run.inputs, "train")), [], []

    def trained(model: str, pairs: int) -> pd.DataFrame:
        fewer = f":{pairs}" if pairs < total else ""
        cells = [run_cell(run, f"{model}:{seed}{fewer}") for seed in seeds_of(model, seeds)]
        used.extend(cells)
        return cell_rows(cells)

    shuffled = trained(SHUFFLED, total)
    for model, control in CONTROLS.items():
        if not seeds_of(model, seeds):
            continue
        for pairs in (*(total // part for part in FRACTIONS), total):
            for names, scores in pd.concat([trained(model, pairs), shuffled]).groupby(CASE):
                ours, theirs = by_seed(scores, model), by_seed(scores, control)
                rows.append(
                    dict(zip(CASE, names, strict=True))
                    | {"model": model, "pairs": pairs, **level(ours)}
                    | {"control": round(theirs.mean(), 4), "gain": gap(ours, theirs)}
                )
    return rows, used


def plot(rows: pd.DataFrame, file: Path) -> None:
    """The bars are the interval of the gain, so one that misses its dashed line is a gain."""
    shown = rows[(rows["length"] == "50 words") | (rows["set"] == "quotes")].groupby("set")
    figure = Figure(figsize=(2.6 * len(shown), 3.2), layout="constrained")
    panels = sorted(shown, key=lambda panel: panel[0] == "quotes")
    for axes, (name, of_set) in zip(figure.subplots(1, len(shown)).flat, panels, strict=True):
        for model, line in of_set.groupby("model"):
            label, control, colour, aside = DRAWN[model]
            gain = pd.DataFrame(list(line["gain"]))
            bars = [gain["mean"] - gain["low"], gain["high"] - gain["mean"]]
            pairs = aside * line["pairs"]
            axes.errorbar(pairs, line["mean"], bars, color=colour, fmt="o-", capsize=3, label=label)
            axes.axhline(line["control"].iloc[-1], color=colour, linestyle="--", label=control)
        quotes, ticks = name == "quotes", sorted(set(of_set["pairs"]))
        axes.set(xscale="log", xlabel="reply pairs")
        axes.set_title("Quoted sentences" if quotes else name.upper())
        axes.set_ylabel("precision at 3" if quotes else "ROUGE-1 at 50 words")
        axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
    handles = max(
        (axes.get_legend_handles_labels() for axes in figure.axes), key=lambda found: len(found[0])
    )
    figure.legend(*handles, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "runs",
        nargs="+",
        metavar="ENVIRONMENT:SEEDS",
        help="such as enron:5; with 0 seeds, IQE is left out",
    )
    parser.add_argument("--plot", type=Path, help="a PNG file to draw the curves into")
    arguments = parser.parse_args()
    rows, cells = [], []
    for environment, seeds in (each.split(":") for each in arguments.runs):
        found, used = curves(finished_run(environment, {"preset": "thesis"}), int(seeds))
        rows, cells = rows + found, cells + used
    if arguments.plot:
        plot(pd.DataFrame(rows), arguments.plot)
    print(as_json({"curves": rows, "ran_on": machines(cells)}))


if __name__ == "__main__":
    main()

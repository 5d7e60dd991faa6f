"""Every summariser on a corpus's test sets, with several seeds of IQE and of its ablations.

It follows a quotes run of the same environment, and goes on after an interruption. The output
holds figures only, none of the corpus's text.
"""

import argparse
from typing import Any

from finished_run import finished_run
from joblib import Parallel, delayed
from omegaconf import OmegaConf
from summary_cells import ABLATIONS, run_cell, seeds_of
from summary_figures import CASE, Cell, as_json, by_seed, cell_rows, gap, level, machines

COMPARED = ("replies", "coverage", "coverage_no_title", "iqe")


def figures(cells: list[Cell]) -> dict[str, list[dict[str, Any]]]:
    results, differences = [], []
    for names, scores in cell_rows(cells).groupby(CASE, sort=False):
        case = dict(zip(CASE, names, strict=True))
        seeds = {system: by_seed(scores, system) for system in scores["system"].unique()}
        others = scores.groupby("system")[["rouge2", "rougeL", "words"]].mean().round(4)
        for system, found in seeds.items():
            each = {"by_seed": found.mean(1).round(4).tolist(), "texts": found.shape[1]}
            row = case | {"system": system}
            results.append(row | level(found) | each | others.loc[system].dropna().to_dict())
            differences += [
                row | {"against": other} | gap(found, seeds[other])
                for other in seeds
                if system in COMPARED and other != system
            ]
    return {
        "results": results,
        "differences": differences,
        "reply_f1": [
            {"cell": cell["cell"], "pairs": cell["training"]["pairs"], **cell["training"]["test"]}
            for cell in cells
            if cell["training"]
        ],
        "ran_on": machines(cells),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", help="one with summarizer.references, such as enron")
    parser.add_argument("--ablations", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--param", action="append", default=[], help="KEY=VALUE; repeatable")
    parser.add_argument("--jobs", type=int, default=1, help="cells to run at once")
    arguments = parser.parse_args()
    models = ["baselines", "replies", "iqe", *(ABLATIONS if arguments.ablations else ())]
    names = [f"{model}:{seed}" for model in models for seed in seeds_of(model, arguments.seeds)]
    changes = OmegaConf.to_container(OmegaConf.from_dotlist(arguments.param))
    run = finished_run(arguments.environment, changes)
    cells = Parallel(arguments.jobs)(delayed(run_cell)(run, cell) for cell in names)
    print(as_json(figures(cells)))


if __name__ == "__main__":
    main()

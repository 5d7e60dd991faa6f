"""Finished curriculum runs of one corpus side by side, each paired with those before it.

The output holds figures only, none of the corpus's text.
"""

import argparse
import json
from pathlib import Path

import pandas as pd

from implicit_summ.evaluation.results import difference_table, example_scores, result_table
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.store.files import read_json
from implicit_summ.store.model_folder import read_manifest


def saved(data: Path, corpus: str, name: str, version: str) -> Path:
    return next(data.glob(f"*/{corpus}/{name}/{version}/{name}"))


def records(table: pd.DataFrame) -> list[dict[str, object]]:
    return table.round(4).to_dict("records")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="the runs' `name` parameter")
    parser.add_argument("arms", nargs="+", metavar="LABEL=VERSION", help="a catalog version each")
    parser.add_argument("--data", type=Path, default=Path("data"))
    arguments = parser.parse_args()
    outputs, arms = {}, {}
    for label, version in (arm.split("=") for arm in arguments.arms):
        place = (arguments.data, arguments.corpus)
        examples = pd.read_parquet(saved(*place, "example_scores.parquet", version))
        pairs = pd.read_parquet(saved(*place, "title_pairs.parquet", version))
        for system, rows in examples.groupby("system", sort=False):
            outputs[label if system == "titler" else system] = rows.set_index("id")["output"]
        rounds = pd.read_parquet(saved(*place, "training_rounds.parquet", version))
        arms[label] = {
            "training": read_manifest(saved(*place, "titler", version), "titler")["training"],
            "rounds": records(rounds.drop(columns="losses")),
            "estimator": read_json(saved(*place, "estimator_figures.json", version)),
        }
    test = pairs[pairs["id"].isin(examples["id"])]
    outputs = {system: list(titles.loc[test["id"]]) for system, titles in outputs.items()}
    results, differences = [], []
    for rouge in (Rouge(stemming=True), Rouge(stemming=False)):
        scores = example_scores(test, outputs, rouge)
        results += records(result_table(scores, rouge, "test"))
        for number, label in list(enumerate(arms))[1:]:
            earlier = scores[scores["system"].isin(list(arms)[: number + 1])]
            differences += records(difference_table(earlier, label, rouge, "test"))
    print(json.dumps({"arms": arms, "results": results, "differences": differences}, indent=1))


if __name__ == "__main__":
    main()

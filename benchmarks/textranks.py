"""Our TextRank beside the one on stems with no stop words, on ECS and EPS.

Nothing is trained or chosen. The output holds figures only, none of the corpus's text.
"""

import argparse
import json
from pathlib import Path

from summarizers import records

import implicit_summ
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.research.ran_on import ran_on
from implicit_summ.summaries.extractive.comparison import (
    choose_settings,
    summary_scores,
    summary_tables,
)
from implicit_summ.summaries.extractive.evaluation_sets import EvaluationSet, reference_documents
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.methods import METHODS

SETS = {"ecs": "CorporateSingleXML", "eps": "PersonalSingleXML"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default="data/01_raw/enron-summaries")
    folder, rouge = parser.parse_args().folder, Rouge(stemming=False)
    test_sets = [
        EvaluationSet(
            name, reference_documents(name, list(implicit_summ.read(folder / part)), 0), [], ""
        )
        for name, part in SETS.items()
    ]
    methods = {name: {"": METHODS[name]} for name in ("textrank", "textrank_stemmed")}
    choices = choose_settings(methods, test_sets, [Length(3), Length(words=50)], rouge)
    results, differences = summary_tables(summary_scores(choices, rouge), ["textrank"], rouge)
    shown = ["set", "length", "system", "metric", "mean", "low", "high"]
    result = {
        "ran_on": ran_on(),
        "signatures": sorted(set(results["signature"])),
        "results": records(results[shown]),
        "differences": records(differences.query("metric == 'rouge1'")[[*shown, "against"]]),
    }
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    main()

"""The latest titlers of one or two names on the same test messages, paired with each other.

The output holds figures only, none of the corpus's text.
"""

import argparse
import json

import pandas as pd
from arms import records
from recipe import DATA, ROUGE, latest

from implicit_summ.evaluation.results import difference_table, result_table
from implicit_summ.research.ran_on import ran_on
from implicit_summ.store.model_folder import read_manifest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", help="the runs' `name` parameters")
    names = parser.parse_args().names
    scores = pd.concat(
        latest(name, "example_scores").query("system == 'titler'").assign(system=name)
        for name in names
    )
    result = {
        "ran_on": ran_on("auto"),
        "training": {
            n: read_manifest(DATA / "06_models" / n / "latest", "titler")["training"] for n in names
        },
        "rounds": {n: records(latest(n, "training_rounds").drop(columns="losses")) for n in names},
        "results": records(result_table(scores, ROUGE, "test")),
        "differences": records(difference_table(scores, names[-1], ROUGE, "test")),
    }
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    main()

"""The figures of the latest style run of a name, with none of the corpus's text or authors."""

import argparse
import json
from pathlib import Path

import pandas as pd

from implicit_summ.research.ran_on import ran_on


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    name, figures = parser.parse_args().name, {}
    for table in ("variation", "results", "controls"):
        rows = pd.read_parquet(max(Path("data").glob(f"*/{name}/style_{table}.parquet/*/*")))
        figures[table] = json.loads(rows.round(4).to_json(orient="records"))
    print(json.dumps(figures | {"ran_on": ran_on("auto")}, indent=1))


if __name__ == "__main__":
    main()

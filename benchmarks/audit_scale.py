"""Time and memory of `implicit-summ audit` on a CSV file and on one ten times as long.

The rows are a corpus's messages. Where it has too few, they come again with their words in
another order, so that no body is a copy.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import implicit_summ
from implicit_summ.text.subjects import without_marks


def write_rows(path: Path, pairs: list[tuple[str, str]], count: int) -> None:
    rng = random.Random(0)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "title", "text", "team"])
        for number, (title, text) in enumerate(islice(cycle(pairs), count)):
            if number >= len(pairs):
                text = " ".join(rng.sample(text.split(), len(text.split())))
            writer.writerow([number, title, text, f"team {number % 7}"])


def measure(table: Path) -> dict[str, float]:
    command = [Path(sys.executable).with_name("implicit-summ"), "audit", table, "--keep", "80%"]
    command += ["--out", table.with_name("kept.csv"), "--report", table.with_suffix(".html")]
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=sys.stderr).pid, 0)
    if status:
        raise SystemExit("The audit failed.")
    return {
        "file_mb": round(table.stat().st_size / 1e6),
        "seconds": round(time.perf_counter() - started, 1),
        "processor_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "peak_gb": round(usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--rows", type=int, default=200_000)
    arguments = parser.parse_args()
    messages = implicit_summ.read(arguments.paths)
    pairs = [
        (without_marks(each.title), each.text) for each in messages if each.title and each.text
    ]
    random.Random(0).shuffle(pairs)
    sizes, runs = (arguments.rows // 10, arguments.rows), {}
    with tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            write_rows(Path(folder, "rows.csv"), pairs, size)
            runs[size] = measure(Path(folder, "rows.csv"))
    ratio = round(runs[sizes[1]]["seconds"] / runs[sizes[0]]["seconds"], 1)
    print(json.dumps({"distinct_messages": len(pairs), "rows": runs, "ratio": ratio}, indent=1))


if __name__ == "__main__":
    main()

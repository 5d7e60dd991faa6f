"""The processor time and memory of `implicit-summ read`, beside another version's.

    python benchmarks/reading_speed.py data/01_raw/enron --program OLD/implicit-summ

The two take turns, and each one's quickest round counts, so that other load changes little.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path


def measure(program: str, paths: list[str]) -> tuple[float, int, int]:
    """Seconds of processor time, the peak of memory in megabytes, and the messages read."""
    with subprocess.Popen([program, "read", *paths], stdout=subprocess.PIPE) as process:
        messages = sum(1 for _ in process.stdout or ())
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{program} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, messages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--program", required=True, help="the other version's implicit-summ")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    programs = [options.program, str(Path(sys.executable).with_name("implicit-summ"))]
    rounds = [[measure(each, options.paths) for each in programs] for _ in range(options.rounds)]
    other, this = map(min, zip(*rounds, strict=True))
    for name, (seconds, megabytes, messages) in (("other", other), ("this", this)):
        print(f"{name:5} {seconds:6.1f} s {megabytes:5} MB {messages:9,} messages")
    print(f"ratio {this[0] / other[0]:6.2f}")


if __name__ == "__main__":
    main()

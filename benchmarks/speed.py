"""Every speed figure, beside a peer's: at the usual size, and at ten times that.

Each side is a process of its own on one thread, and its time is processor time, so that other load
on the machine changes little. Rows are a corpus's titled messages. Where it has too few, they come
again with their words in another order, so that no body is a copy.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from email.message import EmailMessage
from itertools import cycle, islice
from mailbox import mbox
from pathlib import Path
from typing import Any

import implicit_summ
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.subjects import without_marks

HERE = Path(__file__).parent
OURS = [Path(sys.executable).with_name("implicit-summ")]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
POSTS_TO_AN_AUTHOR = 20
Row = tuple[int, str, str, str]


def side(name: str, *more: str) -> list[Any]:
    return [sys.executable, HERE / "sides.py", name, *more]


@dataclass(frozen=True)
class Case:
    """The input file is each command's last argument."""

    unit: str
    usual: int
    ours: list[Any]
    peer_name: str = ""
    peer: list[Any] | None = None
    file: str = "rows.csv"


def cases(titler: str) -> dict[str, Case]:
    audit = [*OURS, "audit", "--keep=80%", "--out=kept.csv", "--report=audit.html"]
    lexrank = [*OURS, "summarize", "--method=lexrank"]
    return {
        "help": Case("", 0, [*OURS, "--help"], "kedro --help", [OURS[0].with_name("kedro"), "-h"]),
        "read": Case("mails", 2000, [*OURS, "read"], "mailbox", side("mailbox"), "mails.mbox"),
        "lexrank": Case("posts", 800, lexrank, "sumy", side("sumy")),
        "summarize": Case("posts", 800, [*OURS, "summarize"], "sumy", side("sumy")),
        "audit": Case("rows", 20_000, audit, "tf-idf cosine", side("tf_idf")),
        "style": Case("pairs", 10_000, side("style")),
        "train": Case("examples", 40, side("train"), "Seq2SeqTrainer", side("train_peer")),
        "title": Case("titles", 40, side("title", titler), "generate", side("title_peer", titler)),
        "serve": Case("requests", 100, side("serve", titler), "Python", side("one_by_one", titler)),
    }


def rows_of(pairs: list[tuple[str, str]], count: int) -> list[Row]:
    rng, rows = random.Random(0), []
    for number, (title, text) in enumerate(islice(cycle(pairs), count)):
        if number >= len(pairs):
            text = " ".join(rng.sample(text.split(), len(text.split())))
        author = rng.randrange(count // POSTS_TO_AN_AUTHOR + 1)
        rows.append((number, title, text, f"writer{author}@example.org"))
    return rows


def write_table(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "title", "text", "author"), *rows])


def write_mailbox(path: Path, rows: list[Row]) -> None:
    box = mbox(path)
    for number, title, text, author in rows:
        mail = EmailMessage()
        mail["Message-ID"], mail["From"], mail["Subject"] = f"<{number}@example.org>", author, title
        mail.set_content(text)
        box.add(mail)
    box.close()


WRITERS: dict[str, Callable[[Path, list[Row]], None]] = {
    ".csv": write_table,
    ".mbox": write_mailbox,
}


def measure(command: list[Any], folder: Path) -> dict[str, Any]:
    """A side may leave figures of its own, such as its time without loading the model."""
    said, log = folder / "figures.json", folder / "log"
    said.unlink(missing_ok=True)
    with log.open("w") as errors:
        options = {"cwd": folder, "env": os.environ | ONE_THREAD, "stderr": errors}
        # A process starts with its parent's peak, so a small one stands between.
        done = subprocess.run(side("measured", *command), stdout=subprocess.PIPE, **options)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{log.read_text()[-2000:]}")
    return json.loads(done.stdout) | (json.loads(said.read_text()) if said.exists() else {})


def compare(name: str, case: Case, size: int, pairs: list[tuple[str, str]]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, given = Path(scratch), [case.file] if size else []
        WRITERS[Path(case.file).suffix](folder / case.file, rows_of(pairs, size))
        ours = measure([*case.ours, *given], folder)
        peer = case.peer and measure([*case.peer, *given], folder)
    line = f"{name:<10}{f'{size:,} {case.unit}' if size else '':>16}{told(ours)}"
    if peer:
        ratio = peer["seconds"] / ours["seconds"]
        line += f"{ratio:8.2f} times as fast as {case.peer_name:<15}{told(peer)}"
    print(line, *(f"\n{'':26}{ran['note']}" for ran in (ours, peer) if ran and "note" in ran))
    return {"case": name, "size": size, "ours": ours, "peer": peer, "peer_name": case.peer_name}


def told(figures: dict[str, Any]) -> str:
    return f"{figures['seconds']:9.2f} s{figures['peak_gb']:6.2f} GB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=[HERE.parent / "data/01_raw/sample.mbox"])
    parser.add_argument("--only", nargs="+", choices=cases(""), default=list(cases("")))
    parser.add_argument("--times", nargs="+", type=float, default=[1, 10], help="of the usual size")
    parser.add_argument("--titler", type=Path, default=HERE.parent / "data/06_models/sample/latest")
    parser.add_argument("--json", type=Path, help="a file that also gets the figures")
    arguments = parser.parse_args()
    titled = (each for each in implicit_summ.read(arguments.paths) if each.title and each.text)
    pairs = [(one_line(without_marks(each.title)), each.text) for each in titled]
    random.Random(0).shuffle(pairs)
    sys.stdout.reconfigure(line_buffering=True)
    results = []
    for name in arguments.only:
        if name in ("title", "serve") and not arguments.titler.exists():
            print(f"{name}: not measured. Give --titler DIR, or do `make run` first.")
            continue
        case = cases(str(arguments.titler.resolve()))[name]
        for size in dict.fromkeys(round(case.usual * times) for times in arguments.times):
            results.append(compare(name, case, size, pairs))
            if arguments.json:
                content = {"distinct_messages": len(pairs), "results": results}
                arguments.json.write_text(json.dumps(content, indent=1) + "\n")


if __name__ == "__main__":
    main()

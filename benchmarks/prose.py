"""Measure how much code, log and markup reaches summaries, and how tickets' markup is read.

    python benchmarks/prose.py summaries TITANIUM.jsonl R_DEVEL [--program PATH] [--keep DIR]
    python benchmarks/prose.py markup TITANIUM.jsonl

`--program` is another version's implicit-summ. Tickets are halved by their key and the list's
months by their order; `--development` takes the halves that the rules were written on.

The check shares no rule with the product. It holds a summary against the blocks that the ticket's
writers themselves marked as code, and looks for a few signs that no sentence has.
"""

import argparse
import html
import json
import random
import re
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

TICKETS, WORDS, RUN = 1500, 80, 5

MARKED_AS_CODE = re.compile(r"\{(code|noformat)[^}]*\}.*?\{\1\}|<pre>.*?</pre>", re.DOTALL)
SIGNS = {
    "markup": r"\{(?:code|noformat|quote|color|panel|html)|\{\{|\[~|\|https?:|\bh[1-6]\.|```"
    r"|!\S+\.(?:png|jpg|gif)|</(?:p|div|li|a)>|&(?:gt|lt|nbsp|amp);|\|\|\w+\|\|",
    "log": r"\[(?:INFO|DEBUG|WARN|ERROR|TRACE)\]|\d\d:\d\d:\d\d\.\d|\b[DEIVW]/\w+ ?\(|\.java:\d"
    r"|\.js:\d+:\d|\[\d+\] [\"\d]|\[\d*,\d*\]|0x[0-9a-f]{8}|x86_64-\w+-|LC_[A-Z]+=|@@ -|==\d+==",
    "code": r"\bvar \w+ ?=|\w ?<- ?[\w.]+\(|function ?\([^)]*\) ?\{|\}\);|\) ?\{ |\); \S+\("
    r"|(?:^| )> [\w.]+\(|<\w+ [\w:]+=\"|\w+ ?: ?['\"][^'\"]*['\"],",
}

Row = dict[str, Any]


def tickets_of(path: Path) -> dict[str, list[Row]]:
    tickets = defaultdict(list)
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            tickets[row["id"].split(".")[0]].append(row)
    return tickets


def runs_of(text: str) -> set[tuple[str, ...]]:
    words = html.unescape(text).split()
    return {tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1)}


def faults_of(summary: str, bodies: Iterable[str]) -> list[str]:
    faults = [name for name, signs in SIGNS.items() if re.search(signs, summary)]
    code, prose = set(), set()
    for body in bodies:
        code |= runs_of(" ".join(block[0] for block in MARKED_AS_CODE.finditer(body)))
        prose |= runs_of(MARKED_AS_CODE.sub(" ", body))
    return faults + ["from a code block"] * bool(runs_of(summary) & (code - prose))


def summaries_of(program: str, paths: list[Path]) -> list[Row]:
    command = [program, "summarize", *map(str, paths), "--thread", "--words", str(WORDS), "--json"]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return [json.loads(line) for line in lines.split("\n") if line]


def report(name: str, rows: list[Row], bodies: dict[str, list[str]], keep: Path | None) -> None:
    judged = [
        {"id": row["id"], "summary": row["summary"]}
        | {"faults": faults_of(row["summary"], bodies.get(row["id"], []))}
        for row in rows
    ]
    faulty = sum(bool(row["faults"]) for row in judged)
    kinds = dict(Counter(fault for row in judged for fault in row["faults"]))
    empty = sum(not row["summary"] for row in judged)
    print(f"{name}: {faulty} of {len(rows)} ({faulty / len(rows):.1%}), {kinds}; {empty} empty")
    if keep:
        lines = "".join(json.dumps(row) + "\n" for row in judged)
        (keep / f"{name}.jsonl").write_text(lines, encoding="utf-8")


def measure_summaries(options: argparse.Namespace) -> None:
    tickets = tickets_of(options.tickets)
    half = [key for key in tickets if zlib.crc32(key.encode()) % 2 == options.development]
    keys = random.Random(0).sample(half, TICKETS)
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "tickets.jsonl")
        lines = (json.dumps(row) + "\n" for key in keys for row in tickets[key])
        sample.write_text("".join(lines), encoding="utf-8")
        rows = summaries_of(options.program, [sample])
    bodies = {key: [row["text"] or "" for row in tickets[key]] for key in keys}
    report("titanium", rows, bodies, options.keep)
    months = sorted(options.r_devel.glob("*.txt"))[not options.development :: 2]
    report("r-devel", summaries_of(options.program, months), {}, options.keep)


def measure_markup(options: argparse.Namespace) -> None:
    """Jira's only HTML stands in {html}, so any other body that is read as HTML is misread."""
    from implicit_summ.text.html import html_to_text, looks_like_html
    from implicit_summ.text.markup import markup_of, to_text
    from implicit_summ.text.prose import code_spans, prose_spans

    bodies = [row["text"] or "" for rows in tickets_of(options.tickets).values() for row in rows]
    start = time.process_time()
    texts = [to_text(body) for body in bodies]
    print(f"to_text: {time.process_time() - start:.1f} s for {len(bodies)} bodies")
    for find in (code_spans, prose_spans):
        start = time.process_time()
        found = sum(bool(find(text)) for text in texts)
        print(f"{find.__name__}: {time.process_time() - start:.1f} s, in {found} bodies")
    tagged = [body for body in bodies if "{html}" not in body and "<" in body]
    readings = {
        "any tag makes HTML": [(b, html_to_text(b)) for b in tagged if looks_like_html(b)],
        "to_text": [(b, to_text(b)) for b in tagged if markup_of(b) in ("html", "markdown")],
    }
    for name, pairs in readings.items():
        lost = sum(_tags(text) < _tags(body) for body, text in pairs)
        halved = sum(2 * len(text.split()) < len(body.split()) for body, text in pairs)
        print(f"{name}: {lost} bodies lose a tag that was typed, {halved} lose half their words")


def _tags(text: str) -> int:
    return len(re.findall(r"<[A-Za-z]", text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    summaries, markup = commands.add_parser("summaries"), commands.add_parser("markup")
    for command, measure in ((summaries, measure_summaries), (markup, measure_markup)):
        command.add_argument("tickets", type=Path)
        command.set_defaults(measure=measure)
    summaries.add_argument("r_devel", type=Path)
    summaries.add_argument(
        "--program", default=str(Path(sys.executable).with_name("implicit-summ"))
    )
    summaries.add_argument("--development", action="store_true")
    summaries.add_argument("--keep", type=Path, help="a folder for the summaries, to read them")
    options = parser.parse_args()
    options.measure(options)


if __name__ == "__main__":
    main()

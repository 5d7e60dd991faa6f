"""How many true sentences the check keeps, and how many with a planted fault it drops.

python benchmarks/sentence_check.py THREADS/convosumm/dev.jsonl THREADS/tweetsumm/dev.jsonl

It compares the check as it is ("both") with one by words alone, and with one by the entailment
model alone. All three have the rules for names, numbers and outcomes. The figures go to
results/sentence_check.json.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click

from implicit_summ.summaries.written.check import findings, support
from implicit_summ.summaries.written.check.checker import Checker
from implicit_summ.summaries.written.check.models import Pretrained
from implicit_summ.summaries.written.check.verdict import saved_scales

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "scripts"))

from planted import TRUE, Thread, plain_threads, threads_of  # noqa: E402

Counts = dict[str, list[bool]]


class Remembering(Pretrained):
    """So that the three checks pay for each pair once."""

    def __init__(self) -> None:
        super().__init__("cpu")
        self.known: dict[tuple[str, str], tuple[float, float]] = {}

    def judged(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, float]]:
        new = [pair for pair in pairs if pair not in self.known]
        self.known |= zip(new, super().judged(new), strict=True)
        return [self.known[pair] for pair in pairs]


@contextmanager
def using(kind: str) -> Iterator[None]:
    def weigh(claim: Any, found: Any, evidence: Any, models: Any) -> None:
        support.weigh(claim, found, evidence, None if kind == "words" else models)

    scales = saved_scales() | {"both": saved_scales()[kind]}
    judge = (lambda *_: None) if kind == "words" else findings.Findings.judge
    with (
        patch.multiple(findings, saved_scales=lambda: scales, weigh=weigh),
        patch.object(findings.Findings, "judge", judge),
    ):
        yield


def on_summaries(checker: Checker, threads: Sequence[Thread]) -> tuple[Counts, float]:
    """Also the processor seconds that a thread's true summary took."""
    right, seconds = defaultdict(list), 0.0
    for thread in threads:
        start = time.process_time()
        true = checker.checked(thread.brief, " ".join(thread.summary))
        seconds += time.process_time() - start
        for each in true:
            right[TRUE].append(each.dropped is None)
            # People misspell names, and the corpora have replaced the addresses in their mails.
            if not (each.dropped or "").startswith("the thread lacks"):
                right["kept, with no name or number that the thread lacks"].append(not each.dropped)
        for kind, sentence, _ in thread.cases:
            right[kind].append(
                any(each.dropped for each in checker.checked(thread.brief, sentence))
            )
    return right, seconds / len(threads)


def on_plain(checker: Checker) -> dict[str, Counts]:
    right = defaultdict(lambda: defaultdict(list))
    for language, brief, cases in plain_threads(Path(__file__).with_name("plain_sentences.yml")):
        for kind, sentence in cases:
            kept = checker.checked(brief, sentence)[0].dropped is None
            right[f"plain {language}"][kind].append(kept == (kind == TRUE))
    return right


def shares(right: Counts) -> dict[str, str]:
    return {kind: f"{sum(all_) / len(all_):.2f} of {len(all_)}" for kind, all_ in right.items()}


@click.command()
@click.argument("tables", nargs=-1, type=Path)
def main(tables: Sequence[Path]) -> None:
    """True sentences count if they are kept, and all other kinds if they are dropped."""
    models, results = Remembering(), defaultdict(dict)
    corpora = {f"{path.parent.name} {path.stem}": threads_of(path) for path in tables}
    for kind in ("both", "words", "entailment"):
        with using(kind):
            # These go first, so that loading the models is not timed.
            for name, right in on_plain(Checker(models=models)).items():
                if kind == "both" or name == "plain en":
                    results[name][kind] = shares(right)
            for name, threads in corpora.items():
                right, seconds = on_summaries(Checker(models=models), threads)
                timed = {} if kind == "entailment" else {"seconds a thread": round(seconds, 2)}
                results[name][kind] = shares(right) | timed
    text = json.dumps(results, indent=1, sort_keys=True)
    (ROOT / "results" / "sentence_check.json").write_text(f"{text}\n", encoding="utf-8")
    click.echo(text)


if __name__ == "__main__":
    main()

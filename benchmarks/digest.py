"""The digest's figures, on the corpora that docs/digest.md names.

python benchmarks/digest.py summaries THREADS/convosumm/test.jsonl --words 70
python benchmarks/digest.py requests THREADS/parakweet/test.jsonl
python benchmarks/digest.py outcomes titanium.jsonl
python benchmarks/digest.py quotes r-devel
"""

import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import numpy as np

import implicit_summ
from implicit_summ.api.digest import digest
from implicit_summ.corpus.quoted import quoted_places
from implicit_summ.corpus.threads import conversations
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.evaluation.significance import Estimate, compare, estimate
from implicit_summ.summaries.digest import worth
from implicit_summ.summaries.digest.requests import request_model
from implicit_summ.summaries.digest.thread import Setting, cut_to, weighed_turns
from implicit_summ.summaries.digest.turns import Turn
from implicit_summ.summaries.extractive import methods
from implicit_summ.summaries.extractive.document import Document
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.text.prose import prose_text

sys.path.append(str(Path(__file__).parents[1] / "scripts"))

RESOLUTIONS = ("Fixed", "Invalid", "Duplicate", "Cannot Reproduce", "Won't Fix", "Needs more info")
TICKETS_OF_EACH, FEWEST_MESSAGES = 250, 4


def rows(path: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def show(name: str, found: Estimate) -> None:
    click.echo(f"{name}: {found.mean:.3f} [{found.low:.3f}, {found.high:.3f}]")


def weights_without_replies(training: Sequence[Path]) -> AbstractContextManager[Any]:
    from fit_worth import fitted

    weights = fitted(training, without=worth.FROM_REPLIES)
    return patch.object(worth, "saved_weights", lambda: weights)


training_option = click.option(
    "--without-replies",
    "training",
    multiple=True,
    type=Path,
    help="Training threads, on which to fit the same model without what replies tell.",
)


@click.group()
def main() -> None:
    """Measure the digest."""


@main.command()
@click.argument("path", type=Path)
@click.option("--words", type=int, required=True)
@click.option("--writer", help="A trained writer or a language model, to set beside the digest.")
@click.option("--keep", type=Path, help="A .jsonl file for the written digest.")
@training_option
def summaries(
    path: Path, words: int, writer: str | None, keep: Path | None, training: Sequence[Path]
) -> None:
    """ROUGE-1 with stemming, against the mean of the written summaries."""
    written = {row["id"]: row["summaries"] for row in rows(path.with_suffix(".summaries.jsonl"))}
    messages, rouge = list(implicit_summ.read(path)), Rouge()

    def scores(outputs: dict[str, str]) -> list[float]:
        return [rouge.rouge1(outputs[key], texts) for key, texts in written.items()]

    def digested() -> list[float]:
        return scores({thread.id: thread.summary for thread in digest(messages, words=words)})

    threads = {each[0].id: " ".join(m.text for m in each) for each in conversations(messages)}
    ours, lead = digested(), scores({key: cut_to(text, words) for key, text in threads.items()})
    show("digest", estimate(ours))
    show("lead", estimate(lead))
    show("digest less lead", compare(ours, lead))
    if writer:
        started = time.monotonic()
        made = digest(messages, words=words, writer=writer)
        speed = len(made) / (time.monotonic() - started)
        by_writer = scores({thread.id: thread.summary for thread in made})
        show("writer", estimate(by_writer))
        show("writer less digest", compare(by_writer, ours))
        told = [thread.writing for thread in made if thread.writing]
        click.echo(
            f"{sum(len(each.sentences) for each in told)} sentences kept and "
            f"{sum(each.dropped for each in told)} dropped; "
            f"{sum(not each.sentences for each in told)} threads with none; "
            f"{speed:.2f} threads a second, with the loading of the models"
        )
        if keep:
            implicit_summ.write_digest(made, keep)
    if training:
        with weights_without_replies(training):
            show("what the replies add", compare(ours, digested()))


@main.command()
@click.argument("path", type=Path)
def requests(path: Path) -> None:
    """F1 of the model alone, and of the digest given each sentence as a message."""
    from sklearn.metrics import precision_recall_fscore_support

    sentences = rows(path)
    messages = [implicit_summ.Message(str(n), row["text"]) for n, row in enumerate(sentences)]
    asking = {int(t.id) for t in digest(messages) if any(p.kind == "request" for p in t.points)}
    for name, found in {
        "model": [request_model().chance(row["text"]) >= 0.5 for row in sentences],
        "digest": [number in asking for number in range(len(sentences))],
    }.items():
        marked = [row["request"] for row in sentences]
        figures = precision_recall_fscore_support(marked, found, average="binary")
        click.echo("{}: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(name, *figures))


@main.command()
@click.argument("path", type=Path)
@click.option("--development", is_flag=True, help="Other tickets than those that are reported.")
def outcomes(path: Path, development: bool) -> None:
    """How often a ticket's resolution can be told from its 80-word summary."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_predict
    from sklearn.pipeline import make_pipeline

    by_resolution = defaultdict(list)
    for thread in conversations(list(implicit_summ.read(path))):
        if len(thread) >= FEWEST_MESSAGES:
            by_resolution[thread[0].resolution].append(thread)
    tickets, start = [], TICKETS_OF_EACH * development
    for resolution in RESOLUTIONS:
        random.Random(1).shuffle(by_resolution[resolution])
        tickets += by_resolution[resolution][start : start + TICKETS_OF_EACH]
    blind = [replace(each, resolution=None, status=None) for ticket in tickets for each in ticket]
    summary = {thread.id: thread.summary for thread in digest(blind, words=80)}
    texts, truth = zip(*((summary.get(t[0].id, ""), t[0].resolution) for t in tickets), strict=True)
    last = [" ".join(" ".join(prose_text(m.text) for m in t).split()[-80:]) for t in tickets]
    folds = StratifiedKFold(5, shuffle=True, random_state=1)
    for classifier, (vectorizer, inverse_penalty) in {
        "scikit-learn's defaults": (TfidfVectorizer(), 1),
        "with word pairs": (TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), min_df=2), 10),
    }.items():
        model = make_pipeline(vectorizer, LogisticRegression(C=inverse_penalty, max_iter=1000))
        for name, read in (("digest", texts), ("last 80 words", last)):
            right = cross_val_predict(model, read, truth, cv=folds) == np.array(truth)
            show(f"{name}, {classifier}, {len(tickets)} tickets", estimate(right))


@main.command()
@click.argument("path", type=Path)
@training_option
def quotes(path: Path, training: Sequence[Path]) -> None:
    """Precision at 3 for the sentences that replies quote, with the quotes removed."""
    threads = conversations(list(implicit_summ.read(path)))

    def precisions(rank: Callable[[Turn, list[str]], Any]) -> list[float]:
        found = []
        for thread in threads:
            hidden = [replace(each, quoted="", inline_quotes=()) for each in thread]
            for turn in weighed_turns(hidden, Setting()):
                texts = [each.text for each in turn.statements]
                replies = [each for each in thread if each.parent_id == turn.message.id]
                if quoted := {at for each in replies for at in quoted_places(texts, each.quoted)}:
                    best = np.argsort(-np.array(rank(turn, texts)), kind="stable")[:3]
                    found.append(len(quoted.intersection(best.tolist())) / 3)
        return found

    def by_worth(turn: Turn, texts: list[str]) -> list[float]:
        return [each.worth for each in turn.statements]

    ours = precisions(by_worth)
    show(f"digest, on {len(ours)} messages", estimate(ours))
    for name in ("lead", "textrank", "random"):
        method = methods.method(name, "cpu")
        theirs = precisions(lambda _, texts, m=method: m([Document(texts)], Length(3))[0])
        show(name, estimate(theirs))
        show(f"digest less {name}", compare(ours, theirs))
    if training:
        with weights_without_replies(training):
            show("what the replies add", compare(ours, precisions(by_worth)))


if __name__ == "__main__":
    main()

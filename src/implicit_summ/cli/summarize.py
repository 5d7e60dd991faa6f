"""`implicit-summ summarize`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from implicit_summ import api
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import (
    MESSAGES_AT_ONCE,
    cluster_option,
    device_option,
    print_json,
    reads_messages,
)
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.summaries.extractive.inputs import thread_texts
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.text.cleaning import one_line, visible
from implicit_summ.text.language import warn_of_other_language

if TYPE_CHECKING:
    from implicit_summ.output.journal import Journal
    from implicit_summ.summaries.extractive.summarizer import Summary

# Takes `threads` and `titles`.
Summarise = Callable[..., list["Summary"]]

_KEYS = ("id", "summary", "sentences", "text")


@click.command()
@click.option("--model", type=Path, metavar="DIR", help="A saved summariser.")
@click.option(
    "--method",
    metavar="NAME",
    help="One that needs no training: coverage (the default), lead, longest, random, textrank, "
    "lexrank, klsum, pacsum or pacsum_bert.",
)
@click.option("--sentences", type=int, metavar="N", help="This many sentences. Default: 3.")
@click.option("--words", type=int, metavar="N", help="This many words; one sentence may be cut.")
@click.option("--ratio", type=float, metavar="R", help="This share of the sentences.")
@click.option("--thread", is_flag=True, help="One summary for each thread, not each message.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, with every sentence.")
@click.option("--highlight", is_flag=True, help="Show each text with its summary marked.")
@out_option
@device_option
@cluster_option
@reads_messages
def summarize(
    paths: tuple[str, ...],
    source: dict[str, Any],
    model: Path | None,
    method: str | None,
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    thread: bool,
    as_json: bool,
    highlight: bool,
    out: Path | None,
    device: str,
    cluster: str | None,
) -> None:
    """Print a summary of every message, one to a line."""
    if highlight and (as_json or out):
        raise UserError(f"Give either {'--json' if as_json else '--out'} or --highlight, not both.")
    length, messages = Length.asked(sentences, words, ratio), api.read(paths, **source)
    summarizer = api.load_summarizer(model, "cpu" if cluster else device, method=method)
    summarise: Summarise = partial(summarizer.summaries, length=length)
    at_once = MESSAGES_AT_ONCE
    if cluster is not None:
        from implicit_summ.api.on_cluster import PIECES_AT_ONCE, Remote

        remote = Remote(cluster, api.load_summarizer, model, device, method)
        summarise = partial(remote.call, "summaries", at_once, {"length": length})
        at_once *= PIECES_AT_ONCE
    batches = _batches(messages, thread, at_once, summarizer.training.get("language"))
    if out is not None:
        with writing(out, paths, ["summarize", method, vars(length), thread], [model]) as journal:
            records = _journalled(batches, summarise, thread, journal)
            write_records(journal, records, (*_KEYS, "messages") if thread else _KEYS)
        return
    for batch in batches:
        for group, summary in _summaries(batch, summarise, thread):
            if as_json:
                print_json(_record(group, summary, thread))
            elif highlight:
                _print_marked(group[0], summary)
            else:
                click.echo(summary.summary)


def _batches(
    messages: Iterable[Message], by_thread: bool, at_once: int, language: str | None
) -> Iterator[list[list[Message]]]:
    groups = _grouped(messages, by_thread)
    while batch := list(islice(groups, at_once)):
        if language is not None:
            warn_of_other_language([" ".join(_texts(own, by_thread)) for own in batch], language)
            language = None
        yield batch


def _summaries(
    batch: list[list[Message]], summarise: Summarise, by_thread: bool
) -> Iterator[tuple[list[Message], "Summary"]]:
    texts = [_texts(group, by_thread) for group in batch]
    summaries = summarise(threads=texts, titles=[group[0].title for group in batch])
    return zip(batch, summaries, strict=True)


def _journalled(
    batches: Iterable[list[list[Message]]],
    summarise: Summarise,
    by_thread: bool,
    journal: "Journal",
) -> Iterator[dict[str, Any]]:
    def records(batch: list[list[Message]]) -> list[dict[str, Any]]:
        found = _summaries(batch, summarise, by_thread)
        return [_record(group, summary, by_thread) for group, summary in found]

    for batch in batches:
        # A message's repr holds every field but its row.
        yield from journal.once(repr(batch), partial(records, batch))


def _grouped(messages: Iterable[Message], by_thread: bool) -> Iterator[list[Message]]:
    if not by_thread:
        return ([message] for message in messages)
    from implicit_summ.corpus.threads import conversations

    return iter(conversations(list(messages)))


def _texts(group: list[Message], by_thread: bool) -> list[str]:
    """A thread starts with the mail that its first message answers, if that is only quoted."""
    first, texts = group[0], thread_texts(group)
    return [first.parent_text, *texts] if by_thread and first.text and first.parent_text else texts


def _record(group: list[Message], summary: "Summary", by_thread: bool) -> dict[str, Any]:
    record = {
        "id": group[0].id,
        "summary": summary.summary,
        "sentences": [vars(sentence) for sentence in summary.sentences],
        "text": summary.text,
    }
    return record | {"messages": [message.id for message in group]} if by_thread else record


def _print_marked(message: Message, summary: "Summary") -> None:
    """In colour on a terminal, and elsewhere between double brackets."""
    parts, done = [], 0
    for sentence in summary.sentences:
        if sentence.selected:
            own = visible(sentence.text[: sentence.kept])
            marked = click.style(own, "black", "yellow") if sys.stdout.isatty() else f"[[{own}]]"
            parts += [visible(summary.text[done : sentence.start]), marked]
            done = sentence.start + sentence.kept
    click.secho(f"== {one_line(message.title or message.id)}", bold=True)
    click.echo("".join([*parts, visible(summary.text[done:]), "\n"]))

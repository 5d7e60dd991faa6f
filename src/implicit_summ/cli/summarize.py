"""`implicit-summ summarize`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from implicit_summ import api
from implicit_summ.api.summarizing import summarize_messages
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import cluster_option, device_option, print_json, reads_messages
from implicit_summ.cli.writer_options import writer_options
from implicit_summ.core.errors import UserError
from implicit_summ.text.cleaning import one_line, visible

if TYPE_CHECKING:
    from implicit_summ.summaries.extractive.summarizer import Summary

_KEYS = ("id", "summary", "sentences", "text")
_WRITTEN = ("written", "written_by", "not_written", "dropped_sentences")


@click.command()
@click.option("--model", type=Path, metavar="DIR", help="A saved summariser.")
@click.option(
    "--method",
    metavar="NAME",
    help="One that needs no training: coverage (the default), lead, longest, random, textrank, "
    "textrank_stemmed, lexrank, klsum, pacsum or pacsum_bert.",
)
@click.option("--sentences", type=int, metavar="N", help="This many sentences. Default: 3.")
@click.option("--words", type=int, metavar="N", help="Whole sentences within this many words.")
@click.option("--exact", is_flag=True, help="Fill --words exactly, by cutting one sentence.")
@click.option("--ratio", type=float, metavar="R", help="This share of the sentences.")
@click.option("--thread", is_flag=True, help="One summary for each thread, not each message.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, with every sentence.")
@click.option("--highlight", is_flag=True, help="Show each text with its summary marked.")
@writer_options
@out_option
@device_option
@cluster_option
@reads_messages
def summarize(
    paths: tuple[str, ...],
    source: dict[str, Any],
    as_json: bool,
    highlight: bool,
    out: Path | None,
    **options: Any,
) -> None:
    """Print a summary of every message, one to a line."""
    others = {"--json": as_json, "--out": out, "--writer": options["writer"]}
    if highlight and (other := next(filter(others.get, others), None)):
        raise UserError(f"Give either {other} or --highlight, not both.")
    messages, thread = api.read(paths, **source), options["thread"]
    include = options["include"] = source.get("include", ())
    keys = [*_KEYS, *["messages"] * thread, *["private"] * ("private" in include)]
    keys += _WRITTEN if options["writer"] else ()
    with writing(out, paths, ["summarize"], [options["model"]]) if out else nullcontext() as file:
        summaries = summarize_messages(messages, work=file.folder if file else None, **options)
        if file is not None:
            records = (_record(summary, keys) for summary in summaries)
            write_records(file, records, keys)
            return
    for summary in summaries:
        if as_json:
            print_json(_record(summary, keys))
        elif highlight:
            _print_marked(summary)
        else:
            click.echo(str(summary))


def _record(summary: "Summary", keys: list[str]) -> dict[str, Any]:
    record = vars(summary) | summary.record()
    return {key: record[key] for key in keys}


def _print_marked(summary: "Summary") -> None:
    """In colour on a terminal, and elsewhere between double brackets."""
    parts, done = [], 0
    for sentence in summary.sentences:
        if sentence.selected:
            kept = visible(sentence.text[: sentence.kept])
            marked = click.style(kept, "black", "yellow") if sys.stdout.isatty() else f"[[{kept}]]"
            parts += [visible(summary.text[done : sentence.start]), marked]
            done = sentence.start + sentence.kept
    click.secho(f"== {one_line(summary.title or summary.id)}", bold=True)
    click.echo("".join([*parts, visible(summary.text[done:]), "\n"]))

"""`implicit-summ title`."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import fields
from itertools import islice
from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.api.mending import (
    Mended,
    TitleWriter,
    check_mending,
    check_style,
    mended,
)
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import (
    MESSAGES_AT_ONCE,
    cluster_option,
    device_option,
    print_json,
    reads_messages,
)
from implicit_summ.cli.style_options import takes_style
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.style.options import StyleOptions

Record = dict[str, Any]

_KEYS = ("id", "title", "unsupported")
_NOTES_SHOWN = 10


@click.command()
@click.option("--model", required=True, type=Path, metavar="DIR", help="A saved titler.")
@click.option(
    "--only-below",
    type=float,
    metavar="SCORE",
    help="Audit the titles, and propose new ones only where the score (0 to 1) is below this.",
)
@click.option(
    "--auditor",
    type=Path,
    metavar="DIR",
    help="A saved auditor for --only-below. Default: fit one on these messages.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines with id and title.")
@out_option
@device_option
@cluster_option
@reads_messages
@takes_style
def title(
    paths: tuple[str, ...],
    source: dict[str, Any],
    model: Path,
    only_below: float | None,
    auditor: Path | None,
    as_json: bool,
    out: Path | None,
    device: str,
    cluster: str | None,
    style: StyleOptions,
    by_author: bool,
) -> None:
    """Write a title for every message, one to a line.

    A title that holds a name or number absent from its body is flagged.
    """
    messages = api.read(paths, **source)
    if only_below is not None:
        check_mending(model, only_below, auditor)
    elif auditor is not None:
        raise UserError("--auditor does nothing alone. Give --only-below SCORE too.")
    check_style(model, style, by_author)
    options = ["title", repr(style), by_author]
    with writing(out, paths, options, [model, auditor]) if out else nullcontext() as journal:
        if only_below is None:
            writer = TitleWriter(model, device, journal, style, by_author, cluster)
            records = _titles(messages, writer)
        else:
            results = mended(
                list(messages),
                model,
                only_below,
                auditor,
                device,
                journal,
                style,
                by_author,
                cluster,
            )
            records = _counted(results, only_below)
        records = _noted(records, each=not (out or as_json) and only_below is None)
        if journal is not None:
            keys = _KEYS if only_below is None else [field.name for field in fields(Mended)]
            write_records(journal, records, keys)
            return
        for record in records:
            if as_json:
                print_json(record)
            else:
                click.echo(record["title"] if only_below is None else _side_by_side(record))


def _titles(messages: Iterator[Message], writer: TitleWriter) -> Iterator[Record]:
    done = 0
    while batch := list(islice(messages, writer.at_once)):
        if done and done % MESSAGES_AT_ONCE == 0:
            click.echo(f"{done} titles written.", err=True)
        for message, written in zip(batch, writer.write(batch), strict=True):
            yield dict(zip(_KEYS, (message.id, *written), strict=True))
        done += len(batch)


def _counted(results: Iterable[Mended], below: float) -> Iterator[Record]:
    total = replaced = 0
    for result in results:
        total, replaced = total + 1, replaced + result.replaced
        yield vars(result)
    click.echo(f"Proposed a title for {replaced} of {total} messages (below {below:g}).", err=True)


def _noted(records: Iterable[Record], each: bool) -> Iterator[Record]:
    """Count the flagged titles on standard error. `each` is for a view with no room for flags."""
    flagged = 0
    for record in records:
        yield record
        flagged += bool(record["unsupported"])
        if record["unsupported"] and each and flagged <= _NOTES_SHOWN:
            click.echo(one_line(f"{record['id']}: {_absent(record)}."), err=True)
    if flagged > (_NOTES_SHOWN if each else 0):
        hint = " --json and --out list them all." if each else ""
        click.echo(
            f"Titles with a name or number that their body lacks: {flagged}.{hint}", err=True
        )


def _side_by_side(record: Record) -> str:
    parts = [record["id"], f"{record['score']:.2f}", record["original"] or "(no title)"]
    if record["replaced"]:
        parts += ["->", record["title"]]
    if record["unsupported"]:
        parts.append(f"[{_absent(record)}]")
    return "  ".join(map(one_line, parts))


def _absent(record: Record) -> str:
    return f"not in the body: {', '.join(record['unsupported'])}"

"""`implicit-summ title`."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.api.titling import Mended, Titled, mend_titles, title_messages
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import cluster_option, device_option, print_json, reads_messages
from implicit_summ.cli.style_options import takes_style
from implicit_summ.core.errors import UserError
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.style.options import StyleOptions

Record = dict[str, Any]

_NOTES_SHOWN, _PROGRESS_EVERY = 10, 512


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
    style: StyleOptions,
    **options: Any,
) -> None:
    """Write a title for every message, one to a line.

    A title that holds a name or number absent from its body is flagged.
    """
    from implicit_summ.summaries.extractive.inputs import PRIVATE

    if auditor is not None and only_below is None:
        raise UserError("--auditor does nothing alone. Give --only-below SCORE too.")
    messages, include = api.read(paths, **source), source.get("include", ())
    keys = [field.name for field in fields(Titled if only_below is None else Mended)]
    if "private" not in include:
        keys.remove("private")
    with writing(out, paths, ["title"], [model, auditor]) if out else nullcontext() as file:
        options |= vars(style) | {"include": include, "work": file.folder if file else None}
        if only_below is None:
            records = _with_progress(title_messages(messages, model, **options))
        else:
            mended = mend_titles(messages, model, only_below, auditor, **options)
            records = _counted(mended, only_below)
        records = ({key: record[key] for key in keys} for record in records)
        records = _noted(records, each=not (out or as_json) and only_below is None)
        if file is not None:
            write_records(file, records, keys)
            return
    for record in records:
        if as_json:
            print_json(record)
        else:
            line = record["title"] if only_below is None else _side_by_side(record)
            click.echo(PRIVATE + line if record.get("private") else line)


def _with_progress(results: Iterable[Titled]) -> Iterator[Record]:
    for done, result in enumerate(results, 1):
        yield vars(result)
        if done % _PROGRESS_EVERY == 0:
            click.echo(f"{done} titles written.", err=True)


def _counted(results: list[Mended], below: float) -> Iterator[Record]:
    yield from map(vars, results)
    replaced, total = sum(result.replaced for result in results), len(results)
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

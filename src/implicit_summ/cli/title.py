"""`implicit-summ title`."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.api.mended import Mended, Mending
from implicit_summ.api.titling import USUAL_BELOW, Titled, mend_titles, title_messages
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import cluster_option, device_option, print_json, reads_messages
from implicit_summ.cli.style_options import takes_style
from implicit_summ.cli.writer_options import writer_options
from implicit_summ.core.errors import UserError
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.style.options import StyleOptions

Record = dict[str, Any]

_NOTES_SHOWN, _PROGRESS_EVERY = 10, 512


@click.command()
@click.option(
    "--model",
    type=Path,
    metavar="DIR",
    help="A saved titler. Default: pick a phrase of each message, with no training.",
)
@click.option(
    "--changes",
    type=Path,
    metavar="FILE",
    help="Write only the titles that get better, under your table's own id and title columns.",
)
@click.option(
    "--report",
    type=Path,
    metavar="FILE.html",
    help="Write a page on which to accept, edit or reject each of those changes.",
)
@click.option(
    "--only-below",
    type=float,
    metavar="SCORE",
    help="Audit the titles, and replace only those that score (0 to 1) below this. "
    f"Default with --changes or --report: {USUAL_BELOW}.",
)
@click.option(
    "--auditor",
    type=Path,
    metavar="DIR",
    help="A saved auditor to judge the titles by. Default: fit one on these messages.",
)
@writer_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines with id and title.")
@out_option
@device_option
@cluster_option
@reads_messages
@takes_style
def title(
    paths: tuple[str, ...],
    source: dict[str, Any],
    model: Path | None,
    changes: Path | None,
    report: Path | None,
    only_below: float | None,
    auditor: Path | None,
    as_json: bool,
    out: Path | None,
    style: StyleOptions,
    writer: str | None,
    writer_model: str | None,
    language: str | None,
    allow_remote: bool,
    **options: Any,
) -> None:
    """Write a title for every message, one to a line.

    With --changes, --report or --only-below, a poor title is replaced where a clearly better one is
    found, and all others stay.
    """
    from implicit_summ.summaries.extractive.inputs import PRIVATE
    from implicit_summ.titles.served import served_titler

    lists_changes = changes is not None or report is not None
    if only_below is None and lists_changes:
        only_below = USUAL_BELOW
    if auditor is not None and only_below is None:
        raise UserError("--auditor does nothing alone. Give --changes or --only-below too.")
    if lists_changes:
        _check_files(changes, report, out, [*paths, *map(str, filter(None, (model, auditor)))])
    messages, include = api.read(paths, **source), source.get("include", ())
    keys = [field.name for field in fields(Titled if only_below is None else Mended)]
    served = served_titler(
        *(writer, writer_model, language, allow_remote),
        model=model,
        style=style,
        by_author=options["by_author"],
        include=include,
        cluster=options["cluster"],
    )
    titler = served or model
    if served is None:
        keys.remove("writer")
    if "private" not in include:
        keys.remove("private")
    with writing(out, paths, ["title"], [model, auditor]) if out else nullcontext() as file:
        options |= vars(style) | {"include": include, "work": file.folder if file else None}
        if only_below is None:
            records = _with_progress(title_messages(messages, titler, **options))
        else:
            mended = mend_titles(messages, titler, only_below, auditor, **options)
            _write_files(mended, changes, report, source.get("columns"))
            records = _counted(mended)
        if served is not None:
            records = _attributed(records, served.name)
        elif model is None:
            click.echo(api.load_titler().description, err=True)
        records = ({key: record[key] for key in keys} for record in records)
        records = _noted(records, each=not (out or as_json) and only_below is None)
        if file is not None:
            write_records(file, records, keys)
            return
    for record in records:
        if as_json:
            print_json(record)
        elif not lists_changes or record["replaced"]:
            line = record["title"] if only_below is None else _side_by_side(record, only_below)
            click.echo(PRIVATE + line if record.get("private") else line)


def _with_progress(results: Iterable[Titled]) -> Iterator[Record]:
    for done, result in enumerate(results, 1):
        yield vars(result)
        if done % _PROGRESS_EVERY == 0:
            click.echo(f"{done} titles written.", err=True)


def _attributed(records: Iterable[Record], name: str) -> Iterator[Record]:
    click.echo(f"The titles are written by the model {name}, and can be wrong.", err=True)
    picked = 0
    for record in records:
        picked += "replaced" not in record and bool(record["title"]) and not record["writer"]
        yield record
    if picked:
        click.echo(f"Titles cut from their message, where the model had none: {picked}.", err=True)


def _check_files(
    changes: Path | None, report: Path | None, out: Path | None, inputs: list[str]
) -> None:
    from implicit_summ.output.losses import check_workbook
    from implicit_summ.output.pages import check_page
    from implicit_summ.output.tables import check_target

    if report is not None:
        check_page(report, inputs)
    if changes is not None:
        check_target(changes, inputs)
        check_workbook(changes)
        if out is not None and out.resolve() == changes.resolve():
            raise UserError(f"--out and --changes are both {out}. Give each a file of its own.")


def _write_files(
    mended: Mending, changes: Path | None, report: Path | None, columns: dict[str, Any] | None
) -> None:
    if changes is not None:
        mended.write_changes(changes, columns)
        click.echo(f"Wrote {changes}.", err=True)
    if report is not None:
        mended.write_review(report, columns, f"{changes.stem if changes else 'changes'}.csv")
        click.echo(f"Wrote {report}.", err=True)


def _counted(results: Mending) -> Iterator[Record]:
    yield from map(vars, results)
    replaced, refusals = sum(result.replaced for result in results), results.refusals()
    told = f"Proposed a title for {replaced} of {len(results)} messages (below {results.below:g})."
    click.echo(told, err=True)
    for why, count in refusals.items():
        click.echo(f"Kept {count}: {why}.", err=True)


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


def _side_by_side(record: Record, below: float) -> str:
    parts = [record["id"], f"{record['score']:.2f}", record["original"] or "(no title)"]
    if record["replaced"]:
        parts += ["->", record["title"], *(["[written by a model]"] * bool(record.get("writer")))]
    elif record["score"] < below:
        parts.append(f"(kept: {record['kept']})")
    if record["unsupported"]:
        parts.append(f"[{_absent(record)}]")
    return "  ".join(map(one_line, parts))


def _absent(record: Record) -> str:
    return f"not in the body: {', '.join(record['unsupported'])}"

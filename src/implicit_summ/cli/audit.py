"""`implicit-summ audit`."""

import gc
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from implicit_summ import api
from implicit_summ.api import auditing
from implicit_summ.cli.evaluate import print_table
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import cluster_option, device_option, print_json, reads_messages
from implicit_summ.core.errors import UserError
from implicit_summ.text.cleaning import one_line

if TYPE_CHECKING:
    from implicit_summ.titles.audit.result import Audit

_TITLE_WIDTH, _ID_WIDTH = 50, 24
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


@click.command()
@click.option("--model", type=Path, metavar="DIR", help="A saved auditor. Default: fit to PATH.")
@click.option(
    "--estimator",
    metavar="KIND",
    help="What to fit: lexical (the default, with no download), encoder, combined or attention.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, in input order.")
@click.option(
    "--worst", type=click.IntRange(0), default=25, metavar="N", help="List this many. Default: 25."
)
@click.option("--keep", metavar="SHARE", help="Write the best rows, such as 80%, with all columns.")
@click.option("--keep-above", type=float, metavar="SCORE", help="Or those above this score.")
@out_option
@click.option("--report", type=Path, metavar="FILE.html", help="Write a page with the findings.")
@click.option("--by", multiple=True, metavar="COLUMN", help="Break the scores down. Repeatable.")
@click.option("--no-text", is_flag=True, help="Write a report and scores with no word or id.")
@device_option
@cluster_option
@reads_messages
def audit(
    paths: tuple[str, ...],
    source: dict[str, Any],
    model: Path | None,
    as_json: bool,
    worst: int,
    keep: str | None,
    keep_above: float | None,
    out: Path | None,
    report: Path | None,
    by: tuple[str, ...],
    no_text: bool,
    **options: Any,
) -> None:
    """Score how useful each title is for its message, and list the worst with reasons."""
    from implicit_summ.output.cells import json_text
    from implicit_summ.output.losses import refuse_emptying
    from implicit_summ.output.pages import check_page
    from implicit_summ.output.rows import row_of
    from implicit_summ.titles.audit.breakdown import check_columns
    from implicit_summ.titles.audit.result import check_keeping, record_keys

    # An audit makes millions of small objects that last, and each search for garbage visits them.
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    click.get_current_context().call_on_close(lambda: gc.set_threshold(*thresholds))
    keeps, share = keep is not None or keep_above is not None, _share(keep)
    if keeps:
        check_keeping(share, keep_above)
    if report is not None:
        check_page(report, paths)
    elif no_text and (keeps or out is None):
        raise UserError("--no-text is for a report or a file of scores. Add --report FILE.html.")
    elif by and (as_json or (keeps and out is None)):
        raise UserError("--by is shown in the plain view or in a report. Add --report FILE.html.")
    with nullcontext() if out is None else writing(out, paths, ["audit"], [model]) as journal:
        messages, include = list(api.read(paths, **source)), source.get("include", ())
        check_columns(messages, by)
        work = journal.folder if journal else None
        found = auditing.audit_messages(messages, model, include=include, work=work, **options)
        private = "private" in include
        if report is not None:
            if not messages:
                refuse_emptying(report)
            auditing.write_audit_report(found, report, by=by, text=not no_text)
            click.echo(f"Report: {report}", err=True)
        kept = found.kept(share=share, above=keep_above) if keeps else []
        if journal is not None and keeps:
            header = list(row_of(messages[0])) if messages else []
            write_records(journal, kept, header, filtered=bool(messages))
        elif journal is not None:
            keys = [*record_keys(not no_text), *["private"] * private]
            write_records(journal, _records(found, not no_text, private), keys)
    if keeps:
        _tell_kept(len(kept), found.best(share, keep_above).tolist(), no_text)
        if not private and {id(each.row) for each in messages if each.private} & set(map(id, kept)):
            click.echo("The rows are whole, so some hold a ticket's private notes.", err=True)
    if keeps and out is None:
        for row in kept:
            click.echo(json_text(row).encode(errors="backslashreplace"))
    elif as_json:
        for record in _records(found, True, private):
            print_json(record)
    else:
        _print_view(auditing.with_private_marked(found), worst, by)


def _records(found: "Audit", text: bool, private: bool) -> Iterator[dict[str, Any]]:
    for message, record in zip(found.messages, found.records(text), strict=True):
        yield record | {"private": message.private} if private else record


def _share(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError as error:
        raise UserError(
            f"--keep {text} is not a share. Write it as 0.8 or 80%, and name a file with --out."
        ) from error


def _tell_kept(rows: int, scores: list[float], no_text: bool) -> None:
    from implicit_summ.titles.audit.reasons import BAD_BELOW

    line = f"Kept {rows:,} rows" + (f", down to a score of {min(scores):.3f}." if scores else ".")
    if bad := sum(score < BAD_BELOW for score in scores):
        line += f" Of their titles, {bad:,} score below {BAD_BELOW}."
        line += f" Empty: {scores.count(0):,}." * (0 in scores)
    click.echo(line + " They hold your text: --no-text is for the report." * no_text, err=True)


def _print_view(found: "Audit", worst: int, by: tuple[str, ...]) -> None:
    from implicit_summ.titles.audit.breakdown import breakdown
    from implicit_summ.titles.audit.reasons import BAD_BELOW

    rows = [
        (
            f"{row['score']:.3f}",
            _cut(row["id"], _ID_WIDTH),
            _cut(row["title"], _TITLE_WIDTH),
            ", ".join(row["reasons"]),
        )
        for row in found.worst(worst).to_dict("records")
    ]
    _print_table(("Score", "Id", "Title", "Reasons"), rows)
    for column in by:
        rows = [
            (
                f"{row['mean']:.3f}",
                f"{row['titles']:,}",
                f"{row['bad']:.1%}",
                "(all others)" if row["others"] else _cut(row["value"], _TITLE_WIDTH) or "(blank)",
            )
            for row in breakdown(found, column).to_dict("records")
        ]
        _print_table(("Mean", "Titles", "Bad", one_line(column)), rows)
    figures = found.figures()
    click.echo(f"{figures['bad']:,} of {figures['titles']:,} titles score below {BAD_BELOW}.")
    if unconfirmed := int(found.unconfirmed.sum()):
        click.echo(
            f"Of those, {unconfirmed:,} are only unrelated to their body. Such a title may be "
            "sound, so it is listed after the others."
        )
    if reasons := found.reason_counts():
        counts = ", ".join(f"{reason} {count:,}" for reason, count in reasons.items())
        click.echo(f"Of all titles: {counts}.")
    if replies := len(found.table) - figures["titles"]:
        click.echo(f"Replies with no title of their own are left out: {replies:,}.")


def _print_table(header: tuple[str, ...], rows: list[tuple[str, str, str, str]]) -> None:
    if rows:
        print_table([header, *rows], names=len(header))
        click.echo()


def _cut(text: str, width: int) -> str:
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1] + "…"

"""`--out FILE`, for the commands that give a record for each message."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from implicit_summ.core.version import VERSION
from implicit_summ.output.losses import forced
from implicit_summ.store.fingerprint import files_digest, fingerprint

if TYPE_CHECKING:
    from implicit_summ.output.journal import Journal

Command = TypeVar("Command", bound=Callable[..., Any])


def force_option(command: Command) -> Command:
    """Add `--force`. It holds for as long as the command runs, which need not know of it."""
    return click.option(
        "--force",
        is_flag=True,
        expose_value=False,
        callback=lambda context, _, force: force and context.with_resource(forced()),
        help="Replace a workbook that was written or edited by another program.",
    )(command)


def out_option(command: Command) -> Command:
    """Add `--out FILE` and `--force`."""
    told = "Write a .jsonl, .csv, .tsv or .xlsx file. Run it again to go on after an interruption."
    return click.option("--out", type=Path, metavar="FILE", help=told)(force_option(command))


@contextmanager
def writing(
    out: Path, paths: Sequence[str], options: Sequence[Any], models: Iterable[Path | None] = ()
) -> Iterator["Journal"]:
    """Check and hold the file. Earlier work counts only under the same options and models."""
    from implicit_summ.output.journal import resumable
    from implicit_summ.output.tables import check_target

    folders = [model for model in models if model is not None]
    check_target(out, [*paths, *map(str, folders)])
    with resumable(out, fingerprint(VERSION, options, map(files_digest, folders))) as journal:
        yield journal
    click.echo(f"Wrote {out}.", err=True)


def write_records(
    journal: "Journal",
    records: Iterable[Mapping[str, Any]],
    header: Sequence[str],
    *,
    filtered: bool = False,
) -> None:
    """The records with all their keys. With no record, a table still gets the `header`."""
    records = iter(records)
    if (first := next(records, None)) is None:
        journal.write([], header, filtered=filtered)
    else:
        journal.write(chain([first], records))

"""`--out FILE`, for the commands that give a record for each message."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from implicit_summ.core.version import VERSION
from implicit_summ.store.fingerprint import fingerprint

if TYPE_CHECKING:
    from implicit_summ.output.journal import Journal

out_option = click.option(
    "--out",
    type=Path,
    metavar="FILE",
    help="Write a .jsonl, .csv, .tsv or .xlsx file. Run it again to go on after an interruption.",
)


@contextmanager
def writing(
    out: Path, paths: Sequence[str], options: Sequence[Any], models: Iterable[Path | None] = ()
) -> Iterator["Journal"]:
    """Check and hold the file. Earlier work counts only under the same options and models."""
    from implicit_summ.output.journal import folder_digest, resumable
    from implicit_summ.output.tables import check_target

    folders = [model for model in models if model is not None]
    check_target(out, [*paths, *map(str, folders)])
    with resumable(out, fingerprint(VERSION, options, map(folder_digest, folders))) as journal:
        yield journal
    click.echo(f"Wrote {out}.", err=True)


def write_records(
    journal: "Journal", records: Iterable[Mapping[str, Any]], header: Sequence[str]
) -> None:
    """The records with all their keys. With no record, a table still gets the `header`."""
    records = iter(records)
    if (first := next(records, None)) is None:
        journal.write([], header)
    else:
        journal.write(chain([first], records))

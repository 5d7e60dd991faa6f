"""`implicit-summ digest`."""

import shutil
import sys
from pathlib import Path
from typing import Any

import click

from implicit_summ.api import digest as digests
from implicit_summ.cli.out import force_option
from implicit_summ.cli.shared import print_json, reads_messages
from implicit_summ.cli.writer_options import writer_options


@click.command()
@click.option(
    "--me",
    multiple=True,
    metavar="ADDRESS",
    help="Your address or name: what waits on you comes first. Repeat it if you have several.",
)
@click.option("--words", type=int, metavar="N", help="The most words of a summary. Default: 80.")
@click.option("--model", type=Path, metavar="DIR", help="A summariser trained on your replies.")
@writer_options
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each thread.")
@click.option(
    "--out", type=Path, metavar="FILE", help="Write a .html, .md, .csv, .xlsx or .jsonl file."
)
@force_option
@reads_messages
def digest(
    paths: tuple[str, ...],
    source: dict[str, Any],
    me: tuple[str, ...],
    words: int | None,
    model: Path | None,
    as_json: bool,
    out: Path | None,
    **writing: Any,
) -> None:
    """Tell what each thread is about, where it stands, and who owes an answer.

    With --since, a thread that has moved keeps its earlier messages, and what is new is marked.
    """
    from implicit_summ.report.digest.text import terminal_lines
    from implicit_summ.report.digest.wording import overview

    if out is not None:
        digests.check_digest_file(
            out, [*paths, *map(str, filter(None, (model, writing["writer"])))]
        )
    made = digests.digest(paths, me=me, words=words, model=model, **writing, **source)
    if out is not None:
        digests.write_digest(made, out)
        click.echo(f"Wrote {out}. {overview(made)}", err=True)
    if as_json:
        for thread in made:
            print_json(thread.record())
    elif out is None:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        for line in terminal_lines(made, width):
            click.echo(line)

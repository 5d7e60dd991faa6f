"""`implicit-summ style`."""

from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.api.styles import author_profiles
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import print_json, reads_messages
from implicit_summ.text.cleaning import one_line

_ROW = "{:<{width}}  {:>5}  {:>5}  {:>8}  {:>8}  {}"
_HEADINGS = ("author", "posts", "words", "position", "abstract", "a typical title")
_AUTHOR_WIDTH, _TITLE_WIDTH = 40, 60


@click.command()
@click.option(
    "--min-posts", type=int, default=1, metavar="N", help="Leave out authors with fewer titles."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, with the variations too.")
@out_option
@reads_messages
def style(
    paths: tuple[str, ...], source: dict[str, Any], min_posts: int, as_json: bool, out: Path | None
) -> None:
    """Print how each author writes titles, the most active first.

    The means of: their length in words; where in the body they come from (0 is its start and 1 its
    end); and the share of their words that the body lacks.
    """
    messages = api.read(paths, **source)

    def profiles() -> tuple[list[dict[Any, Any]], list[str]]:
        table = author_profiles(messages, source.get("include", ())).round(3)
        table = table[table["posts"] >= min_posts]
        return table.astype(object).where(table.notna(), None).to_dict("records"), [*table.columns]

    if out is not None:
        with writing(out, paths, ["style"]) as journal:
            write_records(journal, *profiles())
    elif as_json:
        for record in profiles()[0]:
            print_json(record)
    else:
        _print_table(profiles()[0])


def _print_table(records: list[dict[Any, Any]]) -> None:
    width = min(max(len(row["author"]) for row in [*records, {"author": "author"}]), _AUTHOR_WIDTH)
    click.echo(_ROW.format(*_HEADINGS, width=width))
    for row in records:
        shares = (
            "-" if row[key] is None else f"{row[key]:.2f}" for key in ("position", "abstractedness")
        )
        cells = (one_line(row["author"]), row["posts"], f"{row['words']:.1f}", *shares)
        click.echo(_ROW.format(*cells, one_line(row["example"])[:_TITLE_WIDTH], width=width))

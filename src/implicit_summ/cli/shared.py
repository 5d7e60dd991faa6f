"""What the commands share: the readers' options, and JSON Lines."""

import json
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.text.cells import on_one_line

FIELDS = ("id", "parent_id", "author", "date", "title", "text")
_COLUMNS = (
    *FIELDS,
    *("reply", "ticket_id", "role", "status", "resolution", "private", "to", "cc", "author_name"),
)
_PASSED_ON = ("format", "encoding", "sheet", "strict", "markup", "date_order", "since", "until")
_as_json = json.JSONEncoder(ensure_ascii=False).encode

device_option = click.option("--device", default="auto", help="auto, cpu, cuda or mps.")
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Send the texts to this Dask scheduler's workers."
)


def reads_messages(command: Callable[..., None]) -> Callable[..., None]:
    """Add PATH... and the readers' options, which the command gets as `paths` and `source`."""

    @wraps(command)
    def with_source(**options: Any) -> None:
        source = {name: options.pop(name) for name in _PASSED_ON}
        source["include"] = " ".join(options.pop("include")).replace(",", " ").split()
        source["columns"] = {field: options.pop(f"{field}_column") for field in _COLUMNS}
        with one_line_mistakes():
            command(source={key: value for key, value in source.items() if value}, **options)

    decorators = [
        click.argument("paths", metavar="PATH...", nargs=-1, required=True),
        click.option("--format", help="Such as mbox, eml, csv or jsonl. Default: by each file."),
        click.option("--strict", is_flag=True, help="Stop at a broken message; do not skip it."),
        click.option(
            "--include",
            metavar="KINDS",
            multiple=True,
            help="Keep what is left out otherwise: any of deleted,spam,drafts,private.",
        ),
        click.option(
            "--since", metavar="WHEN", help="A date, or a time ago such as 36h, 14d or 2w."
        ),
        click.option("--until", metavar="WHEN", help="As --since. A date counts to its end."),
        click.option(
            "--markup",
            help="Of a table's bodies: plain, html, markdown, jira, bbcode or slack. "
            "Default: by the export, or by each body.",
        ),
        click.option("--date-order", help="dmy or mdy, for a table's dates such as 01/02/2024."),
        click.option("--sheet", metavar="NAME", help="The sheet of an XLSX file."),
        click.option("--encoding", help="Of text that does not state its own. Default: UTF-8."),
        *(
            click.option(
                f"--{field.replace('_', '-')}-column",
                metavar="NAME",
                help=f"The table's column for a message's `{field}`.",
            )
            for field in _COLUMNS
        ),
    ]
    decorated: Callable[..., None] = with_source
    for decorator in reversed(decorators):
        decorated = decorator(decorated)
    return decorated


def print_json(record: dict[str, Any]) -> None:
    # As bytes, since JSON is UTF-8 whatever the terminal's encoding.
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{on_one_line(_as_json(record))}\n".encode())
    sys.stdout.buffer.flush()

"""What the commands share: the readers' options, and JSON Lines."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.text.cells import on_one_line

FIELDS = ("id", "parent_id", "author", "date", "title", "text")
# Enough to batch by length, and few enough that results appear while the rest is read.
MESSAGES_AT_ONCE = 512
_COLUMNS = (*FIELDS, "reply", "ticket_id", "role")

device_option = click.option("--device", default="auto", help="auto, cpu, cuda or mps.")
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Send the texts to this Dask scheduler's workers."
)


def reads_messages(command: Callable[..., None]) -> Callable[..., None]:
    """Add PATH... and the readers' options, which the command gets as `paths` and `source`."""

    @wraps(command)
    def with_source(**options: Any) -> None:
        source = {name: options.pop(name) for name in ("format", "encoding", "sheet", "strict")}
        source["columns"] = {field: options.pop(f"{field}_column") for field in _COLUMNS}
        with one_line_mistakes():
            command(source={key: value for key, value in source.items() if value}, **options)

    decorators = [
        click.argument("paths", metavar="PATH...", nargs=-1, required=True),
        click.option("--format", help="Such as mbox, eml, csv or jsonl. Default: by each file."),
        click.option("--strict", is_flag=True, help="Stop at a broken message; do not skip it."),
        click.option("--sheet", metavar="NAME", help="The sheet of an XLSX file."),
        click.option("--encoding", help="Of text that does not state its own. Default: UTF-8."),
        *(
            click.option(
                f"--{field.replace('_', '-')}-column",
                metavar="NAME",
                help=f"The table's column for the {field.replace('_', ' ')}.",
            )
            for field in _COLUMNS
        ),
    ]
    decorated: Callable[..., None] = with_source
    for decorator in reversed(decorators):
        decorated = decorator(decorated)
    return decorated


def print_json(record: dict[str, Any]) -> None:
    click.echo(on_one_line(json.dumps(record, ensure_ascii=False)).encode())

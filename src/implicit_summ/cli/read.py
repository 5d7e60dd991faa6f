"""`implicit-summ read`."""

from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import FIELDS, print_json, reads_messages
from implicit_summ.core.message import Message

_FURTHER_FIELDS = (
    "quoted",
    "role",
    "automatic",
    "summaries",
    "annotations",
    "sentences",
    "key_sentences",
    "uncut",
    "split",
)


@click.command()
@out_option
@reads_messages
def read(paths: tuple[str, ...], source: dict[str, Any], out: Path | None) -> None:
    """Print every message as a line of JSON."""
    records = map(_record, api.read(paths, **source))
    if out is None:
        for record in records:
            print_json(record)
        return
    with writing(out, paths, ["read"]) as journal:
        write_records(journal, records, FIELDS)


def _record(message: Message) -> dict[str, Any]:
    further = {field: value for field in _FURTHER_FIELDS if (value := getattr(message, field))}
    return {field: getattr(message, field) for field in FIELDS} | further

"""`implicit-summ read`."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import FIELDS, print_json, reads_messages
from implicit_summ.core.message import Labels, Message

_FURTHER_FIELDS = [
    field.name
    for field in (*fields(Message), *fields(Labels))
    if field.compare and field.name not in (*FIELDS, "labels")
]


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
    from implicit_summ.text.prose import code_spans

    further = {field: value for field in _FURTHER_FIELDS if (value := getattr(message, field))}
    if code := code_spans(message.text):
        further["code"] = code
    return {field: getattr(message, field) for field in FIELDS} | further

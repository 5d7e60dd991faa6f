"""`implicit-summ read`."""

from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.cli.out import out_option, write_records, writing
from implicit_summ.cli.shared import FIELDS, print_json, reads_messages
from implicit_summ.core.message import Labels, Message

# An empty `quoted` is printed too: it is the sign that these texts are cut already.
_ALWAYS = (*FIELDS, "quoted")
_FURTHER = [
    field.name
    for field in (*fields(Message), *fields(Labels))
    if field.compare and field.name not in (*_ALWAYS, "labels")
]
_values = attrgetter(*_ALWAYS, *_FURTHER)


@click.command()
@out_option
@reads_messages
def read(paths: tuple[str, ...], source: dict[str, Any], out: Path | None) -> None:
    """Print every message as a line of JSON."""
    from implicit_summ.text.prose import code_spans

    records = (_record(each, code_spans(each.text)) for each in api.read(paths, **source))
    if out is None:
        for record in records:
            print_json(record)
        return
    with writing(out, paths, ["read"]) as journal:
        write_records(journal, records, FIELDS)


def _record(message: Message, code: list[tuple[int, int]]) -> dict[str, Any]:
    values = zip((*_ALWAYS, *_FURTHER, "code"), (*_values(message), code), strict=True)
    return {name: value for name, value in values if value or name in _ALWAYS}

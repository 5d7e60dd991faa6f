"""`implicit-summ read`."""

from typing import Any

import click

from implicit_summ import api
from implicit_summ.cli.shared import FIELDS, print_json, reads_messages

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
@reads_messages
def read(paths: tuple[str, ...], source: dict[str, Any]) -> None:
    """Print every message as a line of JSON."""
    for message in api.read(paths, **source):
        further = {field: value for field in _FURTHER_FIELDS if (value := getattr(message, field))}
        print_json({field: getattr(message, field) for field in FIELDS} | further)

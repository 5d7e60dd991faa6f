"""`implicit-summ title`."""

from itertools import islice
from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.cli.shared import MESSAGES_AT_ONCE, print_json, reads_messages
from implicit_summ.text.language import warn_of_other_language


@click.command()
@click.option("--model", required=True, type=Path, metavar="DIR", help="A saved titler.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines with id and title.")
@click.option("--device", default="auto", help="auto, cpu, cuda or mps.")
@reads_messages
def title(
    paths: tuple[str, ...], source: dict[str, Any], model: Path, as_json: bool, device: str
) -> None:
    """Write a title for every message, one to a line."""
    messages = api.read(paths, **source)
    batch = list(islice(messages, MESSAGES_AT_ONCE))
    titler = api.load_titler(model, device)
    warn_of_other_language([message.text for message in batch], titler.training.get("language"))
    done = 0
    while batch:
        titles = titler.titles([message.text for message in batch], cut=False)
        for message, written in zip(batch, titles, strict=True):
            if as_json:
                print_json({"id": message.id, "title": written})
            else:
                click.echo(written)
        done += len(batch)
        if batch := list(islice(messages, MESSAGES_AT_ONCE)):
            click.echo(f"{done} titles written.", err=True)

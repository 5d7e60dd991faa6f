"""The options that have a model write the summaries or titles."""

from collections.abc import Callable

import click

_OPTIONS = [
    click.option(
        "--writer",
        metavar="DIR|URL",
        help="Have a model write: your own language model at its OpenAI-compatible address, or for "
        "summaries a trained writer.",
    ),
    click.option(
        "--writer-model",
        metavar="NAME",
        help="The model to ask at that address. Default: the server's only one.",
    ),
    click.option(
        "--language",
        metavar="NAME",
        help="The language for that model to write in. Default: that of the messages.",
    ),
    click.option(
        "--allow-remote",
        is_flag=True,
        help="Let your messages be sent to a language model that is not on this machine.",
    ),
]


def writer_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets `writer`, `writer_model`, `language` and `allow_remote`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command

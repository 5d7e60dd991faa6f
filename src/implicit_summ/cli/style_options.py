"""The options of `title` that ask for a style."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from implicit_summ import api
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.titles.style.options import StyleOptions

_OPTIONS = [
    click.option("--author", metavar="NAME", help="Write as this person does."),
    click.option("--by-author", is_flag=True, help="Write as each message's own author does."),
    click.option(
        "--example",
        multiple=True,
        metavar="TITLE",
        help="An earlier title, for an author that the model does not know. Repeatable.",
    ),
    click.option("--examples", metavar="PATH", help="The same, as messages with their titles."),
    click.option("--words", type=int, metavar="N", help="Aim for this many words."),
    click.option(
        "--position",
        type=float,
        metavar="0..1",
        help="Draw on this part of the body: 0 is its start.",
    ),
    click.option(
        "--abstractedness", type=float, metavar="0..1", help="The share of words not in the body."
    ),
]


def takes_style(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, which the command gets as `style` and `by_author`."""

    @wraps(command)
    def with_style(
        author: str | None, example: tuple[str, ...], examples: str | None, **options: Any
    ) -> None:
        if options["by_author"] and (author is not None or example or examples):
            raise UserError("--by-author takes the place of --author and of examples. Give one.")
        asked = {name: options.pop(name) for name in ("words", "position", "abstractedness")}
        earlier = _messages(examples, author, options["source"]) if examples else []
        command(style=StyleOptions(author, (*earlier, *example), **asked), **options)

    decorated: Callable[..., None] = with_style
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def _messages(path: str, author: str | None, source: dict[str, Any]) -> list[Message]:
    """Those with a title of their own, oldest first. Where they name authors, only this one's."""
    import pandas as pd

    from implicit_summ.text.subjects import is_forward, is_reply
    from implicit_summ.titles.style.authors import author_key, oldest_first

    wanted = author_key(author)
    found = [
        message
        for message in api.read(path, **source | {"format": None})
        if not message.private or "private" in source.get("include", ())
        if message.title and not (is_reply(message.title) or is_forward(message.title))
        if wanted is None or author_key(message.author) in (wanted, None)
    ]
    if not found:
        whose = f" by {author}" if wanted else ""
        raise UserError(f"{path} has no message{whose} with a title of its own. Give another file.")
    dates = pd.DataFrame({"date": [message.date for message in found]})
    return [found[row] for row in oldest_first(dates).index]

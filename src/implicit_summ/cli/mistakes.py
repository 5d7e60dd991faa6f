"""How a command tells a user's mistake."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from implicit_summ.core.errors import user_error_behind
from implicit_summ.core.terminal import guarded_streams


@contextmanager
def one_line_mistakes() -> Iterator[None]:
    """Exit with status 2 and no traceback. Any other error is a fault of ours, and keeps it.

    From here to the command's end, no terminal code of the user's text is printed raw.
    """
    if (context := click.get_current_context(silent=True)) is not None:
        context.with_resource(guarded_streams())
    try:
        yield
    except Exception as error:
        if (mistake := user_error_behind(error)) is None:
            raise
        click.echo(f"Error: {mistake}", err=True)
        sys.exit(2)

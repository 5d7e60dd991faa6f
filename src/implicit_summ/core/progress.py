"""Progress and time left, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NoReturn

from tqdm import tqdm

_quiet = ContextVar("quiet", default=False)


@contextmanager
def quietly() -> Iterator[None]:
    """For a small step within one that has its own bar."""
    before = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(before)


def progress(what: str, total: int, unit: str, done: int = 0) -> "tqdm[NoReturn]":
    """A bar that shows only once a step proves long, and that writes seldom to a log file."""
    terminal = sys.stderr.isatty()
    return tqdm(
        desc=what,
        total=total,
        initial=done,
        unit=f" {unit}",
        delay=2 if terminal else 20,
        mininterval=0.5 if terminal else 20,
        # Batches differ much in length, so the mean speed foretells best.
        smoothing=0,
        leave=False,
        disable=_quiet.get(),
    )

"""Warnings of the parts of messages that cannot be read. A mailbox may hold thousands."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_NAMED = 5

logger = logging.getLogger(__name__)


def warn(place: str, what: str) -> None:
    logger.warning("%s %s.", place, what)


@contextmanager
def first_few_named() -> Iterator[None]:
    """The rest are counted."""
    numbers = count()

    def is_early(_record: logging.LogRecord) -> bool:
        return next(numbers) < _NAMED

    logger.addFilter(is_early)
    try:
        yield
    finally:
        logger.removeFilter(is_early)
    if (total := next(numbers)) > _NAMED:
        logger.warning("%d messages in all hold text that cannot be read.", total)

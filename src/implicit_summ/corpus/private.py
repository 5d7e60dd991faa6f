"""Internal notes, which stay out of summaries and training unless the user asks for them."""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from implicit_summ.core.message import Message

logger = logging.getLogger(__name__)


def without_private(
    messages: Iterable[Message], include: Collection[str] = ()
) -> Iterator[Message]:
    """`include` is `source.include`. A reply to a note becomes one to what the note answered."""
    parents: dict[str, str | None] = {}
    for message in messages:
        if message.parent_id in parents:
            ancestors = (*message.ancestor_ids, message.parent_id)
            message = replace(message, parent_id=parents[message.parent_id], ancestor_ids=ancestors)
        if message.private and "private" not in include:
            parents[message.id] = message.parent_id
        else:
            yield message
    if parents:
        logger.warning("Left out %d private notes. --include private keeps them.", len(parents))

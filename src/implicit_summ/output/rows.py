"""A message as the row that the user had."""

from collections.abc import Mapping
from typing import Any

from implicit_summ.core.message import Message

_MAIL_FIELDS = ("id", "parent_id", "author", "date", "title", "text")


def row_of(message: Message) -> Mapping[str, Any]:
    """The table's own row, or the main fields of a message that came from no table."""
    if message.row is not None:
        return message.row
    return {field: getattr(message, field) for field in _MAIL_FIELDS}

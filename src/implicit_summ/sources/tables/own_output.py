"""What `implicit-summ read` wrote. Its texts are cut already, so it comes back as it is."""

import json
from collections.abc import Collection, Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from implicit_summ.core.message import Labels, Message, Unreadable
from implicit_summ.sources.tables.cells import BadCell, cell_text

_FIELDS = {
    field.name: field
    for field in (*fields(Message), *fields(Labels))
    if field.compare and field.name != "labels"
}
_LABELS = [field.name for field in fields(Labels)]
_ALWAYS = {"id", "parent_id", "author", "date", "title", "text"}
# A user's table may have just those six names too, but hardly one of these beside them.
_SIGNS = {"quoted", "uncut", "ancestor_ids", "inline_quotes", "parent_text", "forwarded"}
# These prove it only when the table has no name that is not ours.
_HINTS = {"automatic", "code", "summaries", "annotations", "sentences"}


def recognises(keys: Collection[str]) -> bool:
    names = set(keys)
    hinted = names & _HINTS and names <= _FIELDS.keys() | _HINTS
    return names >= _ALWAYS and bool(names & _SIGNS or hinted)


def record_message(record: Mapping[str, Any], place: str) -> Message | Unreadable:
    values: dict[str, Any] = {"text": ""}
    try:
        for name in record.keys() & _FIELDS.keys():
            value = record[name]
            if not isinstance(_FIELDS[name].default, tuple):
                value = cell_text(value)
            elif value:
                # A sheet holds a list as JSON.
                value = _items(json.loads(value) if isinstance(value, str) else value)
            if value:
                values[name] = value
        labels = {name: values.pop(name) for name in _LABELS if name in values}
        return _checker().validate_python(values | {"labels": labels})
    except BadCell as error:
        return Unreadable(place, str(error))
    except (ValueError, RecursionError):
        return Unreadable(place, "it has no id, or a field is not as `read` writes it")


def _items(value: Any) -> Any:
    return [_items(item) for item in value] if isinstance(value, list) else cell_text(value)


@cache
def _checker() -> TypeAdapter[Message]:
    return TypeAdapter(Message)

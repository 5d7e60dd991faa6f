"""What a value becomes in a line of JSON, or in a spreadsheet's cell."""

import json
import math
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from implicit_summ.text.cells import Numeral, on_one_line

_encode = json.JSONEncoder(ensure_ascii=False).encode
# pandas's marks of a gap, told by name so that writing does not import pandas.
_GAPS = ("NAType", "NaTType")


def plain_value(value: Any) -> Any:
    """The value as None, a bool, a finite number, text, a date or time, a list or a mapping."""
    if value is None or isinstance(value, str | int | list | Mapping):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None if math.isnan(value) else str(value)
    if type(value).__name__ in _GAPS:
        return None
    if isinstance(value, date | time):
        return value
    if isinstance(value, Decimal):
        return Numeral(value) if value.is_finite() else plain_value(float(value))
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    # numpy's numbers and arrays.
    return plain_value(value.tolist()) if hasattr(value, "tolist") else str(value)


def json_text(value: Any) -> str:
    """JSON on one line. The standard encoder would put quotation marks around a `Numeral`."""
    value = plain_value(value)
    if isinstance(value, Numeral):
        return str(value)
    if isinstance(value, Mapping):
        members = [f"{json_text(str(key))}: {json_text(item)}" for key, item in value.items()]
        return "{" + ", ".join(members) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(json_text, value)) + "]"
    return on_one_line(_encode(value.isoformat() if isinstance(value, date | time) else value))


def readable(value: Any) -> Any:
    """A list with one item to a line, for a person. What that would garble stays as it is."""
    value = plain_value(value)
    if not isinstance(value, list):
        return value
    if all(isinstance(item, Mapping) and {"text", "selected"} <= item.keys() for item in value):
        return "\n".join(
            ("✓ " if item["selected"] else "· ") + " ".join(str(item["text"]).split())
            for item in value
        )
    if all(isinstance(item, str) and item and "\n" not in item for item in value):
        return "\n".join(value)
    return value


def cell_text(value: Any) -> str:
    """Text as it is, nothing for a gap, ISO 8601 for a date, and JSON for the rest."""
    value = plain_value(value)
    if value is None or isinstance(value, str):
        return value or ""
    return value.isoformat() if isinstance(value, date | time) else json_text(value)

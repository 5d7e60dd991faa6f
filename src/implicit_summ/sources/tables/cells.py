"""The text of a cell, whatever type the file gave it."""

import math
from datetime import date, time
from typing import Any

from implicit_summ.sources.files.limits import MAX_TEXT_CHARACTERS, TOO_LONG
from implicit_summ.text.cleaning import encodable

# Where APIs keep the readable part of an object: a person, a reference or a body.
_READABLE_KEYS = (
    *("login", "emailAddress", "email", "address", "username", "displayName", "name"),
    *("display_value", "value", "text", "content", "id", "accountId", "user", "iso8601"),
)
_INLINE_NODES = ("text", "mention", "emoji", "inlineCard", "status", "date")


class BadCell(Exception):
    """A cell with no text to give. A reader may also put one in the cell's place."""

    column: str | None = None


def cell_text(value: Any) -> str:
    try:
        text = _text(value)
    except RecursionError as error:
        raise BadCell("a cell is nested too deeply") from error
    if len(text) > MAX_TEXT_CHARACTERS:
        raise BadCell(f"a cell is {TOO_LONG}")
    return encodable(text)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, BadCell):
        raise value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # Spreadsheets and data frames hold whole numbers as floats, and gaps as NaN.
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError as error:
            raise BadCell("a cell is not text") from error
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if isinstance(value, dict):
        return _object_text(value)
    return str(value)


def is_document(value: Any) -> bool:
    """Whether this is a tree in the Atlassian Document Format, as Jira Cloud's bodies are."""
    return isinstance(value, dict) and value.get("type") == "doc"


def _object_text(value: dict[str, Any]) -> str:
    if is_document(value):
        return _document_text(value)
    keys = [key for key in _READABLE_KEYS if key in value]
    if value and not keys:
        raise BadCell("a cell is not text")
    return next(filter(None, (_text(value[key]) for key in keys)), "")


def _document_text(node: Any) -> str:
    """With `> ` before quoted lines and fences around code, as any other markup becomes."""
    if not isinstance(node, dict):
        raise BadCell("a cell is not text")
    kind = node.get("type")
    if kind in _INLINE_NODES:
        attributes = node["attrs"] if isinstance(node.get("attrs"), dict) else {}
        return _text(node.get("text") or attributes.get("text") or attributes.get("url"))
    children = node["content"] if isinstance(node.get("content"), list) else []
    text = "".join(map(_document_text, children)).removesuffix("\n")
    if kind == "codeBlock":
        return f"```\n{text}\n```\n"
    if kind == "blockquote":
        return "".join(f"> {line}\n" for line in text.split("\n")) + "\n"
    return f"- {text}\n" if kind in ("listItem", "taskItem") else f"{text}\n"

"""What a request may hold. A mistake is told in the request's own terms, and quotes no value."""

import json
import re
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from implicit_summ.core.errors import UserError, suggest

MAX_ROWS, MAX_MESSAGES, MAX_CHARACTERS = 1000, 10_000, 1_000_000
_SHAPE = 'Send {"dataframe_records": [ROW, ...]}.'
_PLAIN_KEY = re.compile(r"[A-Za-z_]{1,24}")
_COUNT, _SHARE = "a whole number, 1 or more", "a number from 0 to 1"
_WANTED = {
    **dict.fromkeys(("id", "parent_id"), "text or a whole number"),
    **dict.fromkeys(("exact", "private", "automatic"), "true or false"),
    **dict.fromkeys(("me", "to", "cc"), "an address, or a list of them"),
    "messages": f"a list of 1 to {MAX_MESSAGES:,} messages",
    "date": "a date, such as 2025-01-31T09:00:00Z",
    "words": _COUNT,
    "sentences": _COUNT,
    "ratio": "a share above 0, up to 1",
    "position": _SHARE,
    "abstractedness": _SHARE,
}
# MLflow's names for the types that are not "string". A column of integers has no empty cells.
COLUMN_TYPES = {
    **dict.fromkeys(
        ("words", "sentences", "ratio", "position", "abstractedness", "score"), "double"
    ),
    "exact": "boolean",
    "unsupported": "strings",
    "reasons": "strings",
}

RowKind = TypeVar("RowKind", bound="Row")


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
TextOrNull = Annotated[Text, BeforeValidator(lambda text: "" if text is None else text)]
Count = Annotated[int, BeforeValidator(_whole), Field(ge=1)]
Share = Annotated[float, Field(ge=0, le=1)]


class Row(BaseModel):
    """`id` comes back with the answer."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
    # The answer's keys.
    outputs: ClassVar[tuple[str, ...]] = ()

    id: Text | int | None = None


class TitlerRow(Row):
    outputs = ("title", "unsupported")

    text: TextOrNull
    author: Text | None = None
    words: Count | None = None
    position: Share | None = None
    abstractedness: Share | None = None


class SummarizerRow(Row):
    outputs = ("summary",)

    text: TextOrNull
    title: Text | None = None
    sentences: Count | None = None
    words: Count | None = None
    ratio: Annotated[Share, Field(gt=0)] | None = None
    exact: bool | None = None


class AuditorRow(Row):
    outputs = ("score", "reasons")

    title: TextOrNull
    text: TextOrNull


class ThreadRow(Row):
    messages: Annotated[list[Any], Field(min_length=1, max_length=MAX_MESSAGES)]
    words: Count | None = None
    me: Text | list[Text] | None = None


class MessageRow(Row):
    text: TextOrNull
    parent_id: Text | int | None = None
    title: Text | None = None
    author: Text | None = None
    author_name: Text | None = None
    to: Text | list[Text] | None = None
    cc: Text | list[Text] | None = None
    date: Text | int | None = None
    role: Text | None = None
    status: Text | None = None
    resolution: Text | None = None
    private: bool | None = None
    automatic: bool | None = None


def parsed(body: bytes) -> dict[str, Any]:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise UserError(f"The body is not JSON in UTF-8. {_SHAPE}") from error
    if not isinstance(request, dict):
        raise UserError(f"The body is not a JSON object. {_SHAPE}")
    return request


def rows_of(request: dict[str, Any]) -> list[Any]:
    """The rows, from any of the forms in which MLflow's clients send a table."""
    given = {key: value for key, value in request.items() if key != "params" or value}
    match given:
        case _ if len(given) != 1:
            pass
        case {"dataframe_records": list(rows)} | {"instances": list(rows)} | {"inputs": list(rows)}:
            return rows
        case {"dataframe_split": {"columns": list(names), "data": list(rows)}}:
            if all(isinstance(row, list) and len(row) == len(names) for row in rows):
                return [dict(zip(map(str, names), row, strict=True)) for row in rows]
    raise UserError(f"The body must have one key, which holds a list of rows. {_SHAPE}")


def checked(kind: type[RowKind], given: Any) -> RowKind:
    if not isinstance(given, dict):
        raise UserError("It must be a JSON object.")
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is what to mend.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    key = str(first["loc"][0]) if first["loc"] else ""
    if key not in kind.model_fields:
        named = f"The key '{key}'" if _PLAIN_KEY.fullmatch(key) else "One key"
        raise UserError(f"{named} is unknown. {suggest(key[:50], kind.model_fields)}")
    if first["type"] == "missing":
        raise UserError(f"'{key}' is missing. Add it.")
    wanted = _WANTED.get(key, f"Unicode text, of at most {MAX_CHARACTERS:,} characters")
    raise UserError(f"'{key}' must be {wanted}.")

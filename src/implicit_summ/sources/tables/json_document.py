"""JSON files: an array of records, or an object that holds one, as an API's page does."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.tables import jsonl
from implicit_summ.sources.tables.blanks import text_lines
from implicit_summ.sources.tables.columns import match_columns, unpack
from implicit_summ.sources.tables.rows import read_rows

# Whether an object is one of those that the caller looks for.
IsRecord = Callable[[Mapping[str, Any]], bool]

# Under these keys an API lists its records, perhaps beside a "message" or "description" of its own.
_PAGE_KEYS = ("tickets", "issues", "result", "results", "data", "items", "records", "messages")
_NOT_SPACE = re.compile(r"[^\s\ufeff]")
_PIECE_CHARACTERS = 2**16


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    def is_record(record: Mapping[str, Any]) -> bool:
        names = unpack(record, source.columns)
        return bool(jsonl.inner_lists(record)) or "text" in match_columns(names, source.columns)

    if _is_json_lines(location, source.encoding, is_record):
        return jsonl.read(location, source)
    rows = (
        jsonl.record_row(f"{location.name}, record {number}", record, page)
        for number, (record, page) in enumerate(
            json_values(location, source.encoding, is_record), 1
        )
    )
    return read_rows(jsonl.with_inner_records(rows), location, source)


def _is_json_lines(location: Location, encoding: str, is_record: IsRecord) -> bool:
    line = next((line for line in text_lines(location, encoding) if line.strip()), "")
    first = jsonl.parse_line(line) if line.lstrip().startswith("{") else None
    return first is not None and _listed(first, is_record, location.name) is None


def json_values(
    location: Location, encoding: str, is_record: IsRecord = bool
) -> Iterator[tuple[Any, dict[str, Any] | None]]:
    """Each record, with the object that lists it if there is one.

    Several arrays or objects may follow one another, as pages that were saved to one file do.
    """
    text = _Text(location, encoding)
    while text.next_character():
        if text.skip("["):
            while not text.skip("]"):
                yield from _in_array(text.value(), is_record, location.name)
                if not text.skip(",") and text.next_character() != "]":
                    raise text.broken("Expecting ',' or ']'")
            continue
        value = text.value()
        if not isinstance(value, dict):
            raise text.broken("Expecting an array or an object")
        listed = _listed(value, is_record, location.name)
        yield from [(value, None)] if listed is None else zip(listed, repeat(value))


def _in_array(value: Any, is_record: IsRecord, name: str) -> Iterable[tuple[Any, Any]]:
    """An array may hold whole pages, as `gh api --slurp` and `jq --slurp` write them."""
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return zip(value, repeat(None))
    may_be_page = isinstance(value, dict) and value.keys() & _PAGE_KEYS and "id" not in value
    if may_be_page and not is_record(value) and (listed := _listed(value, is_record, name)):
        return zip(listed, repeat(value))
    return [(value, None)]


def _listed(page: dict[str, Any], is_record: IsRecord, name: str) -> list[Any] | None:
    """The records that an object lists, or None when it is a record itself."""
    if jsonl.inner_lists(page):
        return None
    inner = [value for value in page.values() if isinstance(value, dict)]
    lists = {
        key: value
        for holder in (*inner, page)
        for key, value in holder.items()
        if isinstance(value, list)
        and (
            any(isinstance(v, dict) for v in value)
            if value
            else holder is page or key in _PAGE_KEYS
        )
    }
    wanted = [
        key
        for key, items in lists.items()
        if any(is_record(item) for item in items[:100] if isinstance(item, dict))
    ]
    usual = [key for key in wanted if key in _PAGE_KEYS]
    if not usual and is_record(page):
        return None
    # With no record anywhere, the longest list's keys make the most helpful error.
    keys = usual or wanted or sorted(lists, key=lambda key: len(lists[key]))[-1:]
    if len(keys) > 1:
        raise UserError(
            f"{name} holds several lists of messages ({', '.join(keys)}). Keep one in the file."
        )
    return lists[keys[0]] if keys else None


class _Text:
    """A window on the file that moves value by value, so that a long array is never held whole."""

    def __init__(self, location: Location, encoding: str) -> None:
        self._name, self._lines = location.name, text_lines(location, encoding)
        self._window, self._at, self._lines_before = "", 0, 0

    def next_character(self) -> str:
        while not (found := _NOT_SPACE.search(self._window, self._at)):
            self._at = len(self._window)
            if not self._widen():
                return ""
        self._at = found.start()
        return found.group()

    def skip(self, character: str) -> bool:
        found = self.next_character() == character
        self._at += found
        return found

    def value(self) -> Any:
        self.next_character()
        while True:
            try:
                value, end = jsonl.DECODER.raw_decode(self._window, self._at)
            except RecursionError as error:
                raise self.broken("Nested too deeply") from error
            except json.JSONDecodeError as error:
                cut_off = error.pos >= len(self._window) or error.msg.startswith("Unterminated")
                if not (cut_off and self._widen()):
                    self._at = error.pos
                    raise self.broken(error.msg.removesuffix(" at")) from error
            else:
                self._check_length(end - self._at)
                self._at = end
                return value

    def broken(self, cause: str) -> UserError:
        line = self._lines_before + self._window.count("\n", 0, self._at) + 1
        return UserError(
            f"{self._name}, line {line}: this is not JSON ({cause}). Mend it, or export it again."
        )

    def _check_length(self, length: int) -> None:
        if length > MAX_MESSAGE_BYTES:
            raise UserError(
                f"{self._name} holds an object of over {MAX_MESSAGE_BYTES // 2**20} MB, which is "
                "the limit. Export it as an array, or as JSON Lines."
            )

    def _widen(self) -> bool:
        """Drop what was read, and at least double the rest. False at the end of the file."""
        rest = self._window[self._at :]
        self._check_length(len(rest))
        pieces, wanted = [], max(len(rest), _PIECE_CHARACTERS)
        while wanted > 0 and (line := next(self._lines, "")):
            pieces.append(line)
            wanted -= len(line)
        if pieces:
            self._lines_before += self._window.count("\n", 0, self._at)
            self._window, self._at = "".join([rest, *pieces]), 0
        return bool(pieces)

"""JSON Lines: one object, and one message, to a line."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.limits import NoMessages
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.tables.blanks import text_lines
from implicit_summ.sources.tables.columns import PAGE
from implicit_summ.sources.tables.exporters import EXPORTERS
from implicit_summ.sources.tables.rows import Row, read_rows
from implicit_summ.text.cells import Numeral

# Numbers stay as they were written, since an id must come back unchanged.
DECODER = json.JSONDecoder(
    parse_int=Numeral, parse_float=Numeral, parse_constant=lambda _: None, strict=False
)
_LINES_THAT_TELL_THE_FORMAT = 100
_INNER_LISTS = [path.split(".") for exporter in EXPORTERS for path in exporter.lists.split()]


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    rows = line_rows(location, source.encoding)
    first = list(islice(rows, _LINES_THAT_TELL_THE_FORMAT))
    if first and not any(isinstance(row, Row) for row in first):
        raise NoMessages(
            f"{first[0].place}: this is not JSON Lines. Put one whole object on each line, "
            "or set --format (source.format) to json."
        )
    yield from read_rows(with_inner_records(chain(first, rows)), location, source)


def parse_line(line: str) -> dict[str, Any] | None:
    try:
        # Files that were joined have a byte order mark in the middle, and lines that were cut
        # from an array keep their comma.
        record = DECODER.decode(line.removeprefix("\ufeff").rstrip().removesuffix(","))
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def line_rows(location: Location, encoding: str) -> Iterator[Row | Unreadable]:
    for number, line in enumerate(text_lines(location, encoding), start=1):
        if not line.isspace():
            place, record = f"{location.name}, line {number}", parse_line(line)
            yield Unreadable(place, "not a JSON object") if record is None else Row(place, record)


def inner_lists(document: Mapping[str, Any]) -> list[tuple[Mapping[str, Any], list[Any]]]:
    """The lists of records deep in a forum's topic or a whole account, each with what holds it."""
    found = []
    for *steps, last in (path for path in _INNER_LISTS if path[0] in document):
        holders: list[tuple[Mapping[str, Any], Any]] = [(document, document)]
        for step in steps:
            inner = [(page, at.get(step)) for page, at in holders if isinstance(at, Mapping)]
            holders = [(page, at) for page, at in inner if isinstance(at, dict)]
            holders += [(item, item) for _, at in inner if isinstance(at, list) for item in at]
        lists = ((page, at.get(last)) for page, at in holders if isinstance(at, dict))
        found += [(page, records) for page, records in lists if isinstance(records, list)]
    return found


def with_inner_records(rows: Iterable[Row | Unreadable]) -> Iterator[Row | Unreadable]:
    for row in rows:
        if isinstance(row, Unreadable) or not (lists := inner_lists(row.values)):
            yield row
            continue
        for page, records in lists:
            prefix = "" if page is row.values else f"{page.get('id')}/"
            for number, record in enumerate(records, start=1):
                yield record_row(f"{row.place}, item {prefix}{number}", record, page, prefix)


def record_row(
    place: str, record: Any, page: Mapping[str, Any] | None, prefix: str = ""
) -> Row | Unreadable:
    if not isinstance(record, dict):
        return Unreadable(place, "not a JSON object")
    return Row(place, record | {PAGE: page}, record, prefix) if page else Row(place, record)

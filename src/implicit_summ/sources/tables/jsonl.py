"""JSON Lines: one object, and one message, to a line."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.tables.rows import Row, read_rows
from implicit_summ.text.cells import Numeral

# Numbers stay as they were written, since an id must come back unchanged.
DECODER = json.JSONDecoder(
    parse_int=Numeral, parse_float=Numeral, parse_constant=lambda _: None, strict=False
)
_LINES_THAT_TELL_THE_FORMAT = 100


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    rows = line_rows(location, source.encoding)
    first = list(islice(rows, _LINES_THAT_TELL_THE_FORMAT))
    if first and not any(isinstance(row, Row) for row in first):
        raise UserError(
            f"{first[0].place}: this is not JSON Lines. Put one whole object on each line, "
            "or set --format (source.format) to json."
        )
    yield from read_rows(chain(first, rows), location, source)


def parse_line(line: str) -> dict[str, Any] | None:
    try:
        # Files that were joined have a byte order mark in the middle, and lines that were cut
        # from an array keep their comma.
        record = DECODER.decode(line.removeprefix("\ufeff").rstrip().removesuffix(","))
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def line_rows(location: Location, encoding: str) -> Iterator[Row | Unreadable]:
    for number, line in enumerate(location.lines(encoding), start=1):
        if not line.isspace():
            place, record = f"{location.name}, line {number}", parse_line(line)
            yield Unreadable(place, "not a JSON object") if record is None else Row(place, record)

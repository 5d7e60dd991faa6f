"""A table's rows as they were written. Unlike messages they need no body, and nothing is cut."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, repeat
from typing import Any, TypeVar

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.sources import check_paths
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.formats import file_format
from implicit_summ.sources.tables import delimited, jsonl, parquet, xlsx
from implicit_summ.sources.tables.cells import BadCell, cell_text
from implicit_summ.sources.tables.header_row import (
    Line,
    filled,
    names_in,
    refuse_repeats,
    split_header,
)
from implicit_summ.sources.tables.rows import ROWS_THAT_NAME_THE_KEYS, Row, unpack
from implicit_summ.sources.walk import find_files

TABLES = ("csv", "xlsx", "parquet", "json", "jsonl")
# The one column of a file that names none, such as plain lines or a JSON list of strings.
LINES = "lines"

# Whether a cell is the name of a column that the caller looks for.
Known = Callable[[str], bool]
_Read = TypeVar("_Read", Row, Line)


@dataclass(frozen=True)
class Table:
    """`rows` can be read once."""

    name: str
    columns: list[str]
    rows: Iterator[Row]


@contextmanager
def opened(name: str) -> Iterator[tuple[Location, str]]:
    """One file or pipe, with its format: "text" when nothing tells another."""
    check_paths([name])
    # Named as text, a file may have any ending, such as .hyp or .out.
    found = find_files(name, "text", among_others=False)
    location, _ = next(found)
    try:
        yield location, file_format(location) or "text"
    except OSError as error:
        raise UserError(f"{name} cannot be read: {error.strerror}.") from error


def read_table(location: Location, kind: str, source: SourceParameters, known: Known) -> Table:
    """A row that cannot be read is an error, since leaving it out would change the result."""
    rows = (
        Row(row.place, unpack(row.values, source.columns))
        for row in map(_readable, _rows(location, kind, source, known))
    )
    first = list(islice(rows, ROWS_THAT_NAME_THE_KEYS))
    if not first:
        raise UserError(f"{location.name} holds no rows. Check the path.")
    columns = dict.fromkeys(name for row in first for name in row.values)
    return Table(location.name, list(columns), chain(first, rows))


def text_in(place: str, column: str, value: Any) -> str:
    try:
        return cell_text(value)
    except BadCell as error:
        raise UserError(f"{place}, column '{column}': {error}. Put text there.") from error


def _readable(row: _Read | Unreadable) -> _Read:
    if isinstance(row, Unreadable):
        raise UserError(f"{row.place}: {row.reason}. Mend it, or export the file again.")
    return row


def _rows(
    location: Location, kind: str, source: SourceParameters, known: Known
) -> Iterator[Row | Unreadable]:
    if kind == "csv":
        lines = delimited.csv_lines(location, source.encoding, partial(_clues, known))
        return _named(lines, known, cells_can_slip=True)
    if kind == "xlsx":
        return _named(xlsx.sheet_lines(location, source), known, cells_can_slip=False)
    if kind == "parquet":
        return parquet.table_rows(location)
    if kind == "jsonl":
        return jsonl.line_rows(location, source.encoding)
    if kind == "json":
        return _json_rows(location, source.encoding, known)
    return (
        Row(f"{location.name}, line {number}", {LINES: line.removesuffix("\n")})
        for number, line in enumerate(location.lines(source.encoding), start=1)
    )


def _clues(known: Known, names: list[str]) -> int:
    """A known name is one, and any other name beside it is the second."""
    return filled(names) if any(map(known, names)) else 0


def _named(
    lines: Iterable[Line | Unreadable], known: Known, *, cells_can_slip: bool
) -> Iterator[Row]:
    clues = partial(_clues, known)
    top, below = split_header(map(_readable, lines), clues, cells_can_slip=cells_can_slip)
    if top is None:
        return
    header = names_in(top.cells)
    refuse_repeats(top, filter(known, header))
    for line in map(_readable, below):
        cells = zip(header, chain(line.cells, repeat("")), strict=False)
        yield Row(line.place, {name: cell for name, cell in cells if name})


def _json_rows(location: Location, encoding: str, known: Known) -> Iterator[Row | Unreadable]:
    """JSON Lines, a list, an object that holds one list of records, or an object keyed by id."""
    start = list(islice(filter(str.strip, location.lines(encoding)), 2))
    if len(start) != 1 and (not start or jsonl.parse_line(start[0]) is not None):
        yield from jsonl.line_rows(location, encoding)
        return
    try:
        whole = jsonl.DECODER.decode("".join(location.lines(encoding)))
    except (json.JSONDecodeError, RecursionError) as error:
        raise UserError(f"{location.name} is not JSON ({error}). Export it again.") from error
    if isinstance(whole, dict):
        whole = _records_in(whole, known)
    for number, item in enumerate(whole if isinstance(whole, list) else [whole], start=1):
        values = item if isinstance(item, dict) else {LINES: item}
        yield Row(f"{location.name}, record {number}", values)


def _records_in(whole: dict[str, Any], known: Known) -> list[Any]:
    lists = [value for value in whole.values() if isinstance(value, list) and value]
    tables = [value for value in lists if isinstance(value[0], dict)]
    if "id" not in whole and len(tables) == 1:
        return tables[0]
    if any(map(known, whole)):
        return lists[0] if len(whole) == len(lists) == 1 else [whole]
    return [
        {"id": key} | (value if isinstance(value, dict) else {LINES: value})
        for key, value in whole.items()
    ]

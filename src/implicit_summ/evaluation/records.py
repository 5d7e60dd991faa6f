"""A table's rows as they were written. Unlike messages they need no body, and nothing is cut."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.core.parameters import SourceParameters
from implicit_summ.sources import check_paths, delimited, jsonl, parquet, xlsx
from implicit_summ.sources.cells import BadCell, cell_text
from implicit_summ.sources.formats import file_format
from implicit_summ.sources.grid import HEADER_ROWS, Line, filled
from implicit_summ.sources.limits import MAX_TEXT_CHARACTERS
from implicit_summ.sources.location import Location
from implicit_summ.sources.rows import ROWS_THAT_NAME_THE_KEYS, Row, unpack
from implicit_summ.sources.walk import find_files

TABLES = ("csv", "xlsx", "parquet", "json", "jsonl")
# The one column of a file that names none, such as plain lines or a JSON list of strings.
LINES = "lines"

# Whether a cell is the name of a column that the caller looks for.
Known = Callable[[str], bool]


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


def _readable(row: Row | Unreadable) -> Row:
    if isinstance(row, Unreadable):
        raise UserError(f"{row.place}: {row.reason}. Mend it, or export the file again.")
    return row


def _rows(
    location: Location, kind: str, source: SourceParameters, known: Known
) -> Iterator[Row | Unreadable]:
    if kind == "csv":
        return _named(_csv_lines(location, source, known), known, cells_can_slip=True)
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


def _csv_lines(
    location: Location, source: SourceParameters, known: Known
) -> Iterator[Line | Unreadable]:
    csv.field_size_limit(MAX_TEXT_CHARACTERS)
    lines = location.lines(source.encoding, newline="")
    start = list(islice(lines, delimited.SAMPLE_LINES))

    def fit(delimiter: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        # A cell that is too long is reported when its row is read.
        with suppress(csv.Error):
            rows.extend(islice(filter(filled, csv.reader(start, delimiter=delimiter)), HEADER_ROWS))
        header = rows[_header_position(rows, known)] if rows else []
        return sum(map(known, _names(header))), len(header)

    delimiter = max(delimited.DELIMITERS, key=fit)
    return delimited.split_lines(chain(start, lines), delimiter, fit(delimiter)[1], location.name)


def _names(cells: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell).lstrip("\ufeff").strip() for cell in cells]


def _header_position(rows: Sequence[Sequence[Any]], known: Known) -> int:
    """Only a title may stand above the column names, and it is narrower than its table."""
    widest = 0
    for number, cells in enumerate(rows):
        if filled(cells) > max(widest, 1) and any(map(known, _names(cells))):
            return number
        widest = max(widest, filled(cells))
    return 0


def _named(
    lines: Iterable[Line | Unreadable], known: Known, *, cells_can_slip: bool
) -> Iterator[Row | Unreadable]:
    lines = iter(lines)
    start = list(islice(lines, HEADER_ROWS))
    yield from (line for line in start if isinstance(line, Unreadable))
    rows = [line.cells for line in start if isinstance(line, Line)]
    if not rows:
        return
    position = _header_position(rows, known)
    header = _names(rows[position])
    if twice := [name for name in header if known(name) and header.count(name) > 1]:
        place = start[position].place
        raise UserError(f"{place}: two columns are called '{twice[0]}'. Rename one.")
    for line in chain(start[position + 1 :], lines):
        if isinstance(line, Unreadable):
            yield line
        elif cells_can_slip and filled(line.cells[len(header) :]):
            yield Unreadable(line.place, "more cells than columns")
        # Files that were joined repeat their column names.
        elif len(header) == 1 or _names(line.cells) != header:
            cells = chain(line.cells, [""] * len(header))
            yield Row(line.place, {n: cell for n, cell in zip(header, cells, strict=False) if n})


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

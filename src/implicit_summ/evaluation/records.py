"""A table's rows as they were written. Unlike messages they need no body, and nothing is cut."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.sources import check_paths
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.formats import file_format
from implicit_summ.sources.tables import delimited, jsonl, parquet, xlsx
from implicit_summ.sources.tables.cells import BadCell, cell_text
from implicit_summ.sources.tables.columns import unpack
from implicit_summ.sources.tables.grid import Sought, filled
from implicit_summ.sources.tables.json_document import json_values
from implicit_summ.sources.tables.rows import ROWS_THAT_NAME_THE_KEYS, Row
from implicit_summ.sources.walk import find_files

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
    columns = dict.fromkeys(name for row in first for name in row.values if name)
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
    def clues(names: list[str]) -> int:
        """A known name is one, and any other name beside it is the second."""
        return filled(names) if any(map(known, names)) else 0

    if kind in ("csv", "xlsx"):
        sought = Sought(clues, lambda names, _: list(filter(known, names)))
        return (delimited if kind == "csv" else xlsx).table_rows(location, source, sought)
    if kind == "parquet":
        return parquet.table_rows(location)
    if kind == "jsonl":
        return jsonl.line_rows(location, source.encoding)
    if kind == "json":
        return _json_rows(location, source, known)
    return (
        Row(f"{location.name}, line {number}", {LINES: line.removesuffix("\n")})
        for number, line in enumerate(location.lines(source.encoding), start=1)
    )


def _json_rows(location: Location, source: SourceParameters, known: Known) -> Iterator[Row]:
    """All that `read` takes, and also a list of texts or an object that is keyed by id."""

    def is_record(record: Mapping[str, Any]) -> bool:
        # One known name may be the title of a whole run.
        return "id" in record or sum(map(known, unpack(record, source.columns))) > 1

    items = (item for item, _ in json_values(location, source.encoding, is_record))
    start = list(islice(items, 2))
    if len(start) == 1 and isinstance(start[0], dict):
        start = _records_in(start[0], known, source)
    for number, item in enumerate(chain(start, items), start=1):
        values = item if isinstance(item, dict) else {LINES: item}
        yield Row(f"{location.name}, record {number}", values)


def _records_in(whole: dict[str, Any], known: Known, source: SourceParameters) -> list[Any]:
    if any(map(known, unpack(whole, source.columns))):
        only, *others = whole.values()
        return only if isinstance(only, list) and not others else [whole]
    return [
        {"id": key} | (value if isinstance(value, dict) else {LINES: value})
        for key, value in whole.items()
    ]

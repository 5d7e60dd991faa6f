"""Tables whose column names stand in a row, as in CSV files and spreadsheets."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.core.parameters import Columns
from implicit_summ.sources.columns import distinct, find_columns, is_jira, match_columns, plain
from implicit_summ.sources.rows import Row

# How many rows, not counting empty ones, are searched for the column names.
HEADER_ROWS = 30


class Line(NamedTuple):
    place: str
    cells: Sequence[Any]
    # The cells as the user had them, where `cells` has been tidied.
    written: Sequence[Any] | None = None


def filled(cells: Sequence[Any]) -> int:
    return sum(bool(cell.strip()) if isinstance(cell, str) else cell is not None for cell in cells)


def header_position(rows: Sequence[Sequence[Any]], given: Columns) -> int | None:
    """Which of these first rows holds the column names, the body's among them."""
    position, widest = None, 0
    for number, cells in enumerate(rows):
        # Only a title may stand above the names, and a title is narrower than its table.
        if filled(cells) <= widest:
            continue
        widest = filled(cells)
        layout = match_columns(_names(cells), given)
        # One usual word proves little: it may be a title, or a cell that says "question".
        if "text" in layout and (len(layout) > 1 or given.text):
            return number
        if "text" in layout and number == 0:
            position = 0
    return position


def named_rows(
    lines: Iterable[Line | Unreadable], given: Columns, *, cells_can_slip: bool
) -> Iterator[Row | Unreadable]:
    """The rows below the column names. `lines` holds no empty rows.

    In a CSV file a stray delimiter or line break moves cells, which a row's length gives away.
    """
    lines = iter(lines)
    start = list(islice(lines, HEADER_ROWS))
    rows = [line.cells if isinstance(line, Line) else () for line in start]
    if not any(rows):
        yield from (line for line in chain(start, lines) if isinstance(line, Unreadable))
        return
    position = header_position(rows, given)
    if position is None:
        position = _likeliest_header(rows)
    header, width = _names(rows[position]), len(rows[position])
    layout = find_columns(header, given, start[position].place)
    for first, *_ in layout.values():
        if header.count(first) > 1:
            raise UserError(
                f"{start[position].place}: two columns are called '{first}'. Rename one."
            )
    body = header.index(layout["text"][0])
    comments = [n for n, name in enumerate(header) if plain(name) == "comment" and n != body]
    jira = is_jira(header)
    # A sheet's rows end in as many empty cells as happen to have a style.
    own_names = _own_names(start[position], width if cells_can_slip else len(header))
    for line in chain(start[position + 1 :], lines):
        if isinstance(line, Unreadable):
            yield line
        elif cells_can_slip and filled(line.cells[width:]):
            yield Unreadable(line.place, "more cells than columns")
        elif cells_can_slip and len(line.cells) == 1 and body > 0:
            yield Unreadable(line.place, "only one cell")
        # Files that were joined repeat their column names.
        elif len(header) == 1 or _names(line.cells) != header:
            cells = [*line.cells, *[""] * (len(header) - len(line.cells))]
            values = dict(zip(header, cells, strict=False))
            if jira:
                values["comments"] = [_jira_comment(str(cells[n])) for n in comments if cells[n]]
            yield Row(line.place, values, _own_row(own_names, line, "" if cells_can_slip else None))


def _own_names(line: Line | Unreadable, width: int) -> list[str]:
    assert isinstance(line, Line)
    cells = (line.written or line.cells)[:width]
    return distinct("" if cell is None else str(cell).lstrip("\ufeff") for cell in cells)


def _own_row(names: list[str], line: Line, gap: str | None) -> dict[str, Any]:
    """Every column's cell, and those that stand to the right of the last name."""
    cells = list(line.written or line.cells)
    while len(cells) > len(names) and not filled(cells[-1:]):
        cells.pop()
    if len(cells) > len(names):
        names = distinct([*names, *[""] * (len(cells) - len(names))])
    return dict(zip(names, chain(cells, repeat(gap)), strict=False))


def _names(cells: Sequence[Any]) -> list[str]:
    names = ["" if cell is None else str(cell).strip().lstrip("\ufeff") for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def _likeliest_header(rows: Sequence[Sequence[Any]]) -> int:
    """The row to quote in the error: the first that is not a title of one cell."""
    wide = (number for number, cells in enumerate(rows) if filled(cells) > 1)
    return next(wide, next(number for number, cells in enumerate(rows) if cells))


def _jira_comment(cell: str) -> dict[str, str]:
    """Jira gives each comment a column, and writes it as `date;author;text`."""
    parts = cell.split(";", 2)
    if len(parts) == 3 and parts[0][:1].isdigit():
        return dict(zip(("date", "author", "text"), parts, strict=True))
    return {"text": cell}

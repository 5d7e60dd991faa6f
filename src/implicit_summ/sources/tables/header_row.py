"""Finding the row of column names in a CSV file or a sheet, and the rows below it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.limits import MAX_COLUMNS

# How many rows, not counting empty ones, are searched for the column names.
HEADER_ROWS = 30

# How many signs a row's cells give of being the column names. Two are proof.
Clues = Callable[[list[str]], int]


class Line(NamedTuple):
    place: str
    cells: Sequence[Any]
    # The cells as the user had them, where `cells` has been tidied.
    written: Sequence[Any] | None = None


def filled(cells: Sequence[Any]) -> int:
    return sum(bool(cell.strip()) if isinstance(cell, str) else cell is not None for cell in cells)


def names_in(cells: Sequence[Any]) -> list[str]:
    names = ["" if cell is None else str(cell).strip().lstrip("\ufeff") for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def header_position(rows: Sequence[Sequence[Any]], clues: Clues) -> int | None:
    """Which of these first rows holds the column names."""
    position, widest = None, 0
    for number, cells in enumerate(rows):
        # Only a title may stand above the names, and a title is narrower than its table.
        if (width := filled(cells)) <= widest:
            continue
        widest, found = width, clues(names_in(cells[:MAX_COLUMNS]))
        # One usual word proves little: it may be a title, or a cell that says "question".
        if found > 1:
            return number
        if found and number == 0:
            position = 0
    return position


def split_header(
    lines: Iterable[Line | Unreadable], clues: Clues, *, cells_can_slip: bool
) -> tuple[Line | None, Iterator[Line | Unreadable]]:
    """The line of names, unless none can be read, and those below it. `lines` holds no empty one.

    In a CSV file a stray delimiter or line break moves cells, which a row's length gives away.
    """
    lines = iter(lines)
    start = list(islice(lines, HEADER_ROWS))
    rows = [line.cells if isinstance(line, Line) else () for line in start]
    if not any(rows):
        return None, chain(start, lines)
    position = header_position(rows, clues)
    if position is None:
        position = _likeliest_header(rows)
    header = start[position]
    assert isinstance(header, Line)
    if len(header.cells) > MAX_COLUMNS:
        raise UserError(
            f"{header.place}: over {MAX_COLUMNS:,} columns, which is the limit. Export fewer."
        )
    return header, _below(header, chain(start[position + 1 :], lines), cells_can_slip)


def refuse_repeats(header: Line, wanted: Iterable[str]) -> None:
    names = Counter(names_in(header.cells))
    if twice := next((name for name in wanted if names[name] > 1), None):
        raise UserError(f"{header.place}: two columns are called '{twice}'. Rename one.")


def _below(
    header: Line, lines: Iterable[Line | Unreadable], cells_can_slip: bool
) -> Iterator[Line | Unreadable]:
    names = names_in(header.cells)
    for line in lines:
        if isinstance(line, Unreadable):
            yield line
        elif cells_can_slip and filled(line.cells[len(header.cells) :]):
            yield Unreadable(line.place, "more cells than columns")
        # Files that were joined repeat their column names.
        elif len(names) == 1 or names_in(line.cells) != names:
            yield line


def _likeliest_header(rows: Sequence[Sequence[Any]]) -> int:
    """The first row that is not a title of one cell."""
    wide = (number for number, cells in enumerate(rows) if filled(cells) > 1)
    return next(wide, next(number for number, cells in enumerate(rows) if cells))

"""From the lines of a CSV file or a sheet to rows, with a name for each cell."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice, repeat
from operator import is_not
from typing import Any, NamedTuple

from implicit_summ.config.source import Columns
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.limits import MAX_COLUMNS
from implicit_summ.sources.tables import blanks
from implicit_summ.sources.tables.columns import distinct, find_columns, match_columns
from implicit_summ.sources.tables.rows import Row

# How many rows, not counting empty ones, are searched for the column names.
HEADER_ROWS = 30


class Line(NamedTuple):
    place: str
    cells: Sequence[Any]
    # The cells as the user had them, where `cells` has been tidied.
    written: Sequence[Any] | None = None


class Sought(NamedTuple):
    """The columns that a caller looks for."""

    # How many signs a row's cells give of being the column names. Two are proof.
    clues: Callable[[list[str]], int]
    # Of these names at this place, those that will be used. Every row must reach the first.
    used: Callable[[list[str], str], list[str]]


def message_columns(given: Columns) -> Sought:
    """A table of messages names its body. Each further field is a clue, as is the user's word."""

    def clues(names: list[str]) -> int:
        layout = match_columns(names, given)
        return len(layout) + bool(given.text) if "text" in layout else 0

    def used(names: list[str], place: str) -> list[str]:
        layout = find_columns(names, given, place)
        main = ("text", "id", "title", "parent_id", "author", "date", "reply", "ticket_id", "role")
        return [layout[field][0] for field in main if field in layout]

    return Sought(clues, used)


def filled(cells: Sequence[Any]) -> int:
    return len(_filled_places(cells))


def _filled_places(cells: Sequence[Any]) -> list[int]:
    # A sheet's row may have thousands of gaps, which this passes over at the speed of C.
    stored = compress(count(), map(is_not, cells, repeat(None)))
    return [n for n in stored if not isinstance(cells[n], str) or cells[n].strip()]


def _names_in(cells: Sequence[Any]) -> list[str]:
    names = ["" if cell is None else str(cell).strip().lstrip("\ufeff") for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def header_position(rows: Sequence[Sequence[Any]], sought: Sought) -> int | None:
    """Which of these first rows holds the column names."""
    position, widest = None, 0
    for number, cells in enumerate(rows):
        # Only a title may stand above the names, and a title is narrower than its table.
        if (width := filled(cells)) <= widest:
            continue
        widest, found = width, sought.clues(_names_in(cells[:MAX_COLUMNS]))
        # One usual word proves little: it may be a title, or a cell that says "question".
        if found > 1:
            return number
        if found and number == 0:
            position = 0
    return position


def named_rows(
    lines: Iterable[Line | Unreadable], sought: Sought, *, cells_can_slip: bool
) -> Iterator[Row | Unreadable]:
    """The rows below the column names. `lines` holds no empty one.

    In a CSV file a stray delimiter or line break moves cells, which a row's length gives away.
    """
    lines = iter(lines)
    start = list(islice(lines, HEADER_ROWS))
    rows = [line.cells if isinstance(line, Line) else () for line in start]
    if not any(rows):
        yield from (line for line in chain(start, lines) if isinstance(line, Unreadable))
        return
    position = header_position(rows, sought)
    if position is None:
        # The first row that is not a title of one cell.
        wide = (number for number, cells in enumerate(rows) if filled(cells) > 1)
        position = next(wide, next(number for number, cells in enumerate(rows) if cells))
    top = start[position]
    assert isinstance(top, Line)
    header = _Header(top, sought, cells_can_slip)
    for line in chain(start[position + 1 :], lines):
        if isinstance(line, Unreadable):
            yield line
        elif not header.is_repeated_in(line):
            yield header.row(line)


class _Header:
    def __init__(self, top: Line, sought: Sought, cells_can_slip: bool) -> None:
        if len(top.cells) > MAX_COLUMNS:
            raise UserError(
                f"{top.place}: over {MAX_COLUMNS:,} columns, which is the limit. Export fewer."
            )
        self._names, self._cells_can_slip = _names_in(top.cells), cells_can_slip
        used, counts = sought.used(self._names, top.place), Counter(self._names)
        if twice := next((name for name in used if counts[name] > 1), None):
            raise UserError(f"{top.place}: two columns are called '{twice}'. Rename one.")
        self._one_cell_will_do = not used or used[0] == self._names[0]
        self._keys = distinct(self._names)
        # A sheet's rows end in as many empty cells as happen to have a style.
        written = (top.written or top.cells)[: len(top.cells if cells_can_slip else self._names)]
        self._written = distinct("" if c is None else str(c).lstrip("\ufeff") for c in written)
        self._blanks = blanks.Blanks(top.place)

    def is_repeated_in(self, line: Line) -> bool:
        """Files that were joined repeat their column names."""
        names = self._names
        return len(names) > 1 and _names_in(line.cells[: len(names)]) == names

    def row(self, line: Line) -> Row | Unreadable:
        width, places = len(self._written), _filled_places(line.cells)
        self._blanks.count(blanks.CELL * width, len(places))
        aside = [n for n in places if n >= width]
        if self._cells_can_slip and aside:
            return Unreadable(line.place, "more cells than columns")
        if self._cells_can_slip and len(line.cells) == 1 and not self._one_cell_will_do:
            return Unreadable(line.place, "only one cell")
        values = dict(zip(self._keys, chain(line.cells, repeat("")), strict=False))
        # The user's row also keeps the cells that stand to the right of the last name.
        cells = line.written or line.cells
        names = distinct([*self._written, *[""] * len(aside)]) if aside else self._written
        gaps = ["" if self._cells_can_slip else None] * (width - len(cells))
        written = chain(cells[:width], gaps, (cells[n] for n in aside))
        return Row(line.place, values, dict(zip(names, written, strict=True)))

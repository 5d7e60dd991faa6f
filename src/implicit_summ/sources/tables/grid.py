"""From the lines of a CSV file or a sheet to rows of messages, with a name for each cell."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any

from implicit_summ.config.source import Columns
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.tables.columns import (
    distinct,
    find_columns,
    is_jira,
    match_columns,
    plain,
)
from implicit_summ.sources.tables.header_row import (
    Clues,
    Line,
    filled,
    names_in,
    refuse_repeats,
    split_header,
)
from implicit_summ.sources.tables.rows import Row


def body_clues(given: Columns) -> Clues:
    """A table of messages names its body. Each further field is a clue, as is the user's word."""

    def clues(names: list[str]) -> int:
        layout = match_columns(names, given)
        return len(layout) + bool(given.text) if "text" in layout else 0

    return clues


def named_rows(
    lines: Iterable[Line | Unreadable], given: Columns, *, cells_can_slip: bool
) -> Iterator[Row | Unreadable]:
    top, below = split_header(lines, body_clues(given), cells_can_slip=cells_can_slip)
    if top is None:
        yield from (line for line in below if isinstance(line, Unreadable))
        return
    header = names_in(top.cells)
    layout = find_columns(header, given, top.place)
    refuse_repeats(top, (first for first, *_ in layout.values()))
    body = header.index(layout["text"][0])
    comments = [n for n, name in enumerate(header) if plain(name) == "comment" and n != body]
    jira = is_jira(header)
    # A sheet's rows end in as many empty cells as happen to have a style.
    own_names = _own_names(top, len(top.cells if cells_can_slip else header))
    for line in below:
        if isinstance(line, Unreadable):
            yield line
        elif cells_can_slip and len(line.cells) == 1 and body > 0:
            yield Unreadable(line.place, "only one cell")
        else:
            cells = [*line.cells, *[""] * (len(header) - len(line.cells))]
            values = dict(zip(header, cells, strict=False))
            if jira:
                values["comments"] = [_jira_comment(str(cells[n])) for n in comments if cells[n]]
            yield Row(line.place, values, _own_row(own_names, line, "" if cells_can_slip else None))


def _own_names(line: Line, width: int) -> list[str]:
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


def _jira_comment(cell: str) -> dict[str, str]:
    """Jira gives each comment a column, and writes it as `date;author;text`."""
    parts = cell.split(";", 2)
    if len(parts) == 3 and parts[0][:1].isdigit():
        return dict(zip(("date", "author", "text"), parts, strict=True))
    return {"text": cell}

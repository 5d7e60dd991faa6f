"""CSV and TSV tables. Every cell is text, also `null`, `NA` and `007`."""

import csv
import logging
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.limits import MAX_TEXT_CHARACTERS, TOO_LONG
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.tables.blanks import text_lines
from implicit_summ.sources.tables.grid import (
    HEADER_ROWS,
    Line,
    Sought,
    filled,
    header_position,
    message_columns,
    named_rows,
)
from implicit_summ.sources.tables.rows import Row, read_rows
from implicit_summ.text.cells import unguarded

_DELIMITERS = ",;\t|"
_SAMPLE_LINES = 200
# How often the same lines may be read again after quotes that were never closed.
_REREADS = 10

logger = logging.getLogger(__name__)


class _Fit(NamedTuple):
    finds_names: bool
    width: int
    rows_that_fit: int


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    return read_rows(
        table_rows(location, source, message_columns(source.columns)), location, source
    )


def table_rows(
    location: Location, source: SourceParameters, sought: Sought
) -> Iterator[Row | Unreadable]:
    csv.field_size_limit(MAX_TEXT_CHARACTERS)
    lines = text_lines(location, source.encoding, newline="")
    start = list(islice(lines, _SAMPLE_LINES))
    fits = {delimiter: _fit(start, delimiter, sought) for delimiter in _DELIMITERS}
    delimiter = max(fits, key=fits.__getitem__)
    split = _split_lines(chain(start, lines), delimiter, fits[delimiter].width, location.name)
    return named_rows(split, sought, cells_can_slip=True)


def _fit(start: list[str], delimiter: str, sought: Sought) -> _Fit:
    """How well a delimiter splits the column names. The cells are prose, full of commas."""
    reader = csv.reader(start, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    # A cell that is too long is reported when its row is read.
    with suppress(csv.Error):
        rows.extend([*map(unguarded, row)] for row in islice(filter(filled, reader), HEADER_ROWS))
    position = header_position(rows, sought)
    width = len(rows[position or 0]) if rows else 0
    return _Fit(position is not None, width, sum(len(cells) == width for cells in rows))


def _split_lines(
    lines: Iterable[str], delimiter: str, width: int, name: str
) -> Iterator[Line | Unreadable]:
    """The rows that are not empty. After a broken one, reading goes on at its second line."""
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    number, reread, in_broken_row = 1, 0, False
    while True:
        place = f"{name}, line {number}"
        feed.taken.clear()
        try:
            cells = next(reader)
            if delimiter == "\t" and _look_like_rows(feed.taken, width):
                if _start_with_ids(feed.taken):
                    raise csv.Error
                logger.warning(
                    "%s: a quotation mark makes one cell of lines that look like rows. "
                    "If they are, take it out.",
                    place,
                )
        except StopIteration:
            return
        except csv.Error as error:
            reread += feed.keep_first_line()
            if reread > _REREADS * (number + len(feed.again)):
                raise UserError(
                    f"{place}: too many quotation marks are out of place. "
                    'Quote each cell that holds one, and write it as "".'
                ) from error
            # Plain TSV has no quoting: a quotation mark is then part of the text.
            cells = feed.taken[0].rstrip("\r\n").split("\t")
            if delimiter != "\t" or len(cells) != width:
                cells, in_broken_row = [], True
                too_long = "field limit" in str(error)
                reason = f"a cell is {TOO_LONG}" if too_long else "a quotation mark is out of place"
                yield Unreadable(place, reason)
        number += len(feed.taken)
        if any(cells) and filled(cells) and not (in_broken_row and len(cells) < width):
            in_broken_row = False
            written = list(map(unguarded, _with_spaces(cells, feed.taken, delimiter)))
            yield Line(place, [_with_newlines(unguarded(cell)) for cell in cells], written)


def _look_like_rows(lines: list[str], width: int) -> bool:
    """As they do when a stray quotation mark is closed by another, some rows further down."""
    rows = (line for line in lines if not line.isspace())
    whole = (line.count("\t") == width - 1 and not line.startswith("\t") for line in rows)
    return len(lines) > 1 and width > 1 and all(whole)


def _start_with_ids(lines: list[str]) -> bool:
    """Whether the first cells differ, and only in their numbers."""
    firsts = [line.partition("\t")[0] for line in lines if not line.isspace()]
    forms = {re.sub(r"\d+", "0", cell) for cell in firsts}
    return len(forms) == 1 and len(set(firsts)) == len(firsts)


def _with_spaces(cells: list[str], lines: list[str], delimiter: str) -> list[str]:
    """The cells with the spaces that they start with, unless those only follow each delimiter."""
    if not (lines[0].startswith(" ") or any(f"{delimiter} " in line for line in lines)):
        return cells
    try:
        exact = next(csv.reader(lines, delimiter=delimiter))
    except csv.Error:
        return cells
    same = [cell.lstrip(" ") for cell in exact] == [cell.lstrip(" ") for cell in cells]
    padded = len(exact) > 2 and all(cell.startswith(" ") for cell in exact[1:])
    return exact if same and not padded else cells


def _with_newlines(cell: str) -> str:
    return cell.replace("\r\n", "\n").replace("\r", "\n") if "\r" in cell else cell


class _Feed:
    """Hands lines to the CSV reader, and can take back all but the first of a row's."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self.taken: list[str] = []
        self.again: deque[str] = deque()

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        self.taken.append(self.again.popleft() if self.again else next(self._lines))
        return self.taken[-1]

    def keep_first_line(self) -> int:
        rest = self.taken[1:]
        del self.taken[1:]
        self.again.extendleft(reversed(rest))
        return len(rest)

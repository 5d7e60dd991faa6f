"""XLSX files in which text stays text, and from which nothing is left out for lack of room."""

import logging
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from implicit_summ.core.errors import UserError
from implicit_summ.output.cells import cell_text, plain_value, readable
from implicit_summ.text.cells import FORMULA_STARTS, Numeral

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 2**20, 2**14, 2**15 - 1
_DIGITS = 15
_LONG_CELLS = "Long cells"
# A streamed sheet states its widths first, so they are those of its first rows. In characters.
_ROWS_MEASURED, _NARROWEST, _WIDEST = 200, 8, 60
# A row is no higher than this, or one long mail would fill the screen.
_MOST_LINES, _LINE_POINTS = 12, 15
_WRAPPED, _AT_TOP = Alignment(vertical="top", wrap_text=True), Alignment(vertical="top")
_BOLD = Font(bold=True)
# A table with these columns is a copy of messages, whose lists the reader takes back as JSON.
_OF_MESSAGES = {"id", "parent_id", "author", "date", "title", "text"}
_CONTINUED = f" [continued on the sheet '{_LONG_CELLS}']"
# What XML cannot hold is written as _x0001_, so text that looks like that needs an escape too.
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")

logger = logging.getLogger(__name__)


def write_workbook(
    file: Path, name: Path, columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """`name` is what the user calls the file."""
    if len(columns) > MAX_COLUMNS:
        raise UserError(
            f"{name}: {len(columns):,} columns are more than the {MAX_COLUMNS:,} that a sheet "
            "holds. Write a .csv or .jsonl file."
        )
    rows = iter(rows)
    if not _OF_MESSAGES.issubset(columns):
        rows = (list(map(readable, row)) for row in rows)
    first = list(islice(rows, _ROWS_MEASURED))
    book = _Book(columns, [_width(*column) for column in zip(columns, *first, strict=True)])
    try:
        for row in chain(first, rows):
            book.add(row)
    except BaseException:
        book.abandon()
        raise
    book.save(file, name)


class _Book:
    def __init__(self, columns: Sequence[str], widths: Sequence[int]) -> None:
        self._book, self._columns, self._widths = Workbook(write_only=True), columns, widths
        self._long: Any = None
        self._cut: list[str] = []
        self._sheets = 0
        self._next_sheet()

    def add(self, values: Sequence[Any]) -> None:
        if self._rows == MAX_ROWS:
            self._next_sheet()
        self._rows += 1
        cells = [self._cell(value, n) for n, value in enumerate(values, start=1)]
        if any(map(_is_high, values, self._widths)):
            self._sheet.row_dimensions[self._rows].height = _MOST_LINES * _LINE_POINTS
        self._sheet.append(cells)
        self._sheet.row_dimensions.pop(self._rows, None)

    def abandon(self) -> None:
        for sheet in self._book.worksheets:
            sheet.close()

    def save(self, file: Path, name: Path) -> None:
        self._book.save(file)
        if self._sheets > 1:
            logger.warning(
                f"%s: a sheet holds {MAX_ROWS:,} rows, so these fill {self._sheets} sheets. "
                "A .csv or .jsonl file keeps them together.",
                name,
            )
        if self._cut:
            logger.warning(
                f"%s: a cell holds {MAX_CELL:,} characters, so the rest of {len(self._cut)} longer "
                f"ones, such as {self._cut[0]}, is on the sheet '{_LONG_CELLS}'. "
                "A .csv or .jsonl file keeps them whole.",
                name,
            )

    def _next_sheet(self) -> None:
        title = f"Results {self._sheets + 1}" if self._sheets else "Results"
        self._sheet = self._book.create_sheet(title, self._sheets)
        self._sheet.freeze_panes = "A2"
        for number, width in enumerate(self._widths, start=1):
            self._sheet.column_dimensions[get_column_letter(number)].width = width
        self._sheets += 1
        self._rows = 0
        self.add(self._columns)

    def _cell(self, value: Any, column: int) -> Any:
        value = plain_value(value)
        if isinstance(value, Numeral) and _digits_fit(value):
            value = float(value)
        if value is None:
            return None
        if _is_native(value):
            cell = WriteOnlyCell(self._sheet, value)
            cell.alignment = _AT_TOP
            return cell
        text = cell_text(value)
        if _size(text) > MAX_CELL:
            text = self._spill(text, f"{self._sheet.title}!{get_column_letter(column)}{self._rows}")
        return self._text_cell(text) if text else None

    def _spill(self, text: str, place: str) -> str:
        """Put what does not fit on a sheet of its own, and return the start."""
        if self._long is None:
            self._long = self._book.create_sheet(_LONG_CELLS)
            self._long.append(["cell", "continuation"])
        start, *rest = _pieces(text, MAX_CELL - len(_CONTINUED))
        for piece in rest:
            self._long.append([place, self._text_cell(piece)])
        self._cut.append(place)
        return start + _CONTINUED

    def _text_cell(self, text: str) -> Any:
        cell = WriteOnlyCell(self._sheet, _escaped(text))
        # openpyxl takes "=1" for a formula and "#N/A" for an error.
        cell.data_type = "s"
        cell.alignment = _WRAPPED
        if self._rows == 1:
            cell.font = _BOLD
        if text.startswith(FORMULA_STARTS):
            # So it is still text after the user has edited it.
            cell.quotePrefix = True
        return cell


def _width(name: str, *values: Any) -> int:
    """Wide enough for the name, and for nine in ten of the values."""
    widths = sorted(_shown_width(text) for value in values if (text := cell_text(value)))
    usual = widths[len(widths) * 9 // 10] if widths else 0
    return max(min(max(_shown_width(cell_text(name)), usual) + 2, _WIDEST), _NARROWEST)


def _shown_width(text: str) -> int:
    """Of its longest line. A Chinese or Japanese character takes the room of two letters."""
    return max(
        sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in line[:_WIDEST])
        for line in text.split("\n")[:_MOST_LINES]
    )


def _is_high(value: Any, width: int) -> bool:
    return isinstance(value, str) and value.count("\n") + len(value) // width > _MOST_LINES


def _is_native(value: Any) -> bool:
    """Whether a cell of its own type can hold the value. Excel knows no time zones."""
    if isinstance(value, datetime | time) and value.tzinfo is not None:
        return False
    if isinstance(value, date):
        return value.year >= 1900
    return abs(value) < 10**_DIGITS if isinstance(value, int) else isinstance(value, float | time)


def _digits_fit(number: Numeral) -> bool:
    """Excel would round a long id. A fraction is fine if a float holds it."""
    if number.lstrip("-").isdecimal():
        return len(number.lstrip("-")) <= _DIGITS
    digits = re.sub(r"[eE].*|\D", "", number).strip("0")
    value = float(number)
    return len(digits) <= _DIGITS + 2 and math.isfinite(value) and bool(value) == bool(digits)


def _escaped(text: str) -> str:
    return _ILLEGAL.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _size(text: str) -> int:
    """Excel counts an emoji as two characters, and openpyxl counts an escape as seven."""
    return len(_escaped(text).encode("utf-16-le")) // 2


def _pieces(text: str, size: int) -> Iterator[str]:
    start = 0
    while piece := text[start : start + size]:
        while (found := _size(piece)) > size:
            piece = piece[: len(piece) * size // found]
        yield piece
        start += len(piece)

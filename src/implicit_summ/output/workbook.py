"""XLSX files in which text stays text, and from which nothing is left out for lack of room."""

import logging
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from implicit_summ.core.errors import UserError
from implicit_summ.output.cells import cell_text, plain_value
from implicit_summ.text.cells import FORMULA_STARTS, Numeral

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 2**20, 2**14, 2**15 - 1
_DIGITS = 15
_LONG_CELLS = "Long cells"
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
    book = _Book(columns)
    try:
        for row in rows:
            book.add(row)
    except BaseException:
        book.abandon()
        raise
    book.save(file, name)


class _Book:
    def __init__(self, columns: Sequence[str]) -> None:
        self._book, self._columns = Workbook(write_only=True), columns
        self._long: Any = None
        self._cut: list[str] = []
        self._sheets = 0
        self._next_sheet()

    def add(self, values: Sequence[Any]) -> None:
        if self._rows == MAX_ROWS:
            self._next_sheet()
        self._rows += 1
        self._sheet.append([self._cell(value, n) for n, value in enumerate(values, start=1)])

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
        self._sheets += 1
        self._rows = 0
        self.add(self._columns)

    def _cell(self, value: Any, column: int) -> Any:
        value = plain_value(value)
        if isinstance(value, Numeral) and _digits_fit(value):
            return float(value)
        if value is None or _is_native(value):
            return value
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
        if text.startswith(FORMULA_STARTS):
            # So it is still text after the user has edited it.
            cell.quotePrefix = True
        return cell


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

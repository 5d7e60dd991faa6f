"""Excel workbooks: one sheet, with each formula's stored value."""

import logging
import re
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, BinaryIO

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.archives import DAMAGE
from implicit_summ.sources.files.limits import expansion_allowed, too_compressed
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.files.xml_files import refuse_entities
from implicit_summ.sources.tables.cells import BadCell
from implicit_summ.sources.tables.grid import body_clues, named_rows
from implicit_summ.sources.tables.header_row import HEADER_ROWS, Line, filled, header_position
from implicit_summ.sources.tables.rows import read_rows

_LAST_ROW = 2**20
# How a workbook writes a control character, such as the first half of a Windows line break,
# and the underscore of text that only looks like such a code.
_ESCAPE = re.compile(r"_x((?i:00[01][0-9a-f]|005f|fff[ef]|d[89a-f][0-9a-f]{2}))_")
# openpyxl has no error of its own for a damaged part: whatever its parser met comes through.
_DAMAGE = (*DAMAGE, OSError, SyntaxError, LookupError, TypeError, AttributeError)

logger = logging.getLogger(__name__)


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    rows = named_rows(sheet_lines(location, source), source.columns, cells_can_slip=False)
    return read_rows(rows, location, source)


def sheet_lines(location: Location, source: SourceParameters) -> Iterator[Line]:
    with location.seekable() as stream:
        try:
            _check_parts(stream, location)
            with _workbook(stream, stored_values=True) as book:
                yield from _sheet_lines(_choose(book, stream, location, source), stream, location)
        except _DAMAGE as error:
            raise UserError(
                f"{location.name} is not an XLSX workbook, or is damaged or locked ({error}). "
                "Save it again as .xlsx with no password, or as CSV."
            ) from error


def _check_parts(stream: BinaryIO, location: Location) -> None:
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
        # zipfile never gives more of a part than its stated size.
        if sum(part.file_size for part in parts) > expansion_allowed(location.path.stat().st_size):
            raise too_compressed(location.name, "save it as CSV")
        for part in parts:
            with archive.open(part) as content:
                refuse_entities(content, f"{location.name}, part {part.filename}")


def _workbook(stream: BinaryIO, stored_values: bool) -> closing[Any]:
    import openpyxl

    with warnings.catch_warnings():
        # Its warnings are about styles and extensions, which hold no text.
        warnings.simplefilter("ignore", UserWarning)
        return closing(
            openpyxl.load_workbook(
                stream, read_only=True, data_only=stored_values, keep_links=False
            )
        )


def _choose(book: Any, stream: BinaryIO, location: Location, source: SourceParameters) -> Any:
    """The sheet that the user named, or else the first visible one that has a body column."""
    if source.sheet is not None:
        named = [s for s in book.worksheets if s.title.casefold() == source.sheet.casefold()]
        if not named:
            mend = suggest(source.sheet, (sheet.title for sheet in book.worksheets))
            raise UserError(f"{location.name}: no sheet '{source.sheet}'. {mend}")
        return named[0]
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    starts = {
        sheet: [line.cells for line in islice(_sheet_lines(sheet, stream, location), HEADER_ROWS)]
        for sheet in visible
    }
    clues = body_clues(source.columns)
    tables = [s for s in visible if header_position(starts[s], clues) is not None]
    if len(tables) > 1:
        logger.warning(
            "%s: only the sheet '%s' was read, not %s. Choose with --sheet (source.sheet).",
            location.name,
            tables[0].title,
            ", ".join(f"'{sheet.title}'" for sheet in tables[1:]),
        )
    return (tables or [sheet for sheet in visible if starts[sheet]] or book.worksheets)[0]


def _sheet_lines(sheet: Any, stream: BinaryIO, location: Location) -> Iterator[Line]:
    # Programs other than Excel often state a wrong size, which would cut the table.
    sheet.reset_dimensions()
    with closing(_written_rows(stream, sheet.title)) as written:
        for number, row in enumerate(sheet.iter_rows(), start=1):
            if number > _LAST_ROW:
                raise ValueError("it has more rows than a sheet can")
            cells = [_value(cell) for cell in row]
            own = list(cells)
            # A formula that was never calculated looks like an empty cell with a style.
            blank = [n for n, cell in enumerate(row) if _is_stored_blank(cell)]
            if blank:
                formulas = next(values for at, values in written if at == number)
                for n in blank:
                    if formulas[n] is not None:
                        cells[n] = BadCell("a formula has no stored value")
                        own[n] = getattr(formulas[n], "text", formulas[n])
            if filled(cells):
                place = f"{location.name}, sheet '{sheet.title}', row {number}"
                yield Line(place, cells, own)


def _written_rows(stream: BinaryIO, title: str) -> Generator[tuple[int, Any], None, None]:
    """The rows with formulas in place of values. The workbook is opened only on demand."""
    with _workbook(stream, stored_values=False) as book:
        book[title].reset_dimensions()
        yield from enumerate(book[title].iter_rows(values_only=True), start=1)


def _is_stored_blank(cell: Any) -> bool:
    # The filler for a cell that the file leaves out has no column.
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "column")


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
    # The format "000" shows the number 7 as 007.
    if type(value) is int and set(cell.number_format) == {"0"}:
        shown = str(value).zfill(len(cell.number_format))
        return value if shown == str(value) else shown
    return value

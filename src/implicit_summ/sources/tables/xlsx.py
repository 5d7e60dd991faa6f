"""Excel workbooks: one sheet, with each formula's stored value."""

import logging
import re
import tempfile
import warnings
import zipfile
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import compress, count, islice, repeat
from operator import is_not
from typing import Any, BinaryIO

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.archives import DAMAGE
from implicit_summ.sources.files.limits import NoMessages, expansion_allowed, too_compressed
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.files.xml_files import refuse_entities
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.tables import blanks
from implicit_summ.sources.tables.cells import BadCell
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

_LAST_ROW = 2**20
_PIECE_BYTES = 2**20
_BLANK_CELL = re.compile(rb'<c r="\w++"(?: [st]="\w++")*+ ?(?:/>|></c>)')
_BLANK_ROW = re.compile(rb'<row r="\d++"[^<>/]*+(?:/>|></row>)')
# How a workbook writes a control character, such as the first half of a Windows line break,
# and the underscore of text that only looks like such a code.
_ESCAPE = re.compile(r"_x((?i:00[01][0-9a-f]|005f|fff[ef]|d[89a-f][0-9a-f]{2}))_")
# openpyxl has no error of its own for a damaged part: whatever its parser met comes through.
_DAMAGE = (*DAMAGE, OSError, SyntaxError, LookupError, TypeError, AttributeError)

logger = logging.getLogger(__name__)


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    return read_rows(
        table_rows(location, source, message_columns(source.columns)), location, source
    )


def table_rows(
    location: Location, source: SourceParameters, sought: Sought
) -> Iterator[Row | Unreadable]:
    return named_rows(_lines(location, source.sheet, sought), sought, cells_can_slip=False)


def _lines(location: Location, name: str | None, sought: Sought) -> Iterator[Line]:
    with location.seekable() as original, tempfile.TemporaryFile() as stream:
        try:
            _check_parts(original, location)
            _copy_without_blanks(original, stream)
            with _workbook(stream, stored_values=True) as book:
                # All the sheets that are looked at draw on one limit.
                lines_of = partial(_sheet_lines, stream, location, blanks.Blanks(location.name))
                if name is None:
                    yield from lines_of(_likeliest_sheet(book, lines_of, location, sought))
                else:
                    yield from lines_of(_named_sheet(book, name, location))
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


def _copy_without_blanks(original: BinaryIO, copy: BinaryIO) -> None:
    """A sheet whose columns were formatted to the bottom stores millions of empty cells."""
    with zipfile.ZipFile(original) as book, zipfile.ZipFile(copy, "w") as trimmed:
        for name in dict.fromkeys(book.namelist()):
            with book.open(name) as part, trimmed.open(name, "w", force_zip64=True) as out:
                rest, is_sheet = b"", "worksheets/" in name
                while piece := part.read(_PIECE_BYTES):
                    # A row that the piece cuts in two waits for its other half.
                    cut = max(piece.rfind(b"<row "), 0) or len(piece)
                    out.write(_without_blanks(rest + piece[:cut]) if is_sheet else piece)
                    rest = piece[cut:] if is_sheet else b""
                out.write(_without_blanks(rest))


def _without_blanks(xml: bytes) -> bytes:
    return _BLANK_ROW.sub(b"", _BLANK_CELL.sub(b"", xml))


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


def _named_sheet(book: Any, name: str, location: Location) -> Any:
    for sheet in book.worksheets:
        if sheet.title.casefold() == name.casefold():
            return sheet
    mend = suggest(name, (sheet.title for sheet in book.worksheets))
    raise NoMessages(f"{location.name}: no sheet '{name}'. {mend}")


def _likeliest_sheet(
    book: Any, lines_of: Callable[[Any], Iterator[Line]], location: Location, sought: Sought
) -> Any:
    """The first visible one that has the columns."""
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(visible) == 1:
        return visible[0]
    starts = {s: [line.cells for line in islice(lines_of(s), HEADER_ROWS)] for s in visible}
    tables = [s for s in visible if header_position(starts[s], sought) is not None]
    if len(tables) > 1:
        logger.warning(
            "%s: only the sheet '%s' was read, not %s. Choose with --sheet (source.sheet).",
            location.name,
            tables[0].title,
            ", ".join(f"'{sheet.title}'" for sheet in tables[1:]),
        )
    return (tables or [sheet for sheet in visible if starts[sheet]] or book.worksheets)[0]


def _sheet_lines(
    stream: BinaryIO, location: Location, limit: blanks.Blanks, sheet: Any
) -> Iterator[Line]:
    from openpyxl.cell.read_only import EMPTY_CELL

    # Programs other than Excel often state a wrong size, which would cut the table.
    sheet.reset_dimensions()
    with closing(_written_rows(stream, sheet.title)) as formula_rows:
        for number, row in enumerate(sheet.iter_rows(), start=1):
            if number > _LAST_ROW:
                raise ValueError("it has more rows than a sheet can")
            stored = list(compress(count(), map(is_not, row, repeat(EMPTY_CELL))))
            values = {n: _value(row[n]) for n in stored}
            used = filled(list(values.values()))
            cost = blanks.LINE + blanks.GAP * len(row) + blanks.STORED_CELL * (len(stored) - used)
            limit.count(cost, used)
            cells: list[Any] = [None] * len(row)
            for n, value in values.items():
                cells[n] = value
            written = list(cells)
            # A formula that was never calculated looks like an empty cell with a style.
            if blank := [n for n in stored if cells[n] is None and row[n].data_type == "n"]:
                formulas = next(found for at, found in formula_rows if at == number)
                for n in blank:
                    if formulas[n] is not None:
                        cells[n], used = BadCell("a formula has no stored value"), used + 1
                        written[n] = getattr(formulas[n], "text", formulas[n])
            if used:
                yield Line(f"{location.name}, sheet '{sheet.title}', row {number}", cells, written)


def _written_rows(stream: BinaryIO, title: str) -> Generator[tuple[int, Any], None, None]:
    """The rows with formulas in place of values. The workbook is opened only on demand."""
    with _workbook(stream, stored_values=False) as book:
        book[title].reset_dimensions()
        yield from enumerate(book[title].iter_rows(values_only=True), start=1)


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
    # The format "000" shows the number 7 as 007.
    if type(value) is int and set(cell.number_format) == {"0"}:
        shown = str(value).zfill(len(cell.number_format))
        return value if shown == str(value) else shown
    return value

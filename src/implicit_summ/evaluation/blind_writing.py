"""The blind sheet as a file. A workbook is laid out so that people can read and fill it."""

import math
from collections.abc import Sequence
from pathlib import Path

from implicit_summ.evaluation.blind_sheet import CRITERIA, SCALE
from implicit_summ.output.tables import file_mistakes, write_table
from implicit_summ.store.files import new_file

_WIDTHS = {"pair": 13, "text": 80, "A": 32, "B": 32, "scale": 22} | dict.fromkeys(CRITERIA, 16)
_LINE_POINTS, _HIGHEST_ROW = 15, 409


def write_sheet(path: Path, rows: Sequence[dict[str, str]]) -> None:
    if path.suffix.lower() != ".xlsx":
        write_table(path, rows)
        return
    with file_mistakes(path), new_file(path) as partial:
        write_table(partial, rows)
        _lay_out(partial, rows)


def _lay_out(file: Path, rows: Sequence[dict[str, str]]) -> None:
    from openpyxl import load_workbook
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = load_workbook(file)
    sheet = book.worksheets[0]
    choice = DataValidation(
        type="list", formula1='"1,2,3,4"', allow_blank=True, showInputMessage=True
    )
    choice.prompt = SCALE
    sheet.add_data_validation(choice)
    for number, column in enumerate(rows[0], start=1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = _WIDTHS[column]
        for cell in sheet[letter]:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        if column in CRITERIA:
            choice.add(f"{letter}2:{letter}{len(rows) + 1}")
    for number, row in enumerate(rows, start=2):
        lines = max(_lines(text, _WIDTHS[column]) for column, text in row.items())
        sheet.row_dimensions[number].height = min((lines + 1) * _LINE_POINTS, _HIGHEST_ROW)
    book.save(file)


def _lines(text: str, width: int) -> int:
    return sum(math.ceil(len(line) / width) or 1 for line in text.split("\n"))

"""The sheet for a blind comparison of two systems (Kano 2022, table 4.3), and its key."""

import json
import logging
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Self

from implicit_summ.core.errors import UserError
from implicit_summ.evaluation.matching import Example
from implicit_summ.output.tables import file_mistakes, write_table
from implicit_summ.store.files import new_file, read_json
from implicit_summ.text.cleaning import one_line, visible

CRITERIA = ("informativeness", "fluency")
STEPS = ("A better", "A slightly better", "B slightly better", "B better")
SCALE = ", ".join(f"{number} = {step}" for number, step in enumerate(STEPS, start=1))
INSTRUCTIONS = f"""\
How to fill in the sheet

Each row has a text and two titles or summaries of it, A and B. Which system wrote A changes from
row to row. Read the text, then compare A and B twice, and write a number in each of two columns.

informativeness: Which holds more of the text's important information?
fluency:         Which is the more correct in its grammar? Leave the content aside.

{SCALE}

There is no tie: when they are close, choose 2 or 3. Leave a cell empty only if you cannot judge.
Work alone. You may sort the rows and add columns, but keep the column names and the column "pair"
as they are. Save the sheet as XLSX, or as CSV in UTF-8.
"""
_KEY_VERSION = 1
# A spreadsheet's cell holds 32,767 UTF-16 units, and a character takes at most two.
_LONGEST_CELL = 16_000
_WIDTHS = {"pair": 13, "text": 80, "A": 32, "B": 32, "scale": 22} | dict.fromkeys(CRITERIA, 16)
_LINE_POINTS, _HIGHEST_ROW = 15, 409

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Key:
    """`pairs` gives for each pair's code the message's `id` and the system that is shown as `A`."""

    systems: list[str]
    seed: int
    pairs: dict[str, dict[str, str]]
    version: int = _KEY_VERSION

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            key = cls(**read_json(path))
            sides = {pair["A"] for pair in key.pairs.values()}
            first, second = key.systems
            named = isinstance(first, str) and isinstance(second, str) and first != second
            if not (key.version == _KEY_VERSION and named and sides <= {first, second}):
                raise ValueError("not two systems")
        except OSError as error:
            raise UserError(
                f"{path} cannot be read: {error.strerror}. Name the sheet's key with --key."
            ) from error
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise UserError(
                f"{path} is not a key that `blind export` wrote. Name another file with --key."
            ) from error
        return key


def key_beside(sheet: Path) -> Path:
    return sheet.with_suffix(".key.json")


def draw_pairs(
    examples: Sequence[Example], systems: Sequence[str], count: int, seed: int
) -> tuple[list[dict[str, str]], Key]:
    """The sheet's rows and their key. Each system is A in half of the rows."""
    if count < 1:
        raise UserError(f"--pairs is {count}. Ask for at least 1.")
    differing = [
        example
        for example in examples
        if example.body.strip() and len(set(map(one_line, example.outputs.values()))) > 1
    ]
    if not differing:
        raise UserError("The systems differ on no message that has a text: nothing is to be rated.")
    if len(differing) < count:
        logger.warning("The outputs differ on only %d messages, so all are used.", len(differing))
    rng = random.Random(seed)
    # Sorting makes the draw independent of the order of the files.
    drawn = rng.sample(
        sorted(differing, key=lambda example: example.id), min(count, len(differing))
    )
    start = rng.randrange(2)
    sides = [(start + place) % 2 for place in range(len(drawn))]
    rng.shuffle(sides)
    rows, pairs = [], {}
    for number, (example, side) in enumerate(zip(drawn, sides, strict=True), start=1):
        shown = {
            "text": _cell(visible(example.body).strip()),
            # Line breaks and spacing could give a system away.
            "A": _cell(one_line(example.outputs[systems[side]])),
            "B": _cell(one_line(example.outputs[systems[1 - side]])),
        }
        # Made of what the rater sees, the code tells nothing, yet fits no other sheet's key.
        digest = blake2b(json.dumps(shown).encode(), digest_size=3).hexdigest()
        code = f"p{number:03}-{digest}"
        rows.append({"pair": code} | shown | dict.fromkeys(CRITERIA, "") | {"scale": SCALE})
        pairs[code] = {"id": example.id, "A": systems[side]}
    return rows, Key(list(systems), seed, pairs)


def _cell(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]} […]"


def write_sheet(path: Path, rows: Sequence[dict[str, str]]) -> None:
    """A workbook is laid out so that people can read and fill it."""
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

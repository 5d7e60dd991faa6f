import datetime
import zipfile

import openpyxl
import pytest
from table_files import brief, read, workbook, write

from implicit_summ import UserError
from implicit_summ.sources.files import limits

SHEET = "xl/worksheets/sheet1.xml"


def edited(path, old, new, part=SHEET):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in parts[part]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (parts | {part: parts[part].replace(old, new, 1)}).items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "t.xlsx", ["id", "text"], [(1, "one"), (2, "two")])


def test_a_formula_gives_its_stored_value_or_is_reported(path):
    write(path, ["id", "text", "sum"], [("=3+4", "stored", "=1"), ("=1+1", "never calculated")])
    edited(path, "<f>3+4</f><v></v>", "<f>3+4</f><v>7</v>")
    items = read(path)
    assert brief(items, "id") == [("7",), "a formula has no stored value"]
    assert items[1].place.endswith("sheet 'Sheet', row 3, column 'id'")


def test_cells_are_read_as_the_sheet_shows_them(path):
    write(
        path, ["id", "title", "text", "date"], [(7, None, "a_x000D_\nb", datetime.date(2024, 1, 2))]
    )
    book = openpyxl.load_workbook(path)
    book.active["A2"].number_format = book.active["B2"].number_format = "000"
    book.save(path)
    assert brief(read(path), "id title text date") == [("007", "", "a\nb", "2024-01-02T00:00:00")]


def test_a_title_margins_and_a_note_at_the_side_change_nothing(path):
    rows = [["Tickets"], [], [None, "ID", "Text"], [None, 1, "one", "check this"], [], [None, 2]]
    assert brief(read(workbook(path, Sheet=rows)), "id text") == [("1", "one"), ("2", "")]


def test_a_wrongly_stated_size_loses_no_rows(path):
    assert len(read(edited(path, 'ref="A1:B3"', 'ref="A1:A1"'))) == 2


def test_the_first_sheet_with_messages_is_read_and_the_others_are_named(path, caplog):
    workbook(path, Cover=[["Report"]], May=[["text"], ["may"]], June=[["text"], ["june"]])
    assert brief(read(path), "text") == [("may",)]
    assert "not 'June'. Choose with --sheet" in caplog.text
    assert brief(read(path, sheet="june"), "text") == [("june",)]
    with pytest.raises(UserError, match="Did you mean 'June'"):
        read(path, sheet="Jun")


@pytest.mark.parametrize("part", [(SHEET, "<worksheet"), ("xl/workbook.xml", "<workbook")])
@pytest.mark.parametrize("entity", ['"many words"', 'SYSTEM "note.txt"'])
def test_entities_are_refused(path, part, entity):
    edited(path, part[1], f"<!DOCTYPE x [<!ENTITY e {entity}>]>{part[1]}", part[0])
    with pytest.raises(UserError, match="declares XML entities"):
        read(path)


def test_a_workbook_that_unpacks_too_far_is_refused(path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 0)
    with pytest.raises(UserError, match="unpacks to over"):
        read(edited(path, "<sheetData>", "<sheetData>" + " " * 5_000_000))


@pytest.mark.parametrize("damage", [("</sheetData>", "</"), ('<row r="3"', '<row r="x"')])
def test_a_damaged_sheet_is_told(path, damage):
    with pytest.raises(UserError, match=r"t\.xlsx .* damaged"):
        read(edited(path, *damage))

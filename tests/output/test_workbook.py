import openpyxl

from implicit_summ import read
from implicit_summ.output.tables import write_table


def sheet(path, records):
    write_table(path, records)
    return openpyxl.load_workbook(path).active


def test_columns_fit_their_text_and_a_long_one_wraps_in_a_row_of_bounded_height(tmp_path):
    records = [
        {"id": "1", "title": "x" * 20, "name": "电" * 10, "text": "word " * 900, "score": 0.5},
        {"id": "2", "title": "y", "name": "", "text": "Short.", "score": 1},
    ]
    found = sheet(tmp_path / "t.xlsx", records)
    assert [found.column_dimensions[name].width for name in "ABCDE"] == [8, 22, 22, 60, 8]
    assert found["D2"].alignment.wrap_text and found["A1"].font.b and not found["A2"].font.b
    assert [found.row_dimensions[row].height for row in (2, 3)] == [180, None]
    # It is still known as ours, so it is replaced without --force.
    assert sheet(tmp_path / "t.xlsx", records[1:])["A2"].value == "2"


def test_lists_are_lines_and_not_json(tmp_path):
    sentences = [{"text": "It\njams.", "selected": True}, {"text": "Bye.", "selected": False}]
    record = {"reasons": ["generic", "too short"], "none": [], "sentences": sentences}
    cells = [cell.value for cell in sheet(tmp_path / "t.xlsx", [record])[2]]
    assert cells == ["generic\ntoo short", None, "✓ It jams.\n· Bye."]


def test_a_copy_of_messages_still_reads_back(tmp_path):
    message = dict.fromkeys(("id", "parent_id", "author", "date", "title"), "") | {"id": "1"}
    write_table(tmp_path / "t.xlsx", [message | {"text": "Hi", "quoted": "x", "to": ["a", "b"]}])
    assert next(read(tmp_path / "t.xlsx")).to == ("a", "b")

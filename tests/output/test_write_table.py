import csv
import json
from datetime import UTC, datetime
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ import UserError, read
from implicit_summ.output import workbook
from implicit_summ.output.losses import forced
from implicit_summ.output.tables import check_target, write_table
from implicit_summ.text.cells import Numeral, guarded, unguarded


def csv_rows(path, **options):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **options))


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def test_columns_are_the_keys_as_first_seen_or_those_given(tmp_path):
    path, records = tmp_path / "new" / "t.tsv", [{"b": 1}, {"a": ["é", 2], "b": None}]
    write_table(path, iter(records))
    assert csv_rows(path, delimiter="\t") == [["b", "a"], ["1", ""], ["", '["é", 2]']]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    write_table(path, records, ["a"])
    assert csv_rows(path, delimiter="\t") == [["a"], [""], ['["é", 2]']]


def test_no_rows_still_give_a_header(tmp_path):
    for name in ("t.csv", "t.xlsx", "t.jsonl"):
        write_table(tmp_path / name, [], ["id", "title"])
    assert csv_rows(tmp_path / "t.csv") == [["id", "title"]]
    assert sheets(tmp_path / "t.xlsx") == {"Results": [("id", "title")]}
    assert (tmp_path / "t.jsonl").read_bytes() == b""


def test_csv_guards_formulas_but_not_numbers(tmp_path):
    risky, safe = ["=1+1", "+A1", "-2+3", "@x", "\tx", "\rx", "'=1"], ["-5", -5, "-1.5e3", "'tis"]
    write_table(tmp_path / "t.csv", [{"=h": value} for value in risky + safe])
    cells = [row[0] for row in csv_rows(tmp_path / "t.csv")]
    assert cells == ["'=h", *(f"'{text}" for text in risky), *map(str, safe)]


@given(st.text("'=+-@\t\r5.a", max_size=5))
def test_the_guard_can_be_undone(text):
    assert unguarded(guarded(text)) == text
    assert not guarded(text).startswith(("=", "@", "\t", "\r"))


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    texts = ["=1+1", "007", "-5", "#N/A", Numeral("12345678901234567890"), Numeral("1e999")]
    values = [*texts, 10**16, Numeral("1.50"), np.int64(-5), datetime(2024, 1, 2, tzinfo=UTC)]
    write_table(tmp_path / "t.xlsx", [{"=h": value} for value in values])
    column = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in column] == [
        *((text, "s") for text in ["=h", *texts, "10000000000000000"]),
        *[(1.5, "n"), (-5, "n"), ("2024-01-02T00:00:00+00:00", "s")],
    ]


def test_json_lines_are_strict_json_whatever_the_types(tmp_path):
    values = [float("nan"), pd.NA, pd.NaT, np.array([1, 2]), Decimal("1.10"), "\ud83d\u2028é"]
    write_table(tmp_path / "t.ndjson", [{"v": values}])
    line = (tmp_path / "t.ndjson").read_text(encoding="utf-8")
    assert line == '{"v": [null, null, null, [1, 2], 1.10, "\\ud83d\\u2028é"]}\n'
    assert json.loads(line)["v"][-1] == values[-1]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "jsonl"])
@given(st.lists(st.text("'=-@\t\r\n\x01 ,;\"5é😀", min_size=1, max_size=6), min_size=1, max_size=3))
def test_our_readers_give_back_what_was_written(tmp_path_factory, ending, cells):
    path = tmp_path_factory.getbasetemp() / f"round.{ending}"
    records = [{"id": "007", "text": "a _x0001_ b", "=note": cell} for cell in cells]
    write_table(path, records)
    assert [message.row for message in read(path)] == records


def test_a_long_cell_goes_on_in_another_sheet(tmp_path, caplog):
    text = "😀" * 20_000 + "=end" * 10_000
    write_table(tmp_path / "t.xlsx", [{"id": "1", "text": text}])
    found = sheets(tmp_path / "t.xlsx")
    start = found["Results"][1][1].removesuffix(" [continued on the sheet 'Long cells']")
    places, pieces = zip(*found["Long cells"][1:], strict=True)
    assert (start + "".join(pieces), set(places)) == (text, {"Results!B2"})
    assert max(len(piece.encode("utf-16-le")) for piece in (start, *pieces)) <= 2 * 32_767
    assert "32,767 characters" in caplog.text


def test_rows_over_the_limit_go_on_in_another_sheet(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    write_table(tmp_path / "t.xlsx", [{"n": n} for n in range(3)])
    expected = {"Results": [("n",), (0,), (1,)], "Results 2": [("n",), (2,)]}
    assert sheets(tmp_path / "t.xlsx") == expected
    assert "2 sheets" in caplog.text


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.jsonl"])
def test_a_failure_leaves_the_earlier_file_and_nothing_else(tmp_path, name):
    def records():
        yield {"a": 1}
        raise UserError("broken")

    (tmp_path / name).write_text("earlier")
    with pytest.raises(UserError, match="broken"), forced():
        write_table(tmp_path / name, records(), ["a"])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("t.xls", "ending"),
        ("mail", "is a folder"),
        ("in.csv", "also an input"),
        ("link.csv", "also an input"),
        ("mail/new/t.csv", "in the input folder"),
        ("in.csv/t.csv", "cannot be written"),
    ],
)
def test_a_bad_target_is_refused(tmp_path, name, told):
    (tmp_path / "mail").mkdir()
    (tmp_path / "in.csv").touch()
    (tmp_path / "link.csv").symlink_to("in.csv")
    with pytest.raises(UserError, match=told):
        check_target(tmp_path / name, ["-", str(tmp_path / "mail"), str(tmp_path / "in.csv")])

"""Dates, privacy and the other fields of a table that no exporter is known for."""

import gzip
import json
from dataclasses import asdict
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from table_files import brief, read, write

from implicit_summ import Message, UserError
from implicit_summ.core.message import Labels
from implicit_summ.output.tables import write_table
from implicit_summ.sources.tables import blanks
from implicit_summ.sources.tables.dates import readings


@pytest.fixture
def table(tmp_path):
    def save(header, *rows, ending="csv", **source):
        return read(write(tmp_path / f"t.{ending}", header.split(","), rows), **source)

    return save


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2024-03-15 09:00", "2024-03-15 09:00"),
        ("3/15/24 9:05 PM", "2024-03-15T21:05:00"),
        ("15.03.2024", "2024-03-15"),
        ("04.03.2024 09:00", "2024-03-04T09:00:00"),
        ("2024/03/04 9:00", "2024-03-04T09:00:00"),
        ("2024年3月4日 9:00", "2024-03-04T09:00:00"),
        ("04/févr./24 09:00", "2024-02-04T09:00:00"),
        ("4. März 2024", "2024-03-04"),
        ("March 4, 2024 at 9:00 AM EST", "2024-03-04T09:00:00-05:00"),
        ("Mon, 4 Mar 2024 09:00:00 +0100 (CET)", "2024-03-04T09:00:00+01:00"),
        ("Mon Mar 04 2024 09:00:00 GMT+0200", "2024-03-04T09:00:00+02:00"),
        ("1709543700000", "2024-03-04T09:15:00+00:00"),
        ("45355.5", "2024-03-04T12:00:00"),
        *[(part, part) for part in ("March 4", "Monday", "7", "31/31/2024", "soon")],
    ],
)
def test_a_date_is_iso_where_it_can_be_told_and_else_as_written(written, iso, table):
    assert table("text,date", ("a", written))[0].date == iso


@given(st.datetimes(datetime(1990, 1, 1), datetime(2060, 1, 1)), st.sampled_from(["dmy", "mdy"]))
def test_any_day_is_among_the_readings_of_its_numbers(moment, order):
    form = "%d/%m/%Y %H:%M" if order == "dmy" else "%m/%d/%Y %I:%M %p"
    assert readings(moment.strftime(form))[order] == moment.strftime("%Y-%m-%dT%H:%M:00")


@pytest.mark.parametrize(
    ("last", "first"), [("3/15/2024", "2024-01-02"), ("15/3/2024", "2024-02-01")]
)
def test_the_last_row_settles_day_and_month_for_the_first(last, first, table):
    assert table("text,date", *[("a", "1/2/2024")] * 1100, ("b", last))[0].date == first


def test_dates_that_nothing_settles_are_not_guessed_but_still_order_a_ticket(table, caplog):
    rows = [("A", "Mended.", "1/2/2024 11:00"), ("A", "It jams.", "1/2/2024 9:00")]
    items = table("ticket,text,date", *rows)
    assert brief(items, "parent_id date") == [("A", rows[0][2]), (None, rows[1][2])]
    assert "--date-order" in caplog.text
    assert table("ticket,text,date", *rows, date_order="mdy")[0].date == "2024-01-02T11:00:00"


@pytest.mark.parametrize(
    ("column", "hidden", "shown"),
    [
        ("Public", "FALSCH", "WAHR"),
        ("is_private", "1", ""),
        ("Internal", "yes", "no"),
        ("visibility", "staff only", "Public"),
        ("role", "Internal note", "agent"),
        ("Comment type", "note", "reply"),
        ("element", "work_notes", "comments"),
    ],
)
def test_a_note_is_private_however_the_table_says_so(column, hidden, shown, table):
    items = table(
        f"ticket,subject,text,{column}", ("A", "Fraud?", "x", hidden), ("A", "Jam", "y", shown)
    )
    assert brief(items, "parent_id title private") == [("A", "", True), (None, "Jam", False)]


def test_a_named_column_tells_privacy_and_a_kind_of_text_does_not(table):
    assert table("text,Geheim", ("a", "ja"), columns={"private": "Geheim"})[0].private
    assert not table("text,type", ("a", "note"))[0].private


def test_an_empty_column_hides_no_filled_one_and_lends_nothing(table):
    [item] = table("plain_body,body,title,summary", (None, "It jams.", "", "A jam"), ending="json")
    assert (item.text, item.title) == ("It jams.", "")
    header = "ticket,role,author,requester,comment,description"
    items = table(header, *[("A", role, "", "ann", "", "It jams.") for role in ("user", "agent")])
    assert brief(items, "author text") == [("ann", "It jams."), (None, "")]


def test_one_warning_names_the_options_for_what_is_missing(table, caplog):
    table("id,title,text", ("1", "a", "b"))
    assert not caplog.text
    table("text,Wer", ("a", "ann"), ("b", "bob"))
    assert caplog.text.count("--author-column or --date-column") == 1


def test_the_markup_can_be_named_or_is_that_of_the_first_rows(table):
    assert table("text", ["<p>a</p>"], markup="plain")[0].text == "<p>a</p>"
    assert table("text", ["It is *bad*."])[0].text == "It is *bad*."
    assert table("text", ["It is *bad*."], *[["{code}x{code}"]] * 5)[0].text == "It is bad."


def test_a_table_of_mail_loses_its_signatures(table):
    assert table("from,to,text", ("Ann <a@x.org>", "b@x.org", "Yes.\n\n> Now?"))[0].text == "Yes."


def test_a_stray_quotation_mark_swallows_no_rows_of_plain_tsv(tmp_path):
    (tmp_path / "t.tsv").write_text('id\ttext\n1\t"It jams\n2\tSlow\n3\tA screen of 27"\n')
    assert brief(read(tmp_path / "t.tsv"), "text") == [
        ('"It jams',),
        ("Slow",),
        ('A screen of 27"',),
    ]


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx"])
def test_what_read_wrote_comes_back_whole(ending, tmp_path):
    full = Message(
        *("007", "  =<p>a</p> *b*\n> c\n-- \nd", "<b>T</b>", "1", "ann", "1/2/2024", ("0", "1")),
        **{"to": ("b@x.org",), "quoted": "q", "inline_quotes": ((3, "q"),), "forwarded": "f"},
        **{"private": True, "automatic": True, "role": "agent", "resolution": "Sent a new one."},
        labels=Labels("dev", ("a",), ("s",), ("x", "y"), ((0, 1),)),
    )
    messages = [Message("1", ""), full]
    records = [
        asdict(message) | asdict(message.labels) | {"code": [[0, 1]]} for message in messages
    ]
    write_table(tmp_path / f"t.{ending}", records)
    assert read(tmp_path / f"t.{ending}") == messages


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "id,text\n" + "\n" * 2000),
        ("t.csv", "id,text\n" + ",,,,,,,,,\n" * 2000),
        ("t.csv", "id,text" + ",x" * 2000 + "\n" + "1,a\n" * 10),
        ("t.jsonl", json.dumps({"text": "a"}) + "\n" * 2000),
        ("t.json", "[" + "\n" * 2000 + "]"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_of_blanks_is_refused(name, content, tmp_path, monkeypatch):
    monkeypatch.setattr(blanks, "_FREE", 10_000)
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(content.encode()))
    with pytest.raises(UserError, match="nothing but empty lines or cells"):
        read(tmp_path / f"{name}.gz")


def test_a_cell_far_to_the_right_is_kept_without_its_gaps_up_to_a_limit(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["id", "text"])
    for number in range(10):
        book.active.append({"A": number, "B": "Hi.", "XFD": "x"})
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx")[0].row == {"id": 0, "text": "Hi.", "": "x"}
    monkeypatch.setattr(blanks, "_FREE", 100_000)
    with pytest.raises(UserError, match="nothing but empty lines or cells"):
        read(tmp_path / "t.xlsx")


def test_a_long_run_of_records_with_nothing_in_them_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(blanks, "_MOST_SKIPPED_IN_A_ROW", 3)
    (tmp_path / "t.json").write_text(json.dumps([{"text": "a"}, {}, {}, {}] * 2))
    assert len(read(tmp_path / "t.json")) == 8
    (tmp_path / "t.json").write_text(json.dumps([{"text": "a"}, {}, {}, {}, {}]))
    with pytest.raises(UserError, match=r"record 5: .* 3 rows before it"):
        read(tmp_path / "t.json")


def test_a_quoted_cell_whose_lines_only_look_like_rows_stays_whole(tmp_path, caplog):
    path = write(tmp_path / "t.tsv", ["id", "text"], [("1", "Prices:\ntea\t2")])
    assert brief(read(path), "id") == [("1",)]
    assert "line 2: a quotation mark" in caplog.text

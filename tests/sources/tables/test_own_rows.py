import json

import openpyxl
import pyarrow
import pyarrow.parquet

from implicit_summ import Message, read
from implicit_summ.corpus.parents import link_quoted_parents
from implicit_summ.corpus.tables import message_table
from implicit_summ.output.rows import row_of
from implicit_summ.output.tables import write_table
from implicit_summ.sources.tables.columns import distinct


def messages_in(path, content):
    path.write_bytes(content.encode())
    return list(read(path))


def test_a_csv_row_is_whole_and_raw(tmp_path):
    content = ',Id ,text,Note,Note,\r\n0,007,"Hi.\r\n> old",  a,b,\r\n'
    (message,) = messages_in(tmp_path / "t.csv", content)
    assert (message.id, message.text) == ("007", "Hi.")
    assert list(message.row) == ["", "Id ", "text", "Note", "Note.1", ".1"]
    assert list(message.row.values()) == ["0", "007", "Hi.\r\n> old", "  a", "b", ""]
    assert "row" not in message_table([message])


def test_a_numbered_name_takes_no_other_column_s():
    assert distinct(["a", "a", "a.1", "a"]) == ["a", "a.2", "a.1", "a.3"]


def test_jira_s_comments_share_a_row_with_no_key_of_ours(tmp_path):
    content = "Issue key,Description,Comment,Comment\nA-1,Broken.,First.,Second.\n"
    first, *comments = messages_in(tmp_path / "t.csv", content)
    assert list(first.row) == ["Issue key", "Description", "Comment", "Comment.1"]
    assert [comment.row is first.row for comment in comments] == [True, True]


def test_rows_are_still_shared_after_waiting_on_disk(tmp_path):
    tickets = [{"ticket_id": n, "text": "Help.", "comments": ["One.", "Two."]} for n in range(300)]
    messages = messages_in(tmp_path / "t.json", json.dumps(tickets))
    assert [m.row["ticket_id"] for m in messages] == [str(n // 3) for n in range(900)]
    assert len({id(message.row) for message in messages}) == 300


def test_a_reply_column_shares_its_row(tmp_path):
    ticket, reply = messages_in(tmp_path / "t.csv", "id,text,answer\n1,Help.,Done.\n")
    assert reply.row is ticket.row == {"id": "1", "text": "Help.", "answer": "Done."}


def test_a_row_too_deep_for_the_disk_still_waits_for_a_parent():
    deep = []
    for _ in range(2000):
        deep = [deep]
    quoting = Message("r", "Yes.", parent_text="one two three four five six", row={"deep": deep})
    messages = [quoting, *(Message(str(n), "Hi.") for n in range(600))]
    assert [m.id for m in link_quoted_parents(messages)] == [m.id for m in messages]


def test_json_comes_back_as_it_was_written(tmp_path):
    ticket = '{"id": 7, "fields": {"text": "Hi.", "n": [1.50, -1E5, "2"]}, "ok": true}\n'
    post = '{"id": "a", "title": "A &amp; B", "selftext": "Hi.", "score": 12345678901234567890}\n'
    for line in (ticket, post):
        (message,) = messages_in(tmp_path / "in.jsonl", line)
        write_table(tmp_path / "out.jsonl", [row_of(message)])
        assert ((tmp_path / "out.jsonl").read_text(), type(message.id)) == (line, str)


def test_a_sheet_s_row_keeps_types_formulas_and_unnamed_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "text", "sum"])
    book.active.append([7, "Hi.", "=1+1", "aside"])
    book.save(tmp_path / "t.xlsx")
    (message,) = read(tmp_path / "t.xlsx")
    assert message.row == {"id": 7, "text": "Hi.", "sum": "=1+1", "": "aside"}


def test_parquet_keeps_repeated_columns_apart(tmp_path):
    table = pyarrow.table([["Hi."], [1], [2.5]], names=["text", "n", "n"])
    pyarrow.parquet.write_table(table, tmp_path / "t.parquet")
    assert next(read(tmp_path / "t.parquet")).row == {"text": "Hi.", "n": 1, "n.1": 2.5}


def test_mail_gives_its_main_fields(sample):
    message = next(read(sample))
    assert message.row is None
    assert list(row_of(message)) == ["id", "parent_id", "author", "date", "title", "text"]
    assert row_of(message)["title"] == message.title

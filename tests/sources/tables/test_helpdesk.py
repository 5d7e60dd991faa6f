import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from table_files import ENDINGS, brief, read, write

THREAD = "id parent_id role title"
MAILED = (
    "Yes, go ahead.\n\n-----Original Message-----\nFrom: Ann\nSent: Monday, May 6, 2024 9:00 AM\n"
    "To: Bob\nSubject: Order\n\nMay I order the parts?"
)


@pytest.fixture
def table(tmp_path):
    def save(header, *rows, ending="csv", **source):
        return read(write(tmp_path / f"t.{ending}", header.split(","), rows), **source)

    return save


@pytest.fixture
def api(tmp_path):
    def save(page):
        (tmp_path / "t.json").write_text(json.dumps(page))
        return read(tmp_path / "t.json")

    return save


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_resolution_in_the_requests_row_becomes_its_reply(ending, table):
    rows = [("7", "Jam", "It jams.", "Open tray 2."), ("8", "Slow", "It is slow.", "")]
    items = table("Ticket ID,Subject,Description,Resolution", *rows, ending=ending)
    assert brief(items, f"{THREAD} text") == [
        ("7", None, "customer", "Jam", "It jams."),
        ("7#reply", "7", "agent", "", "Open tray 2."),
        ("8", None, "customer", "Slow", "It is slow."),
    ]


def test_a_reply_column_can_be_named_or_switched_off(table):
    row = ("1", "q", "a", "f")
    assert table("id,text,answer,Fix", row, columns={"reply": "Fix"})[1].text == "f"
    assert len(table("id,text,answer,Fix", row, columns={"reply": ""})) == 1


@pytest.mark.parametrize("ending", ENDINGS)
def test_comments_of_mixed_tickets_are_threaded_in_input_order(ending, table):
    rows = [
        ("A", "Jam", "End-user", "It jams."),
        ("B", "Slow", "Customer", "It is slow."),
        ("A", "Jam", "Agent", "Which tray?"),
        ("A", "Jam", "end user", "Tray 2."),
        ("A", "Jam", "System", "Priority raised."),
        ("B", "Slow", "agent", "Restart it."),
        ("A", "Jam", "Admin", "Open it."),
        ("A", "Jam", "Agent", "Then close it."),
    ]
    items = table("ticket_id,subject,role,comment", *rows, ending=ending)
    assert brief(items, THREAD) == [
        ("A", None, "customer", "Jam"),
        ("B", None, "customer", "Slow"),
        ("A#2", "A", "agent", ""),
        ("A#3", "A#2", "customer", ""),
        ("A#4", "A#3", "System", ""),
        ("B#2", "B", "agent", ""),
        ("A#5", "A#3", "agent", ""),
        ("A#6", "A#3", "agent", ""),
    ]
    assert [item.id for item in items if item.automatic] == ["A#4"]
    assert items[-1].ancestor_ids == ("A",)


def test_dates_tell_the_order_when_the_newest_comment_comes_first(table):
    items = table(
        "id,ticket,subject,incoming,body,created_at",
        ("c2", "1", "Jam", "false", "Open it.", "2024-05-06T10:00:00Z"),
        ("c1", "1", "", "true", "It jams.", "2024-05-06T11:00:00+02:00"),
    )
    assert brief(items, THREAD) == [("c2", "c1", "agent", ""), ("c1", None, "customer", "Jam")]


def test_rows_that_share_an_id_beside_a_role_are_one_ticket(table):
    items = table("id,role,text", ("1", "customer", "a"), ("1", "agent", "b"), ("2", "agent", "c"))
    assert brief(items, "id parent_id") == [("1", None), ("1#2", "1"), ("2", None)]


def test_private_notes_and_empty_rows_are_nobodys_parent(table):
    items = table(
        "ticket,role,public,text",
        ("1", "agent", "true", "Is it solved?"),
        ("1", "agent", "false", "Close on Friday."),
        ("1", "agent", "true", ""),
        ("1", "customer", "true", "Yes."),
    )
    assert (items[1].role, items[3].parent_id) == ("note", "1")


def test_a_resolution_repeated_on_every_comment_is_one_reply(table):
    items = table("ticket,text,resolution", ("1", "a", "Mended."), ("1", "b", "Mended."))
    assert [item.text for item in items] == ["a", "Mended.", "b"]


def test_rows_without_a_ticket_stand_alone_and_are_counted(table, caplog):
    items = table("ticket,text", ("A", "a"), ("", "b"), ("", "c"))
    assert brief(items, "id parent_id") == [("A", None), ("2", None), ("3", None)]
    assert "2 rows name no ticket" in caplog.text


def test_html_in_a_cell_becomes_text_and_prose_with_brackets_stays(table):
    html = "<div><p>Fish &amp; chips</p>Ann wrote:<blockquote>Lunch?</blockquote></div>"
    items = table("id,text", ("1", html), ("2", "Use List<int> if a < b"))
    assert brief(items, "text quoted") == [
        ("Fish & chips", "Lunch?"),
        ("Use List<int> if a < b", ""),
    ]


def test_the_quoted_mail_is_the_parent_only_where_the_table_has_no_links(table):
    [alone] = table("id,text", ("1", MAILED))
    [linked] = table("id,parent_id,text", ("1", "0", MAILED))
    assert (alone.text, alone.parent_text) == ("Yes, go ahead.", "May I order the parts?")
    assert (linked.text, linked.parent_text, linked.quoted) == (alone.text, "", alone.quoted)


def test_jiras_csv_has_comment_columns_and_its_resolution_is_a_status(table):
    items = table(
        "Summary,Issue key,Issue id,Parent id,Resolution,Reporter,Description,Comment,Comment",
        (
            "Jam",
            "IT-1",
            "100",
            "90",
            "Done",
            "ann",
            "It jams.",
            "06/May/24 9:00;bob;Open; pull",
            "",
        ),
    )
    assert brief(items, f"{THREAD} text") == [
        ("IT-1", None, "customer", "Jam", "It jams."),
        ("IT-1#2", "IT-1", "agent", "", "Open; pull"),
    ]


def test_jiras_api_nests_its_fields_and_writes_documents(api):
    words = [{"type": "text", "text": "It "}, {"type": "text", "text": "jams."}]
    fields = {
        "summary": "Jam",
        "description": {"type": "doc", "content": [{"type": "paragraph", "content": words}] * 2},
        "reporter": {"displayName": "Ann"},
        "resolution": {"name": "Done"},
        "comment": {
            "comments": [{"id": "5", "author": {"displayName": "Bob"}, "body": "Open it."}]
        },
    }
    assert brief(
        api({"issues": [{"id": "100", "fields": fields}]}), "id parent_id author text"
    ) == [
        ("100", None, "Ann", "It jams.\nIt jams."),
        ("5", "100", "Bob", "Open it."),
    ]


def test_zendesks_comments_lie_inside_the_ticket_and_repeat_its_description(api):
    said = [(1, "It jams."), (2, "Open it."), (1, "It works now.")]
    comments = [
        {"id": 50 + n, "author_id": who, "body": text} for n, (who, text) in enumerate(said)
    ]
    ticket = {"id": 7, "subject": "Jam", "description": "It jams.", "comments": comments}
    assert brief(api(ticket | {"requester": {"id": 1, "email": "ann@example.org"}}), THREAD) == [
        ("7", None, "customer", "Jam"),
        ("51", "7", "agent", ""),
        ("52", "51", "customer", ""),
    ]


def test_github_and_servicenow_give_people_as_objects(api):
    issue = {"number": 3, "title": "Jam", "body": None, "user": {"login": "ann"}, "comments": 2}
    assert brief(api([issue]), "id author text") == [("3", "ann", "")]
    incident = {"number": "INC1", "description": "It jams.", "close_notes": "Opened it."}
    page = {"result": [incident | {"caller_id": {"display_value": "Ann", "value": "a1"}}]}
    assert brief(api(page), "id author") == [("INC1", "Ann"), ("INC1#reply", None)]


COMMENTS = st.tuples(
    st.sampled_from(["", "1", "2", "1#2"]),
    st.sampled_from(["1", "2", "3"]),
    st.sampled_from(["customer", "agent", "bot", ""]),
)


@given(st.lists(COMMENTS, min_size=1, max_size=12))
def test_any_comments_get_unique_ids_and_earlier_parents_in_their_ticket(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "comments.csv"
    header = ["id", "ticket_id", "role", "title", "text"]
    items = read(write(path, header, [(*row, "T", f"row {n}") for n, row in enumerate(rows)]))
    assert [item.text for item in items] == [f"row {n}" for n in range(len(rows))]
    ticket_of = {}
    for item, (_, ticket, _) in zip(items, rows, strict=True):
        opens = ticket not in ticket_of.values()
        assert item.id not in ticket_of
        assert item.title == ("T" if opens else "")
        assert item.parent_id is None if opens else ticket_of[item.parent_id] == ticket
        ticket_of[item.id] = ticket


def test_text_pasted_from_a_web_page_is_as_if_typed(table):
    items = table("title,text", ("<b>Cafe\u0301</b>&nbsp;", "At\xa0Zoe\u0308's"))
    assert brief(items, "title text") == [("Café", "At Zoë's")]


@pytest.mark.parametrize(
    ("cells", "replies"),
    [
        (["Fixed", "Won't Fix", "", "Cannot Reproduce"], []),
        (["Nicht behoben", "Nicht behoben", "Geht nicht nach"], []),
        (
            ["Restarted the router", "Sent a new cable"],
            ["Restarted the router", "Sent a new cable"],
        ),
        (["Duplicate", "Duplicate", "Open tray 2."], ["Open tray 2."]),
    ],
)
def test_a_resolution_is_a_reply_only_where_somebody_wrote_it(cells, replies, table):
    items = table("text,Status,Resolution", *[("It jams.", "Closed", cell) for cell in cells])
    assert [item.text for item in items if item.parent_id] == replies
    assert brief([item for item in items if not item.parent_id], "status resolution") == [
        ("Closed", cell if cell and cell not in replies else None) for cell in cells
    ]

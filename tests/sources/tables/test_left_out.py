"""What an export marks as internal, deleted or spam, and the forms in which APIs wrap a ticket."""

import json
import zipfile

import pytest
from table_files import brief, read, write

from implicit_summ.core.errors import UserError
from implicit_summ.corpus.private import without_private
from implicit_summ.sources.tables import blanks

ASKED, NOTE, ANSWER = "The printer jams.", "She never pays.", "Clean the rollers."


def shown(path, **source):
    """The texts that a summary could hold."""
    return [each.text for each in without_private(read(path, **source), source.get("include", ()))]


def saved(folder, files):
    for name, document in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(document, indent=1))
    return folder if len(files) > 1 else folder / name


def zendesk_comment(number, body, **more):
    comment = {"id": number, "type": "Comment", "author_id": 2 - (body == ASKED), "audit_id": 9}
    return comment | {"body": body, "html_body": f"<p>{body}</p>", "public": body != NOTE} | more


def intercom_part(kind, body):
    return {"id": kind, "part_type": kind, "body": body, "author": {"type": "admin", "id": 2}}


def desk_comment(number, body):
    link = {"self": f"https://example.org/rest/servicedeskapi/request/20/comment/{number}"}
    created = {"iso8601": f"2024-03-15T1{number}:00:00+0000", "friendly": "Today"}
    return {"id": number, "body": body, "public": body != NOTE, "created": created, "_links": link}


TEXTS = list(enumerate((ASKED, NOTE, ANSWER), start=1))
TICKET = {"id": 7, "subject": "Jam", "raw_subject": "Jam", "description": ASKED, "requester_id": 1}
COMMENTS = [zendesk_comment(*each) for each in TEXTS]
MAILED = {"id": 50, "type": "Notification", "subject": "Seen", "body": "A trigger's mail."}
NOTES = [
    {"id": n, "body_html": body, "incoming": False, "private": body == NOTE}
    for n, body in TEXTS[1:]
]
ISSUE = {"number": 1, "title": "Jam", "body": ASKED, "comments": {"nodes": [{"body": ANSWER}]}}
WRAPPED = {
    "a ticket beside its comments": {"ticket": TICKET, "comments": COMMENTS},
    "a ticket around its comments": {"ticket": TICKET | {"comments": COMMENTS}},
    "an array of pages": [{"tickets": [TICKET | {"comments": COMMENTS}], "next_page": None}],
    "an array of arrays": [[ISSUE], []],
    "graphql": {"data": {"repository": {"issues": {"nodes": [ISSUE]}}}},
    "audits": {
        "audits": [{"id": c["id"], "ticket_id": 7, "events": [c, MAILED]} for c in COMMENTS]
    },
    "events": {"ticket_events": [{"id": 1, "ticket_id": 7, "child_events": COMMENTS}]},
    "freshdesk's account": [
        {"helpdesk_ticket": {"id": 7, "description": ASKED, "frDueBy": None, "notes": NOTES}}
    ],
    "intercom's ticket": {
        "id": 7,
        "ticket_attributes": {"_default_title_": "Jam", "_default_description_": ASKED},
        "ticket_parts": {
            "ticket_parts": [intercom_part("note", NOTE), intercom_part("comment", ANSWER)]
        },
    },
    "a service desk's comments": {"values": [desk_comment(*each) for each in TEXTS]},
}


@pytest.mark.parametrize("form", WRAPPED)
def test_a_ticket_is_one_thread_without_its_note_however_it_is_wrapped(form, tmp_path):
    asked, answer = without_private(read(saved(tmp_path, {"t.json": WRAPPED[form]})))
    assert (asked.text, answer.text, answer.parent_id) == (ASKED, ANSWER, asked.id)


@pytest.mark.parametrize(
    ("column", "public", "internal"),
    [
        ("Intern", "nein", "ja"),
        ("Privé", "non", "oui"),
        ("Público", "sí", "no"),
        ("Customer Visible", "Y", "N"),
        ("IsPublished", "true", "false"),
        ("Is Internal Note", "0", "1"),
        ("Agents only", "", "x"),
        ("part_type", "comment", "note"),
        ("type", "message", "note"),
        ("direction", "outbound", "internal"),
    ],
)
def test_a_note_is_known_by_many_columns(column, public, internal, tmp_path):
    rows = [[1, text, internal if text == NOTE else public] for _, text in TEXTS]
    path = write(tmp_path / "t.csv", ["conversation_id", "text", column], rows)
    assert shown(path) == [ASKED, ANSWER]


def topic(**more):
    posts = [{"id": 1, "post_number": 1, "cooked": NOTE} | more]
    return {"id": 9, "post_stream": {"posts": posts}} | more


@pytest.mark.parametrize(
    ("kind", "record"),
    [
        ("deleted", TICKET | {"description": NOTE, "status": "deleted"}),
        ("deleted", topic(deleted_at="2024-03-15")),
        ("spam", {"id": 1, "description": NOTE, "fr_due_by": None, "spam": True}),
        ("spam", {"body": NOTE, "authorAssociation": "NONE", "minimizedReason": "SPAM"}),
        ("drafts", {"id": 1, "body": NOTE, "isDraft": True}),
        ("private", topic(archetype="private_message")),
        (
            "private",
            {"body": NOTE, "updateAuthor": {}, "visibility": {"type": "role", "value": "All"}},
        ),
    ],
)
def test_a_marked_record_is_left_out_and_counted_unless_included(kind, record, tmp_path, caplog):
    path = saved(tmp_path, {"t.json": [record]})
    assert shown(path) == []
    assert f"--include {kind} keeps" in caplog.text
    assert shown(path, include=[kind]) == [NOTE]


def test_a_deleted_ticket_takes_its_comments_with_it(tmp_path, caplog):
    deleted = TICKET | {"status": "deleted", "comments": COMMENTS}
    assert shown(saved(tmp_path, {"t.json": [deleted]})) == []
    assert "deleted: 3" in caplog.text


def test_a_description_that_is_a_note_in_another_file_is_private(tmp_path):
    comments = [zendesk_comment(n, text, ticket_id=7) for n, text in ((1, NOTE), (2, ANSWER))]
    files = {"tickets.json": [TICKET | {"description": NOTE}], "comments.json": comments}
    assert shown(saved(tmp_path, files)) == [ANSWER]


def test_in_a_service_desks_csv_only_the_reporter_is_known_to_be_public(tmp_path, caplog):
    header = ["Issue key", "Project type", "Reporter", "Reporter Id", "Description", "Comment"]
    comments = [f"15/Mar/24 9:00 AM;b2;{NOTE}", "15/Mar/24 9:30 AM;a1;Still broken."]
    rows = [
        ["SD-1", "service_desk", "Ann", "a1", ASKED, *comments],
        ["DEV-1", "software", "Ann", "a1", "Slow.", f"15/Mar/24 9:00 AM;b2;{ANSWER}", ""],
    ]
    path = write(tmp_path / "t.csv", [*header, "Comment"], rows)
    assert shown(path) == [ASKED, "Still broken.", "Slow.", ANSWER]
    assert caplog.text.count("does not mark its internal comments") == 1
    assert brief(read(path), "role private")[1] == ("agent", True)


@pytest.mark.parametrize("folder", ["hr", "re\u0301mun", "r├⌐mun", "mpdm-ann--bob-1"])
def test_slacks_private_chats_are_known_under_any_spelling(folder, tmp_path):
    files = {
        "channels.json": [{"name": "café"}, {"name": "hr", "is_private": True}],
        "groups.json": [{"name": "rémun"}],
        "cafe\u0301/2024-03-15.json": [{"type": "message", "ts": "1.1", "text": ASKED}],
        f"{folder}/2024-03-15.json": [{"type": "message", "ts": "1.2", "text": NOTE}],
    }
    assert shown(saved(tmp_path, files)) == [ASKED]


def test_an_exports_labels_are_no_messages_unless_their_file_is_named(tmp_path, caplog):
    labels = [{"id": 1, "name": "bug", "description": "Something is wrong"}]
    assert shown(saved(tmp_path, {"issues.json": [ISSUE], "labels.json": labels})) == [
        ASKED,
        ANSWER,
    ]
    assert "labels.json: its rows have a name" in caplog.text
    assert shown(tmp_path / "labels.json") == ["Something is wrong"]


def test_a_question_keeps_both_its_answers_and_its_comments(tmp_path):
    question = {"question_id": 1, "title": "Why &quot;jam&quot;?", "body": ASKED}
    question |= {"answers": [{"answer_id": 2, "body": ANSWER}], "comments": [{"body": "Which?"}]}
    items = read(saved(tmp_path, {"t.json": {"items": [question]}}))
    assert brief(items, "title text") == [('Why "jam"?', ASKED), ("", ANSWER), ("", "Which?")]


def test_a_sheet_that_is_formatted_to_its_bottom_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(blanks, "_FREE", 10_000)
    empty = "".join(f'<row r="{n}" ht="9"><c r="A{n}" s="0"/></row>' for n in range(3, 40_000))
    with (
        zipfile.ZipFile(write(tmp_path / "a.xlsx", ["id", "text"], [[1, ASKED]])) as plain,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as styled,
    ):
        for name in plain.namelist():
            end = b"</sheetData>"
            styled.writestr(name, plain.read(name).replace(end, empty.encode() + end))
    assert shown(tmp_path / "b.xlsx") == [ASKED]
    (tmp_path / "b.csv").write_text(f"id,text\n1,{ASKED}\n" + ("," * 30 + "\n") * 1400)
    assert shown(tmp_path / "b.csv") == [ASKED]
    (tmp_path / "b.csv").write_text(f"id,text\n1,{ASKED}\n" + ("," * 300 + "\n") * 1400)
    with pytest.raises(UserError, match="nothing but empty"):
        read(tmp_path / "b.csv")


def test_a_row_tells_the_splitter_its_writer_and_subject(tmp_path, caplog):
    header = "From: Bob Ray\nSent: Monday, May 6, 2024 9:00 AM\nTo: Cy\nSubject: Jam\n\n"
    rows = [
        [1, "Ann Lee", "Cy", "FW: Jam", f"FYI\n\n{header}{ASKED}"],
        [
            2,
            "Ann Lee",
            "Cy",
            "Keys",
            "-----BEGIN PGP MESSAGE-----\n\nabcd\n-----END PGP MESSAGE-----",
        ],
    ]
    items = read(write(tmp_path / "t.csv", ["id", "from", "to", "subject", "body"], rows))
    assert brief(items, "text forwarded") == [("FYI", ASKED), ("", "")]
    assert "the message 2 has no text: it is encrypted with PGP" in caplog.text

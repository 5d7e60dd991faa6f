"""Each program's export, in the shape that its documentation gives."""

import json

import pytest
from table_files import brief, read, write

from implicit_summ.config.source import SourceParameters
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.tables import slack


@pytest.fixture
def export(tmp_path):
    def save(*documents, name="t.json", **source):
        (tmp_path / name).write_text("\n".join(map(json.dumps, documents)))
        return read(tmp_path / name, **source)

    return save


def post(number, user, words, **more):
    found = {"id": 100 + number, "post_number": number, "username": user, "name": user.title()}
    return found | {"cooked": f"<p>{words}</p>", "post_type": 1, "topic_id": 9} | more


@pytest.mark.parametrize("form", ["object", "array", "lines"])
def test_a_discourse_topic_has_whispers_and_answers_by_number(form, export):
    posts = [
        post(1, "ann", "Q &amp; A?"),
        post(2, "bob", "First."),
        post(3, "mod", "Ban her.", post_type=4),
        post(4, "cy", "Second.", reply_to_post_number=1),
        post(5, "system", "", post_type=3),
    ]
    topic = {"id": 9, "title": "Reset", "closed": True, "post_stream": {"posts": posts}}
    items = export([topic] if form == "array" else topic, name=f"t.json{'l' * (form == 'lines')}")
    assert brief(items, "id parent_id title author_name private text") == [
        ("101", None, "Reset", "Ann", False, "Q & A?"),
        ("102", "101", "", "Bob", False, "First."),
        ("103", "102", "", "Mod", True, "Ban her."),
        ("104", "101", "", "Cy", False, "Second."),
    ]
    assert items[0].status == "closed"
    assert "Ban her" not in str(items[0].row)


def test_an_intercom_conversation_has_notes_bots_and_empty_parts(export):
    def part(number, kind, who, body):
        author = {"type": who, "id": who, "name": who.title(), "email": f"{who}@example.org"}
        found = {"id": number, "part_type": kind, "body": body, "author": author}
        return found | {"type": "conversation_part", "created_at": 1709543700 + number}

    parts = [
        part(2, "comment", "bot", "<p>We reply soon.</p>"),
        part(3, "assignment", "admin", None),
        part(4, "note_and_reopen", "admin", "<p>A known troll.</p>"),
        part(5, "comment", "admin", "<p>Open it.</p>"),
    ]
    talk = {"type": "conversation", "id": "1", "created_at": 1709543700, "state": "closed"}
    talk |= {"title": None, "conversation_parts": {"conversation_parts": parts}}
    talk["source"] = part(1, "", "lead", "<p>It jams.</p>") | {"subject": "<p>Jam</p>"}
    items = export({"type": "conversation.list", "conversations": [talk]})
    assert brief(items, "id parent_id role automatic private text") == [
        ("1", None, "customer", False, False, "It jams."),
        ("2", "1", "bot", True, False, "We reply soon."),
        ("4", "1", "note", False, True, "A known troll."),
        ("5", "1", "agent", False, False, "Open it."),
    ]
    assert brief(items[:1], "title author author_name date status") == [
        ("Jam", "lead@example.org", "Lead", "2024-03-04T09:15:00+00:00", "closed")
    ]


@pytest.mark.parametrize("files", ["one", "two", "two without addresses"])
def test_githubs_comments_find_their_issue(files, export, tmp_path):
    address = "https://api.github.com/repos/acme/printer/issues/12"
    issue = {"id": 900, "number": 12, "title": "<div> jams", "body": "It **jams**.", "comments": 2}
    issue |= {"user": {"login": "ann", "type": "User"}, "state": "closed"}
    issue |= {"state_reason": "not_planned"} | ({} if "without" in files else {"url": address})
    said = [("bob", "User", "Which?"), ("ann", "User", "Two."), ("tidy[bot]", "Bot", "Stale.")]
    comments = [
        {"id": n, "issue_url": address, "body": body, "user": {"login": login, "type": kind}}
        for n, (login, kind, body) in enumerate(said, start=1)
    ]
    if files == "one":
        items = export(comments, [issue])
    else:
        export(comments, name="comments.json"), export([issue], name="issues.json")
        items = read(tmp_path)
    assert brief(items, "id parent_id author automatic") == [
        ("1", "900", "bob", False),
        ("2", "1", "ann", False),
        ("3", "2", "tidy[bot]", True),
        ("900", None, "ann", False),
    ]
    assert [item.role for item in items[:2]] == ["agent", "customer"]
    assert brief(items[3:], "title text status resolution ancestor_ids") == [
        ("<div> jams", "It jams.", "closed", "not_planned", ())
    ]


def test_zendesk_names_its_users_beside_the_tickets(export):
    def comment(number, who, words, public=True):
        found = {"id": number, "author_id": who, "public": public, "body": words}
        return found | {"html_body": f"<p>{words}</p>"}

    said = [comment(5, 1, "It jams."), comment(6, 2, "Stall.", False), comment(7, 3, "Mine too.")]
    ticket = {"id": 1, "raw_subject": "Jam", "subject": "Jam", "description": "It jams."}
    users = [
        {"id": n, "name": name, "email": f"{name}@example.org", "role": role}
        for n, name, role in ((1, "ann", "end-user"), (2, "bob", "agent"), (3, "cy", "end-user"))
    ]
    items = export({"tickets": [ticket | {"requester_id": 1, "comments": said}], "users": users})
    assert brief(items, "author author_name role private") == [
        ("ann@example.org", "ann", "customer", False),
        ("bob@example.org", "bob", "note", True),
        ("cy@example.org", "cy", "customer", False),
    ]


def test_a_description_that_is_a_private_comment_is_private_but_its_title_is_not(export):
    said = [{"id": 5, "body": "Chase her.", "public": False}, {"id": 6, "body": "Any news?"}]
    items = export({"id": 1, "subject": "Bill", "description": "Chase her.", "comments": said})
    assert brief(items, "id title private") == [("1", "", True), ("6", "Bill", False)]


def test_freshdesk_gives_codes_and_marks_history(export):
    history = '<div class="freshdesk_quote"><blockquote>On Mon, Ann wrote: old</blockquote></div>'
    said = [
        {"id": 2, "body": "<div>Stall.</div>", "private": True, "incoming": False, "user_id": 8},
        {"id": 3, "body": f"<div>Thanks a lot.</div>{history}", "incoming": True, "user_id": 7}
        | {"from_email": "ann@example.org", "to_emails": ["Help <help@example.org>"]},
    ]
    ticket = {"id": 1, "description": "<div>It jams.</div>", "description_text": "It jams."}
    items = export(ticket | {"requester_id": 7, "status": 4, "conversations": said})
    assert brief(items, "author status private to text") == [
        ("ann@example.org", "Resolved", False, (), "It jams."),
        ("8", None, True, (), "Stall."),
        ("ann@example.org", None, False, ("help@example.org",), "Thanks a lot."),
    ]


@pytest.mark.parametrize(
    "mark",
    [
        {"jsdPublic": False},
        {"jsdPublic": True, "visibility": {"type": "role", "value": "Developers"}},
        {"properties": [{"key": "sd.public.comment", "value": {"internal": True}}]},
    ],
)
def test_jiras_restricted_comments_are_private(mark, export):
    said = [
        {"id": "5", "body": "Stall."} | mark,
        {"id": "6", "body": "*Open* it.", "jsdPublic": True},
    ]
    fields = {"summary": "Jam", "description": None, "comment": {"comments": said}}
    fields |= {"status": {"name": "Done"}, "resolution": {"name": "Sent back to the maker of it."}}
    items = export({"issues": [{"id": "1", "key": "IT-1", "fields": fields}]})
    assert brief(items, "private text") == [(False, ""), (True, "Stall."), (False, "Open it.")]
    assert brief(items[:1], "status resolution") == [("Done", "Sent back to the maker of it.")]


def test_a_jira_document_keeps_its_code_and_is_not_taken_for_wiki_markup(export):
    def node(kind, text):
        return {"type": kind, "content": [{"type": "text", "text": text}]}

    body = {"type": "doc", "content": [node("paragraph", "Use *.log*"), node("codeBlock", "a<b")]}
    [item] = export({"key": "IT-1", "fields": {"summary": "Logs", "description": body}})
    assert item.text == "Use *.log*\n```\na<b\n```"


@pytest.mark.parametrize(
    ("header", "month"),
    [
        ("Summary,Issue key,Reporter,Reporter Id,Created,Description,Comment,Comment", "Mar"),
        (
            "Zusammenfassung,Vorgangsschlüssel,Autor,Autor-ID,Erstellt,Beschreibung,"
            "Kommentar,Kommentar",
            "Mär",
        ),
        (
            "Résumé,Clé de ticket,Rapporteur,ID du rapporteur,Création,Description,"
            "Commentaire,Commentaire",
            "mars",
        ),
    ],
)
def test_jiras_csv_is_read_in_its_language_and_accounts_get_names(header, month, tmp_path):
    day = f"03/{month}/25"
    said = (f"{day} 9:10 AM;7:b;Which; tray?", f"{day} 1:20 PM;7:a;Two.")
    rows = [
        ("Jam", "A-1", "Mia", "7:a", f"{day} 9:00 AM", "It jams.", *said),
        ("Slow", "A-2", "Bob", "7:b", f"{day} 9:00 AM", "Slow.", "", ""),
    ]
    items = read(write(tmp_path / "t.csv", header.split(","), rows))
    assert brief(items[:3], "id title author role date text") == [
        ("A-1", "Jam", "Mia", "customer", "2025-03-03T09:00:00", "It jams."),
        ("A-1#2", "", "Bob", "agent", "2025-03-03T09:10:00", "Which; tray?"),
        ("A-1#3", "", "Mia", "customer", "2025-03-03T13:20:00", "Two."),
    ]


def test_discord_has_replies_bots_and_events(export):
    def said(number, kind, name, **more):
        author = {"id": name, "name": name, "nickname": name.title(), "isBot": name == "mee"}
        return {"id": number, "type": kind, "content": "**Hi**", "author": author} | more

    messages = [
        said("1", "Default", "ida"),
        said("2", "GuildMemberJoin", "tom"),
        said("3", "Reply", "mee", reference={"messageId": "1"}),
    ]
    assert brief(export({"messages": messages}), "id parent_id author_name automatic text") == [
        ("1", None, "Ida", False, "Hi"),
        ("3", "1", "Mee", True, "Hi"),
    ]


def test_a_whole_telegram_account_keeps_its_chats_apart(export):
    said = {"type": "message", "from": "Ida", "date_unixtime": "1709543700"}
    messages = [
        said | {"id": 1, "text": ["Bring ", {"type": "bold", "text": "cans"}, "."]},
        said | {"id": 2, "text": "", "type": "service", "title": "New name"},
        said | {"id": 3, "text": "Two.", "reply_to_message_id": 1},
    ]
    chats = [{"id": 5, "messages": messages}, {"id": 6, "messages": messages[:1]}]
    assert brief(export({"about": "…", "chats": {"list": chats}}), "id parent_id text") == [
        ("5/1", None, "Bring cans."),
        ("5/3", "5/1", "Two."),
        ("6/1", None, "Bring cans."),
    ]


def test_a_slack_workspace_has_names_threads_over_days_and_private_chats(tmp_path):
    first = {"type": "message", "ts": "1709543700.0002", "thread_ts": "1709543700.0002"}
    files = {
        "users.json": [
            {"id": "U1", "name": "ann", "profile": {"real_name": "Ann Lee"}},
            {"id": "U2", "name": "bob", "real_name": "Bob", "is_bot": True},
        ],
        "dms.json": [{"id": "D1"}],
        "D1/2024-03-04.json": [{"ts": "1709543000.1", "user": "U1", "text": "I quit."}],
        "general/2024-03-04.json": [
            first | {"subtype": "channel_join", "user": "U2", "text": "<@U2> has joined"},
            first | {"user": "U1", "text": "A &amp; B, <@U2>?", "replies": [{"user": "U2"}]},
        ],
        "general/2024-03-05.json": [first | {"ts": "1709643700.1", "user": "U2", "text": "Yes."}],
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
    assert slack.recognises(tmp_path)
    assert not slack.recognises(tmp_path / "general")
    items = list(slack.read(Location(tmp_path, "s"), SourceParameters(path="s")))
    assert brief(items, "id parent_id author author_name private automatic") == [
        ("D1/1709543000.1", None, "ann", "Ann Lee", True, False),
        ("general/1709543700.0002", None, "ann", "Ann Lee", False, False),
        ("general/1709643700.1", "general/1709543700.0002", "bob", "Bob", False, True),
    ]
    assert items[1].text.replace("@", "") == "A & B, Bob?"


def test_outlooks_csv_gives_a_colleague_s_name_for_exchange_s_address(tmp_path):
    header = "Subject,Body,From: (Name),From: (Address),To: (Name),To: (Address),CC: (Address)"
    rows = [
        ("Lift", "Out.\n-- \nAnn", "Ann", "ann@x.org", "Bob;Cy", "bob@x.org;cy@x.org", "di@x.org"),
        ("Lift", "Mended.", "Bob", "/o=Labs/cn=bob", "Ann;Cy", "/O=Labs/cn=ann;/O=Labs/cn=cy", ""),
    ]
    items = read(write(tmp_path / "t.csv", header.split(","), rows))
    assert brief(items, "author author_name to cc text") == [
        ("ann@x.org", "Ann", ("bob@x.org", "cy@x.org"), ("di@x.org",), "Out."),
        ("Bob", None, ("Ann", "Cy"), (), "Mended."),
    ]


def test_stack_exchange_gives_owners_and_html(tmp_path):
    header = "Id,PostTypeId,ParentId,CreationDate,Body,OwnerUserId,Title"
    rows = [(1, 1, "", "2024-03-04", "<p>Why?</p>", 3, "Denied"), (2, 2, 1, "", "a &lt; b", 4, "")]
    items = read(write(tmp_path / "t.csv", header.split(","), rows))
    assert brief(items, "parent_id author date text") == [
        (None, "3", "2024-03-04", "Why?"),
        ("1", "4", None, "a < b"),
    ]


def test_the_comments_of_a_confidential_ticket_are_private_too(export):
    items = export({"id": 1, "description": "Pay cut.", "confidential": True, "comments": ["Yes."]})
    assert [item.private for item in items] == [True, True]


def test_a_service_desks_csv_may_mark_a_note_as_its_import_does(tmp_path):
    header = ["Issue key", "Description", "Custom field (Request Type)", "Comment"]
    row = ("A-1", "It jams.", "Help", "03/Mar/25 9:10;bob;Stall.; true")
    assert brief(read(write(tmp_path / "t.csv", header, [row]))[1:], "text private") == [
        ("Stall.", True)
    ]

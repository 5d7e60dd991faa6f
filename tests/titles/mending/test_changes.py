import json

import pytest

from implicit_summ import read
from implicit_summ.config.source import Columns
from implicit_summ.titles.mending.changes import change_of

JIRA = {"id": "10001", "key": "OPS-1", "fields": {"summary": "Help", "description": "It jams."}}
GITHUB = {"id": 9001, "number": 7, "title": "Help", "body": "It jams."}


@pytest.mark.parametrize(
    ("name", "content", "columns", "expected"),
    [
        (
            "t.csv",
            "Summary,Issue key,Issue id,Description\nHelp,OPS-1,10001,It jams.\n",
            {},
            {"Issue key": "OPS-1", "Summary": "New", "Old Summary": "Help"},
        ),
        (
            "t.csv",
            "Résumé,Clé de ticket,Description\nHelp,OPS-1,It jams.\n",
            {},
            {"Clé de ticket": "OPS-1", "Résumé": "New", "Old Résumé": "Help"},
        ),
        (
            "t.csv",
            "comment_id,ticket_id,role,subject,body\n55,T1,customer,Help,It jams.\n",
            {},
            {"ticket_id": "T1", "subject": "New", "old_subject": "Help"},
        ),
        (
            "t.csv",
            "Ref,Headline,title,text\n007,Help,Dr,It jams.\n",
            {"id": "Ref", "title": "Headline"},
            {"Ref": "007", "Headline": "New", "Old Headline": "Help"},
        ),
        (
            "t.jsonl",
            json.dumps(JIRA),
            {},
            {"key": "OPS-1", "summary": "New", "old_summary": "Help"},
        ),
        ("t.jsonl", json.dumps(GITHUB), {}, {"number": "7", "title": "New", "old_title": "Help"}),
        (
            "t.eml",
            "Message-ID: <m@x>\nFrom: a@x\nSubject: Help\n\nIt jams.\n",
            {},
            {"id": "<m@x>", "title": "New", "old_title": "Help"},
        ),
    ],
)
def test_a_change_has_the_exports_own_columns(name, content, columns, expected, tmp_path):
    (tmp_path / name).write_text(content, encoding="utf-8")
    message = next(read(tmp_path / name, columns=columns))
    change = change_of(message, "New", message.title, Columns(**columns))
    assert (change.record(), change.made_up) == (expected, False)

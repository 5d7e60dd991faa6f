"""`title` with no model, and the way back into a tracker."""

import csv
import json

import pytest
from click.testing import CliRunner

import implicit_summ
from implicit_summ.cli.main import main

NOTE = "Hello,\n\nThe printer on the second floor jams on every page.\n\nThanks"
JIRA = f"""Summary,Issue key,Issue id,Reporter,Created,Description,Comment,Comment
Help,OPS-1,10001,ann,04/Mar/24 9:15 AM,"{NOTE}",04/Mar/24 10:00 AM;bo;Which tray is it?,
Invoices are sent twice,OPS-2,10002,cy,05/Mar/24 9:15 AM,Since Monday all invoices are sent twice.,,
"""


def run(*arguments, **options):
    arguments = ["title", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def rows(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture
def export(tmp_path):
    (tmp_path / "jira.csv").write_text(JIRA)
    return tmp_path / "jira.csv"


def test_one_message_needs_no_model_and_one_line_says_what_was_used():
    done = run("-", input=NOTE)
    assert "jams" in done.stdout and done.stdout.count("\n") == 1
    assert done.stderr == implicit_summ.load_titler().description + "\n"
    titled = implicit_summ.title_messages([implicit_summ.Message("1", NOTE)])
    assert next(titled).title == done.stdout.strip()


def test_comments_get_no_title_and_no_row_that_the_file_did_not_have(export, tmp_path):
    run(export, "--out", tmp_path / "all.csv")
    assert [row[0] for row in rows(tmp_path / "all.csv")] == ["id", "OPS-1", "OPS-2"]
    table = "id,parent_id,title,text\n1,,,The lift is out of order.\n2,1,,It is mended now.\n"
    found = map(json.loads, run("-", "--json", input=table).stdout.splitlines())
    assert [(line["id"], bool(line["title"])) for line in found] == [("1", True), ("2", False)]


def test_changes_are_only_the_changed_rows_under_the_exports_columns(export, tmp_path):
    done = run(export, "--changes", tmp_path / "new.csv", "--report", tmp_path / "new.html")
    header, (key, new, old) = rows(tmp_path / "new.csv")
    assert (header, key, old) == (["Issue key", "Summary", "Old Summary"], "OPS-1", "Help")
    assert "jams" in new and new in (tmp_path / "new.html").read_text()
    assert done.stdout.startswith("OPS-1 ") and done.stdout.endswith(f"Help  ->  {new}\n")
    implicit_summ.mend_titles(implicit_summ.read(export)).write_changes(tmp_path / "python.csv")
    assert (tmp_path / "python.csv").read_bytes() == (tmp_path / "new.csv").read_bytes()


def test_no_change_leaves_the_header_and_no_input_leaves_the_file(export, tmp_path):
    changes = tmp_path / "new.csv"
    run(export, "--changes", changes, "--only-below", 0)
    assert rows(changes) == [["Issue key", "Summary", "Old Summary"]]
    assert run("-", "--format", "csv", "--changes", changes, input="id,text\n").exit_code == 2
    assert rows(changes) == [["Issue key", "Summary", "Old Summary"]]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--changes {export}", "also an input"),
        ("--changes {export}.txt", "ending"),
        ("--report {export}.csv", "ending"),
        ("--changes {export}.csv --out {export}.csv", "a file of its own"),
        ("--author ann", "train a titler"),
    ],
)
def test_a_mistake_exits_2_with_one_line_and_loses_nothing(options, told, export):
    done = run(export, *options.format(export=export).split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert told in done.stderr and export.read_text() == JIRA

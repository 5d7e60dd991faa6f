import csv
import json

import openpyxl
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from implicit_summ.cli.main import main

HOSTILE = "=cmd() <script>alert(1)</script> [here](http://example.com) **loud** \x1b[2J is down."


@pytest.fixture
def threads(root):
    return str(root / "data/01_raw/sample-threads.mbox")


@pytest.fixture
def hostile(tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_text(
        json.dumps({"id": "7", "title": HOSTILE, "text": "The *shop* is <down> again."})
    )
    return str(path)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_json_points_are_spans_of_what_read_gives(threads):
    texts = {m["id"]: m["text"] for m in map(json.loads, run("read", threads).stdout.splitlines())}
    records = list(map(json.loads, run("digest", threads, "--json").stdout.splitlines()))
    points = [point for record in records for point in record["points"]]
    assert len(records) == 8
    assert {point["kind"] for point in points} == {"topic", "request", "answer", "outcome", "other"}
    assert all(p["text"] == texts[p["message"]][p["start"] : p["end"]] for p in points)
    assert all(("answered_by" in point) == (point["kind"] == "request") for point in points)


def test_the_terminal_view_leads_with_what_i_owe(threads):
    lines = run("digest", threads, "--me", "Maren Holt").stdout.splitlines()
    assert lines[:5] == [
        "8 threads: 3 waiting, 2 answered, 1 closed, 2 info.",
        *("", "== Waiting on you (2)", "", "Quote for the new paint booth"),
    ]
    assert sum("[deadline: by 14 March]" in line for line in lines) == 1
    assert sum("car park" in line.lower() for line in lines) == 1
    assert sum("Cycle Trade Weekly" in line for line in lines) == 1


def test_tables_have_a_row_for_each_thread_and_plain_cells(threads, tmp_path):
    for ending in ("csv", "xlsx"):
        assert run("digest", threads, "--out", tmp_path / f"d.{ending}").exit_code == 0
    with (tmp_path / "d.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 8 == openpyxl.load_workbook(tmp_path / "d.xlsx").active.max_row - 1
    assert (rows[0]["waiting_on"], rows[0]["deadline"]) == (
        "maren@larkfield.example",
        "by 14 March",
    )
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("[", "{"))]


def test_a_messages_text_stays_text(hostile, tmp_path):
    assert "\x1b" not in run("digest", hostile).stdout
    for ending in ("md", "csv"):
        run("digest", hostile, "--out", tmp_path / f"d.{ending}")
    page = MarkdownIt().render((tmp_path / "d.md").read_text())
    assert "[here](http://example.com) **loud**" in page
    assert not [tag for tag in ("<script", "<a ", "<down") if tag in page]
    assert ",=cmd" not in (tmp_path / "d.csv").read_text()
    assert (tmp_path / "d.md").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (["--since", "last week"], "14d"),
        (["--words", "0"], "1 or more"),
        (["--out", "digest.pdf"], ".html"),
    ],
)
def test_a_mistake_is_told_with_its_mend(threads, arguments, mend):
    done = run("digest", threads, *arguments)
    assert done.exit_code == 2
    assert mend in done.stderr


def test_an_empty_input_replaces_no_page(tmp_path):
    (tmp_path / "d.html").write_text("good")
    (tmp_path / "in.csv").write_text("id,title,text\n")
    assert run("digest", tmp_path / "in.csv", "--out", tmp_path / "d.html").exit_code == 2
    assert (tmp_path / "d.html").read_text() == "good"

"""`title --writer`."""

import csv
import json

import pytest
from chat_server import said, server  # noqa: F401
from click.testing import CliRunner

import implicit_summ
from implicit_summ.cli.main import main

# ruff: noqa: F811
TABLE = """id,title,text
1,Help,The printer on the second floor jams on every page. Jo has tried both trays.
2,Invoices are sent twice,Since Monday all invoices are sent twice.
"""
GOOD = "Printer on the second floor jams"


def run(*arguments):
    arguments = ["title", "-", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, input=TABLE, catch_exceptions=False)


def first(server, *arguments):
    return json.loads(run("--writer", server.url, "--json", *arguments).stdout.splitlines()[0])


@pytest.mark.parametrize(
    "answer",
    [GOOD, f'Subject: "{GOOD}."', f"**{GOOD}**", said(f"{GOOD}\n\nThis title is", "length")],
)
def test_a_title_is_plain_and_marked(server, answer):
    server.in_turn(answer)
    assert first(server) == {"id": "1", "title": GOOD, "unsupported": [], "writer": "small"}


def test_the_length_and_the_language_are_asked_for_and_the_model_is_named(server, tmp_path):
    server.in_turn(GOOD, "Invoices sent twice")
    done = run(
        "--writer", server.url, "--words", 5, "--language", "de", "--out", tmp_path / "t.csv"
    )
    assert "written by the model small" in done.stderr
    assert server.prompts[0].endswith("Answer in German, in about 5 words.")
    rows = csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert [(row["title"], row["writer"]) for row in rows] == [
        (GOOD, "small"),
        ("Invoices sent twice", "small"),
    ]


@pytest.mark.parametrize(
    "answer",
    [
        *("Sarah cannot print", "Printer Jams For Sarah", "Printer 4711 jams"),
        *("Mail help@example.org", "The printer jams " * 9, said("Printer on the", "length"), ""),
    ],
)
def test_an_invented_or_broken_title_is_never_shown(server, answer, caplog):
    server.in_turn(answer)
    found = first(server)
    assert found["title"].startswith("The printer on the second floor") and found["writer"] is None
    assert "small wrote no title" in caplog.text


def test_a_refused_title_gets_a_second_try(server):
    server.in_turn("Sarah cannot print", GOOD)
    assert first(server)["title"] == GOOD


def test_only_the_poor_titles_messages_are_sent(server, tmp_path):
    server.in_turn(GOOD)
    done = run("--writer", server.url, "--changes", tmp_path / "new.csv")
    assert done.stdout.endswith(f"Help  ->  {GOOD}  [written by a model]\n")
    assert GOOD in (tmp_path / "new.csv").read_text()
    assert not any("invoices" in prompt for prompt in server.prompts)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("--writer folder", "A trained writer writes summaries"),
        ("--language German", "--language does nothing alone"),
        ("--writer URL --model folder", "--model cannot go with --writer"),
        ("--writer URL --author jo", "A style other than --words cannot"),
        ("--writer URL --include private", "--include private cannot"),
        ("--writer http://example.invalid", "--allow-remote"),
    ],
)
def test_a_mistake_is_one_line(server, arguments, told):
    done = run(*arguments.replace("URL", server.url).split())
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1) and told in done.stderr
    assert not server.requests and not server.looked_up


def test_the_changes_and_their_page_name_the_model(server, tmp_path):
    server.in_turn(GOOD)
    run("--writer", server.url, "--changes", tmp_path / "c.csv", "--report", tmp_path / "c.html")
    lines = (tmp_path / "c.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["id,title,old_title,written_by_model", f"1,{GOOD},Help,small"]
    page = (tmp_path / "c.html").read_text()
    assert "written by the model small" in page and "written_by_model" in page


def test_python_takes_the_same_options_and_no_other_title_passes_for_the_models(server, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    messages = list(implicit_summ.read(tmp_path / "t.csv"))
    options = {"writer": server.url, "writer_model": "small"}
    server.in_turn(GOOD, "Sarah cannot print")
    titled = next(implicit_summ.title_messages(messages, **options))
    assert (titled.title, titled.writer, len(server.prompts)) == (GOOD, "small", 1)
    mended = implicit_summ.mend_titles(messages, language="French", **options)
    assert (mended[0].title, mended[0].writer) == ("Help", None)

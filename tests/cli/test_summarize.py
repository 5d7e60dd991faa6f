import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import implicit_summ
from implicit_summ.cli.main import main


def run(*arguments, **options):
    arguments = ["summarize", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "forum.csv"
    path.write_text(
        "id,parent_id,date,title,text\n"
        "c,007,2024-01-03,,Paid now. It cleared.\n"
        "empty,,2024-01-01,,\n"
        "007,,2024-01-01,Invoice,Is it paid? It was due.\n"
        "b,007,2024-01-02,,Not yet.\n"
    )
    return path


def test_a_line_for_each_message_also_an_empty_one(table):
    done = run(table, "--method", "lead", "--sentences", 1)
    assert done.stdout.splitlines() == ["Paid now.", "", "Is it paid?", "Not yet."]


def test_a_thread_is_read_in_the_order_it_was_written(table):
    done = run(table, "--thread", "--json", "--ratio", 1)
    thread, empty = map(json.loads, done.stdout.splitlines())
    assert thread["messages"] == ["007", "b", "c"]
    assert thread["summary"] == "Is it paid? It was due. Not yet. Paid now. It cleared."
    third = thread["sentences"][2]
    assert thread["text"][third["start"] : third["end"]] == third["text"] == "Not yet."
    assert (empty["summary"], empty["sentences"]) == ("", [])


def test_the_highlighted_view_marks_the_summary_and_passes_on_no_escape_code():
    text = "Short. This one is the longest.\x1b[2J"
    done = run("-", "--highlight", "--method", "longest", "--sentences", 1, input=text, color=True)
    assert "Short. [[This one is the longest." in done.stdout
    assert "\x1b[2J" not in done.stdout


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--words 5 --ratio 0.5", "only one"),
        ("--exact", "--words"),
        ("--method lexrnk", "lexrank"),
        ("--model nowhere", "no saved model"),
        ("--json --highlight", "not both"),
    ],
)
def test_a_mistake_exits_2_with_one_line(table, options, told):
    done = run(table, *options.split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert told in done.stderr


def test_the_default_method_imports_nothing_heavy():
    code = (
        "import sys, implicit_summ, implicit_summ.cli.main\n"
        "print(implicit_summ.summarize('It works.'))\n"
        "print({'torch', 'kedro', 'spacy', 'pandas', 'scipy', 'networkx'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "It works.\nset()\n", done.stderr


@pytest.mark.parametrize(
    ("rows", "summary"),
    [
        ("3,2,,C.\n2,1,,B.\n1,,,A.", "A. B. C."),
        ("1,,2024-01-01,A.\n2,1,2024-01-03,B.\n3,2,2024-01-02,C.", "A. B. C."),
        ("1,2,,Then.\n2,1,,First.", "First. Then."),
        ("1,,,> It is late.\n2,1,,We know.", "It is late. We know."),
        ("1,,,It is late.\n2,1,,> It is late.\n3,1,,Sent from my iPhone", "It is late."),
    ],
    ids=["no dates", "a wrong clock", "a cycle", "a bare forward", "nothing new"],
)
def test_a_thread_has_parents_first_and_each_text_once(rows, summary, tmp_path):
    (tmp_path / "rows.csv").write_text(f"id,parent_id,date,text\n{rows}\n")
    assert run(tmp_path / "rows.csv", "--thread", "--ratio", 1).stdout == f"{summary}\n"


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("On 1 May 2020, Ann <a@example.com> wrote:\n> It is\n> late.\n", "It is late."),
        ("Sent from my iPhone", "Sent from my iPhone"),
        ("-- \nThe office is shut.", "-- The office is shut."),
    ],
)
def test_a_text_with_no_own_words_gets_a_summary_and_a_warning(text, summary, caplog):
    assert implicit_summ.summarize(text).summary == summary
    assert "no words of its own" in caplog.text
    assert run("-", input=text).stdout == f"{summary}\n"


def test_only_the_kept_part_of_a_cut_sentence_is_marked():
    done = run("-", "--highlight", "--words", 3, input="The  budget was not approved.")
    assert "[[The  budget was]] not approved." in done.stdout

"""An output file never takes the place of something that cannot be made again."""

import sys

import openpyxl
import pytest
from click.testing import CliRunner

from implicit_summ import UserError
from implicit_summ.cli.main import main
from implicit_summ.output.tables import check_target, write_table

TABLE = "id,title,text\n1,Printer,The printer jams. It needs a new roller.\n"
COMMANDS = ["read", "summarize", "audit"]


def run(*arguments, piped=None):
    return CliRunner().invoke(main, list(map(str, arguments)), piped, catch_exceptions=False)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text(TABLE)
    return tmp_path / "in.csv"


def test_an_input_is_known_as_standard_input_and_behind_any_link(table, tmp_path, monkeypatch):
    (tmp_path / "hard.csv").hardlink_to(table)
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "link.csv").symlink_to(table)
    with table.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        for name in ("-", tmp_path / "hard.csv", tmp_path / "folder"):
            with pytest.raises(UserError, match="also an input"):
                check_target(table, [str(name)])
        (tmp_path / "other.csv").write_text("Earlier results")
        check_target(tmp_path / "other.csv", ["-", str(tmp_path / "folder")])


def test_an_input_is_known_through_a_pipe(table):
    done = run("summarize", "-", "--out", table, piped=TABLE)
    assert (done.exit_code, table.read_text()) == (2, TABLE)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("content", ["", "id,title,text\n"])
def test_an_empty_input_leaves_earlier_results(command, content, table, tmp_path):
    out = tmp_path / "out.jsonl"
    out.write_text("earlier")
    table.write_text(content)
    done = run(command, table, "--out", out, "--force")
    assert (done.exit_code, out.read_text()) == (2, "earlier")
    assert sorted(tmp_path.iterdir()) == [table, out]


@pytest.mark.parametrize("blank", ["", "\ufeff \r\n"])
@pytest.mark.parametrize(
    "words", ["summarize --out o.csv", "audit --report o.html", "digest --out o.md"]
)
def test_a_blank_text_or_standard_input_leaves_earlier_results(words, blank, tmp_path):
    command, option, name = words.split()
    out = tmp_path / name
    out.write_text("earlier")
    (tmp_path / "blank.txt").write_text(blank)
    for given in ("-", tmp_path / "blank.txt"):
        done = run(command, given, option, out, piped=blank)
        assert (done.exit_code, out.read_text()) == (2, "earlier")
    assert run(command, "-", option, out, piped=TABLE).exit_code == 0
    assert out.read_text() != "earlier"


@pytest.mark.parametrize("command", COMMANDS)
def test_another_programs_workbook_needs_force_and_ours_does_not(command, table, tmp_path):
    out, book = tmp_path / "mine.xlsx", openpyxl.Workbook()
    book.active.title, book.active.freeze_panes = "Results", "A2"
    book.save(out)
    before = out.read_bytes()
    done = run(command, table, "--out", out)
    assert (done.exit_code, out.read_bytes()) == (2, before)
    assert "--force" in done.stderr
    assert run(command, table, "--out", out, "--force").exit_code == 0
    assert run(command, table, "--out", out).exit_code == 0


def test_our_workbook_is_the_users_once_they_have_saved_it(tmp_path):
    out = tmp_path / "t.xlsx"
    for _ in range(2):
        write_table(out, [{"text": "long " * 7000}])
    book = openpyxl.load_workbook(out)
    book.active["B2"] = "A remark"
    book.save(out)
    with pytest.raises(UserError, match="edited by another program"):
        write_table(out, [{"text": "new"}])

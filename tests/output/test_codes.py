"""The user's text is obeyed by no terminal and no spreadsheet."""

import csv
import io
import json
import logging
import re

import click
import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

from implicit_summ import UserError, read
from implicit_summ.cli.main import main
from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.output.cells import cell_text, json_text
from implicit_summ.output.tables import write_table
from implicit_summ.text.cells import guarded, unguarded
from implicit_summ.text.cleaning import one_line, visible

CODES = "\x1b]0;x\x07\x1b[8m\x08\x7f\x9b2J\u202e\u2067"
RAW = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
cells = st.text("=+-@;,\"' \t\r\n\u20601a", max_size=7)


def test_errors_and_warnings_show_the_codes(caplog):
    assert str(UserError("No column 'a\x1b[2J\u202e'.")) == "No column 'a\\u001b[2J\\u202e'."
    logging.getLogger("implicit_summ.any").warning("100%% of %s", "a\x9b\r")
    logging.getLogger("host").warning("%s", "\x1b[1m")
    assert caplog.messages == ["100% of a\\u009b\\u000d", "\x1b[1m"]


def test_views_drop_the_codes_and_keep_right_to_left_prose():
    prose = "שלום\u200f! می\u200cخواهم"
    assert one_line(f"\u202e{prose}\u202c") == prose
    assert visible("a\rb\r\nc\x85d\x9b") == "a\nb\nc\nd"


def test_json_escapes_the_codes_and_loses_nothing():
    line = json_text({CODES: CODES})
    assert not RAW.search(line) and json.loads(line) == {CODES: CODES}


def test_a_command_that_prints_text_as_it_is_still_gives_no_code():
    @click.command()
    def careless():
        with one_line_mistakes():
            click.secho("head", bold=True)
        for err in (False, True):
            click.echo(f"a\rb{CODES}", err=err)

    done = CliRunner().invoke(careless, color=True)
    assert not RAW.search(done.stdout.removeprefix("\x1b[1mhead\x1b[0m") + done.stderr)
    assert "\\u202e" in done.stdout and "\\u202e" in done.stderr


@pytest.mark.parametrize("command", ["read", "summarize", "audit"])
@pytest.mark.parametrize("header", ["id,title,text", f"a{CODES},b,c"])
def test_no_command_prints_a_code(command, header, tmp_path):
    path = tmp_path / f"t{CODES}.csv"
    path.write_text(f"{header}\n" + f"1{CODES},Jam{CODES},It jams{CODES} daily.\n" * 2)
    done = CliRunner().invoke(main, [command, str(path)], color=True, catch_exceptions=False)
    assert done.output and not RAW.search(re.sub(r"\x1b\[(0|1|22)m", "", done.output))


@pytest.mark.parametrize("ending", ["csv", "tsv"])
@given(st.lists(cells, min_size=1, max_size=3))
@example(["ok;=1+1;x", 'a;"=1', "a\n=1", " =1", "a,=1", "a\t@b", "\u2060=1", "a;\u2060-1"])
def test_no_split_gives_a_formula_and_the_text_reads_back(tmp_path_factory, ending, notes):
    path = tmp_path_factory.getbasetemp() / f"split.{ending}"
    records = [{"id": "1", "note": f"{note}z", "text": "The body."} for note in notes]
    write_table(path, records)
    for delimiter in ",;\t":
        lines = io.StringIO(path.read_text(encoding="utf-8-sig"))
        pieces = [cell for row in csv.reader(lines, delimiter=delimiter) for cell in row]
        assert not [piece for piece in pieces if piece.startswith(tuple("=+-@"))]
    assert [message.row for message in read(path)] == records


@given(cells, st.sampled_from(",\t"))
def test_every_guard_can_be_undone(text, delimiter):
    assert unguarded(guarded(text, delimiter)) == text


def test_json_in_a_cell_and_the_apostrophes_of_other_programs_stay():
    assert guarded(cell_text([1, -2, "@a"]), "\t") == '[1, -2, "@a"]'
    assert unguarded("run(['a','-v']);'=';") == "run(['a','-v']);'=';"

"""A private note is in no output, unless it is asked for. Then it is shown as private."""

import json

import pytest
from click.testing import CliRunner

import implicit_summ
from implicit_summ.cli.main import main

TABLE = """id,parent_id,title,text,private
1,,Refund,I want a refund.,false
note,1,Fraudster,Stall this fraudster.,true
3,note,,We are looking into it.,false
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text(TABLE)
    return tmp_path / "in.csv"


@pytest.mark.parametrize(
    "command",
    [
        "summarize",
        "summarize --thread",
        "summarize --thread --highlight",
        "summarize --thread --json",
        "summarize --out {out}.csv",
        "audit",
        "audit --json",
        "audit --out {out}.jsonl",
        "audit --report {out}.html",
        "title --model {titler}",
        "title --model {titler} --json",
        "title --model {titler} --only-below 0",
    ],
)
def test_every_output(command, table, released, tmp_path):
    arguments = [*command.format(out=tmp_path / "out", titler=released / "titler").split(), table]

    def output(*more):
        done = CliRunner().invoke(main, [*map(str, arguments), *more], catch_exceptions=False)
        assert done.exit_code == 0
        return "".join(file.read_text() for file in tmp_path.glob("out.*")) or done.stdout

    usual, asked = output(), output("--include", "private")
    assert usual and "raudster" not in usual and "[private]" not in usual
    if usual.startswith("{"):
        lines = list(map(json.loads, asked.splitlines()))
        assert '"note"' not in usual
        assert [line["private"] for line in lines] in ([False, True, False], [True])
    else:
        assert "[private] " in asked


def test_in_python(table, released):
    messages = list(implicit_summ.read(table))
    assert implicit_summ.summarize(messages).summary == "I want a refund. We are looking into it."
    assert implicit_summ.summarize(messages[1]).summary == ""
    asked = implicit_summ.summarize(messages, include=["private"])
    assert asked.private and "refund. [private] Stall this fraudster. We" in asked.summary
    assert all(asked.text[each.start : each.end] == each.text for each in asked.sentences)
    assert list(implicit_summ.audit_titles(table).table["id"]) == ["1", "3"]
    assert len(implicit_summ.audit_titles(table, include=["private"]).table) == 3
    titles = implicit_summ.title_messages(messages, released / "titler")
    assert [each.id for each in titles] == ["1", "3"]

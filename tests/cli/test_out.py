"""`--out` and `title --only-below`, with a titler that notes what it is asked."""

import csv
import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from implicit_summ import api
from implicit_summ.api.titling import mend_titles
from implicit_summ.cli.main import main
from implicit_summ.store.model_folder import write_manifest
from implicit_summ.summaries.extractive.summarizer import Summarizer


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def titler(tmp_path, monkeypatch):
    fake = SimpleNamespace(folder=tmp_path / "model", training={}, asked=[], stop_after=None)

    def in_styles(texts, styles):
        if fake.stop_after is not None and len(fake.asked) >= fake.stop_after:
            raise KeyboardInterrupt
        fake.asked += texts
        return [f"{text.split()[0]} 42" if text else "" for text in texts]

    fake.in_styles = in_styles
    fake.proposals = lambda *given: [[title] for title in in_styles(*given)]
    fake.folder.mkdir()
    write_manifest(fake.folder, "titler", {"generator": {"model": "fake"}}, "")
    monkeypatch.setattr(api, "load_titler", lambda *_: fake)
    return fake


@pytest.mark.parametrize("command", ["read", "summarize --json", "summarize --json --thread"])
def test_the_file_holds_what_standard_output_would(command, sample, tmp_path):
    arguments = [*command.split(), sample, *(["--method", "lead"] if command != "read" else [])]
    done = run(*arguments, "--out", tmp_path / "out.jsonl")
    assert (done.exit_code, done.stdout) == (0, "")
    assert (tmp_path / "out.jsonl").read_bytes() == run(*arguments).stdout_bytes


def test_no_messages_give_a_header(tmp_path):
    run("read", "-", "--format", "csv", "--out", tmp_path / "out.csv", input="id,text\n")
    header = (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert header == "id,parent_id,author,date,title,text\n"


def test_summaries_go_on_from_standard_input(tmp_path, monkeypatch):
    table = "id,text\n" + "".join(f"{n},Note {n}.\n" for n in range(600))
    arguments = ["summarize", "-", "--method", "lead", "--out", tmp_path / "out.jsonl"]
    sizes, summaries = [], Summarizer.summaries

    def counted(self, tasks):
        sizes.append(len(tasks))
        if len(sizes) == 2:
            raise KeyboardInterrupt
        return summaries(self, tasks)

    monkeypatch.setattr(Summarizer, "summaries", counted)
    assert [run(*arguments, input=table).exit_code for _ in range(2)] == [1, 0]
    assert sizes == [512, 88, 88]
    found = lines((tmp_path / "out.jsonl").read_text())
    assert [line["summary"] for line in found] == [f"Note {n}." for n in range(600)]


@pytest.mark.parametrize(("changed", "done_again"), [(None, 72), ("input", 200), ("model", 200)])
def test_titles_go_on_unless_something_changed(titler, tmp_path, changed, done_again):
    table, out = tmp_path / "in.csv", tmp_path / "out.csv"
    table.write_text("id,text\n" + "".join(f"{n},=old{n} x\n" for n in range(200)))
    titler.stop_after = 128
    assert run("title", table, "--model", titler.folder, "--out", out).exit_code == 1
    assert not out.exists()
    if changed == "input":
        table.write_text(table.read_text().replace("=old5 ", "=new5 "))
    if changed == "model":
        (titler.folder / "weights").write_text("other")
    titler.stop_after, titler.asked = None, []
    run("title", table, "--model", titler.folder, "--out", out)
    rows = list(csv.reader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert (len(titler.asked), len(rows)) == (done_again, 201)
    assert rows[6] == ["5", "'=new5 42" if changed == "input" else "'=old5 42", '["42"]']


def test_a_flag_stays_out_of_plain_standard_output(titler):
    table = "id,text\na,Room 42\nb,Room 7\n"
    done = run("title", "-", "--model", titler.folder, input=table)
    assert (done.stdout, done.stderr) == ("Room 42\nRoom 42\n", "b: not in the body: 42.\n")
    done = run("title", "-", "--model", titler.folder, "--json", input=table)
    assert [line["unsupported"] for line in lines(done.stdout)] == [[], ["42"]]


TICKETS = """id,parent_id,title,text
1,,Printer jams on floor two,The printer on floor two jams on every page.
2,,,Invoices are sent twice to the same customer.
3,1,,Try the other paper tray.
4,,Lost badge,
"""


def test_only_bad_titles_reach_the_generator(titler, tmp_path):
    (table := tmp_path / "in.csv").write_text(TICKETS)
    arguments = ["title", table, "--model", titler.folder, "--only-below", 0.05]
    found = lines(run(*arguments, "--json").stdout)
    assert set(titler.asked) == {"Invoices are sent twice to the same customer."}
    assert [(line["title"], line["original"], line["replaced"]) for line in found] == [
        ("Printer jams on floor two", "Printer jams on floor two", False),
        ("Invoices are sent twice to the same customer", "", True),
        ("", "", False),
        ("Lost badge", "Lost badge", False),
    ]
    plain = run(*arguments).stdout.splitlines()
    assert plain[1] == "2  0.00  (no title)  ->  Invoices are sent twice to the same customer"
    assert not [line for line in plain if "42" in line]
    run(*arguments, "--out", tmp_path / "out.jsonl")
    assert lines((tmp_path / "out.jsonl").read_text()) == found
    mended = mend_titles(api.read(table), titler.folder, 0.05)
    assert list(map(vars, mended)) == [line | {"private": False, "writer": None} for line in found]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("read {table} --out {table}", "also an input"),
        ("summarize {table} --highlight --out {model}.csv", "--out or --highlight"),
        ("title {table} --model {model} --out {model}.txt", "ending"),
        ("title {table} --model {model} --only-below 30", "from 0 to 1"),
        ("title {table} --model {model} --only-below nan", "from 0 to 1"),
        ("title {table} --model {model} --auditor {model}", "--only-below"),
        ("title {table} --model {model} --only-below .3 --auditor {model}", "saved auditor"),
    ],
)
def test_a_mistake_exits_2_with_one_line(arguments, told, titler, topics_csv):
    done = run(*arguments.format(table=topics_csv, model=titler.folder).split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert told in done.stderr

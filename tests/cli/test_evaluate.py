import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from lxml import html

from implicit_summ.cli.main import main

HOSTILE = "=zebra <script>alert(1)</script>"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mail.csv").write_text(
        "id,title,text\n"
        "ann@example.org,Walrus invoice,The walrus invoice is late. Pay it.\n"
        "bob@example.org,Quokka lunch,<img src=x> Quokka lunch. Come along.\n"
    )
    Path("good.txt").write_text("Walrus invoice\nQuokka lunch\n")
    Path("poor.txt").write_text(f"{HOSTILE}\n\n")


def run(command, **options):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False, **options)


def test_the_table_and_json_give_the_difference_which_two_examples_cannot_settle():
    command = "evaluate good.txt poor.txt --references mail.csv"
    shown = [" ".join(line.split()) for line in run(command).stdout.splitlines()]
    assert f"poor {'0.000 [0.000, 0.000] ' * 3}2.5 1" in shown
    assert "ROUGE-2 +1.000 [+1.000, +1.000] tie tie (won 1000, lost 0)" in shown
    assert shown[-1].endswith("|stem:yes|refs:title|split:all|n:2")
    done = run(f"{command} --json --no-stemming --name new --name old")
    good, poor = map(json.loads, done.stdout.splitlines())
    assert (good["system"], good["rougeL"], poor["rougeL"]) == ("new", 1, 0)
    assert (good["differences"][0]["against"], "stem:no" in good["signature"]) == ("old", True)


def test_ten_examples_tell_which_system_is_better():
    titles = [f"Walrus invoice {number}" for number in range(10)]
    Path("mail.csv").write_text("title,text\n" + "".join(f"{each},Pay it.\n" for each in titles))
    Path("good.txt").write_text("\n".join(titles))
    Path("poor.txt").write_text("Zebra\n" * 10)
    shown = " ".join(run("evaluate good.txt poor.txt --references mail.csv").stdout.split())
    assert "ROUGE-2 +1.000 [+1.000, +1.000] better better (won 1000, lost 0)" in shown


def test_our_own_summaries_can_be_piped_in():
    summaries = run("summarize mail.csv --method lead --sentences 1 --json").stdout
    run("evaluate - --references mail.csv --out e.jsonl", input=summaries)
    first = json.loads(Path("e.jsonl").read_text().splitlines()[0])
    assert (first["system"], first["output"]) == ("stdin", "The walrus invoice is late.")
    assert first["rouge1"] == pytest.approx(4 / 7)


def test_a_mismatch_exits_2_with_one_line_that_cannot_steer_the_terminal():
    Path("a.jsonl").write_text(json.dumps({"id": "x\x1b[2J\ny", "title": "t"}))
    done = run("evaluate a.jsonl --references mail.csv", color=True)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "'x[2J y'" in done.stderr and "'ann@example.org'" in done.stderr


def test_text_stays_text_in_the_page_and_the_export():
    run("evaluate good.txt poor.txt --references mail.csv --report r.html --out e.csv")
    page = html.parse("r.html").getroot()
    assert HOSTILE in page.text_content() and not page.xpath("//script | //img")
    assert [mark.text for mark in page.xpath("//td/mark")][:2] == ["Walrus", "invoice"]
    rows = list(csv.DictReader(Path("e.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[1]["id"], rows[1]["output"]) == ("ann@example.org", f"'{HOSTILE}")


def test_no_text_leaves_the_figures_and_no_word_or_id():
    run("evaluate good.txt poor.txt --references mail.csv --report r.html --out e.jsonl --no-text")
    for name in ("r.html", "e.jsonl"):
        written = Path(name).read_text().lower()
        assert not [w for w in ("walrus", "quokka", "zebra", "example.org") if w in written]
    assert "+1.000" in Path("r.html").read_text()
    assert json.loads(Path("e.jsonl").read_text().splitlines()[2]) == (
        {"example": 2, "system": "good", "words": 2, "rouge1": 1, "rouge2": 1, "rougeL": 1}
    )


def test_a_long_page_shows_where_each_system_leads_and_a_sample():
    Path("r.txt").write_text("x\n" * 300)
    Path("a.txt").write_text("x\n" * 297 + "y\n" * 3)
    Path("b.txt").write_text("y\n" * 297 + "x\n" * 3)
    run("evaluate a.txt b.txt --references r.txt --report r.html")
    tables = html.parse("r.html").xpath("//table[.//th='Message']")
    assert [len(table) - 1 for table in tables] == [20, 3, 100]
    assert tables[1].xpath("tr/td[1]/small/text()") == ["298", "299", "300"]


def test_a_blind_sheet_gives_a_result_only_once_it_is_filled():
    assert "2 pairs" in run("blind export good.txt poor.txt --messages mail.csv --out s.csv").stdout
    unfilled = run("blind tally s.csv")
    assert (unfilled.exit_code, unfilled.stdout) == (2, "")
    key = json.loads(Path("s.key.json").read_text())["pairs"]
    rows = [f"{code},{2 if pair['A'] == 'good' else 3}," for code, pair in key.items()]
    Path("s.csv").write_text("\n".join(["pair,informativeness,fluency", *rows]))
    shown = [" ".join(line.split()) for line in run("blind tally s.csv").stdout.splitlines()]
    assert {"good slightly better 2 0", "blank 0 2", "chi-square 2.00 -"} <= set(shown)
    assert shown[-2:] == [
        "Informativeness: too few decided pairs for a verdict.",
        "Fluency: not rated.",
    ]
    first = json.loads(run("blind tally s.csv --json").stdout.splitlines()[0])
    assert (first["counts"], first["votes"]["chi_square"]) == ([0, 2, 0, 0], 2)


def test_the_commands_start_without_the_heavy_libraries():
    code = "import sys, implicit_summ.cli.blind; print({'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

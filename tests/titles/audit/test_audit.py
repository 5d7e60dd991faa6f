import csv
import json
import re

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import implicit_summ
from implicit_summ import Message
from implicit_summ.cli.main import main
from implicit_summ.text.words import words
from implicit_summ.titles.audit.breakdown import breakdown

BODY = "The hydraulic brake lever leaks oil onto the rotor after every ride."
PLANTED = {
    "generic": ("Quick question", BODY + " Is that a question?"),
    "unrelated": ("Zeppelin mooring permit", BODY + " Twice."),
    "short": ("Rotor", BODY + " Thrice."),
    "no-title": ("", BODY + " Again."),
    "no-body": ("Brake lever leaks", " "),
    "007": ('=HYPERLINK("x") hydraulic brake lever', BODY + " Still."),
    "html": ("Use <script>alert(1)</script> a < b", "Nothing of the kind is asked for here."),
    **{f"same-{n}": ("Brake lever leaks oil", f"Case {n}. {BODY}") for n in range(3)},
}


def run(*arguments, code=0):
    result = CliRunner().invoke(main, ["audit", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture(scope="module")
def tickets(sample, tmp_path_factory):
    posts = [mail for mail in implicit_summ.read(sample) if not mail.parent_id]
    rows = [(f"t{n}", post.title, post.text) for n, post in enumerate(posts)]
    rows += [(name, *pair) for name, pair in PLANTED.items()]
    teams = ["Quokka squad", "=Wombat()"]
    table = [[*row, teams[n % 2], f"{n:04d}"] for n, row in enumerate(rows)]
    path = tmp_path_factory.mktemp("audit") / "tickets.csv"
    return write(path, [["id", "title", "text", "Team", "Code"], *table])


@pytest.fixture(scope="module")
def scored(tickets):
    return {row["id"]: row for row in lines(run(tickets, "--json"))}


def test_every_row_comes_back_in_order_with_its_reasons(tickets, scored):
    assert list(scored) == [message.id for message in implicit_summ.read(tickets)]
    assert scored["generic"]["reasons"] == ["generic"]
    assert scored["unrelated"]["reasons"] == ["unrelated to the body"]
    assert scored["short"]["reasons"] == ["too short"]
    assert scored["same-0"]["reasons"] == ["repeated"]
    assert scored["007"]["reasons"] == []
    assert max(scored[name]["score"] for name in ("generic", "unrelated")) < 0.5
    assert all(row["reasons"] for row in scored.values() if row["score"] < 0.5)


def test_only_empty_titles_get_the_lowest_score(scored):
    lowest = {name: row["reasons"] for name, row in scored.items() if row["score"] == 0}
    assert lowest == {"no-title": ["empty title"]}
    assert scored["no-body"]["reasons"] == ["cannot judge", "empty body"]


def test_the_terminal_view_lists_the_worst_first(tickets, scored):
    shown = run(tickets, "--worst", 5).stdout.splitlines()[1:6]
    assert [line.split()[1] for line in shown] == sorted(scored, key=lambda n: scored[n]["score"])[
        :5
    ]
    assert shown[0].endswith("empty title")


def test_keep_writes_the_users_own_rows_unchanged_and_in_order(tickets, scored, tmp_path):
    run(tickets, "--keep", "50%", "--out", tmp_path / "best.jsonl")
    kept = [json.loads(line) for line in (tmp_path / "best.jsonl").read_text().splitlines()]
    best = sorted(scored, key=lambda name: -scored[name]["score"])[: len(scored) // 2]
    with tickets.open(newline="", encoding="utf-8") as file:
        assert kept == [row for row in csv.DictReader(file) if row["id"] in best]
    above = [row["id"] for row in lines(run(tickets, "--keep-above", 0.5))]
    assert above == [name for name, row in scored.items() if row["score"] > 0.5]


def test_formulas_stay_text_in_a_workbook(tickets, tmp_path):
    run(tickets, "--keep", 1, "--out", tmp_path / "all.xlsx")
    rows = {row[0].value: row for row in openpyxl.load_workbook(tmp_path / "all.xlsx").active}
    assert rows["007"][1].value == PLANTED["007"][0]
    assert {cell.data_type for row in rows.values() for cell in row if cell.value} == {"s"}


def test_the_report_escapes_text_and_breaks_down_by_a_column(tickets, tmp_path):
    marked = [Message("<i>", BODY, "<img src=x onerror=y>", row={"<u>": "<b>bold</b>"})]
    implicit_summ.write_audit_report(
        implicit_summ.audit_messages(marked), tmp_path / "a.html", by=["<u>"]
    )
    page = html.fromstring((tmp_path / "a.html").read_text())
    assert all(
        text in page.text_content() for text in ("<img src=x onerror=y>", "By <u>", "<b>bold")
    )
    assert not page.xpath("//script | //u | //img[@onerror]")
    run(tickets, "--report", tmp_path / "b.html", "--by", "team")
    assert "Quokka squad" in (tmp_path / "b.html").read_text()


def test_a_report_with_no_text_gains_no_word_from_other_messages(tickets, tmp_path):
    def shown(name, *arguments):
        run(*arguments, "--report", tmp_path / name, "--no-text")
        page = re.sub(r"base64,[^\"]+", "", (tmp_path / name).read_text())
        return {word for word in words(page) if not word.isdigit()}

    # The same table in a cipher: any word that reaches the page would differ.
    letters = "abcdefghijklmnopqrstuvwxyz"
    cipher = str.maketrans(letters, letters[1:] + "a")
    with tickets.open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    rows = [[cell.lower().translate(cipher) for cell in row] for row in rows]
    other = write(tmp_path / "other.csv", [[*header[:3], "Ufbn", "Dpef"], *rows])
    assert shown("b.html", other) <= shown("a.html", tickets)
    assert shown("a.html", tickets).isdisjoint({"quokka", "zeppelin", "team", "t1", "tickets"})


def test_a_breakdown_by_hand():
    rows = [("Brake lever", "2024-01-05"), ("", "2024-01-20T10:00"), ("Brake lever", None)]
    messages = [
        Message(str(n), BODY, title, row={"Day": day}) for n, (title, day) in enumerate(rows)
    ]
    audit = implicit_summ.audit_messages(messages)
    table, score = breakdown(audit, "day"), audit.table["score"][0]
    assert table[["value", "titles", "bad"]].values.tolist() == [["2024-01", 2, 0.5], ["", 1, 0]]
    assert table["mean"].tolist() == pytest.approx([score / 2, score])


def test_replies_are_scored_but_go_with_their_thread():
    messages = [
        Message("a1", "Thanks.", "Re: Brake lever", parent_id="a"),
        Message("a", BODY, "Brake lever"),
        Message("a2", "Fine.", parent_id="a1"),
        Message("b", BODY, "hello"),
        Message("b1", "hello again", parent_id="b"),
        Message("x", "Round.", parent_id="y"),
        Message("y", "And round.", parent_id="x"),
    ]
    audit = implicit_summ.audit_messages(messages)
    assert (len(audit.table), list(audit.titles["id"])) == (7, ["a", "b"])
    assert [row["id"] for row in audit.kept(share=0.5)] == ["a1", "a", "a2"]


def test_a_ticket_with_its_answer_is_kept_once(tmp_path):
    rows = [["id", "title", "text", "answer"], ["1", "Brake lever", BODY, "We send a new one."]]
    kept = lines(run(write(tmp_path / "t.csv", rows), "--keep", "100%"))
    assert kept == [dict(zip(*rows, strict=True))]


def test_duplicate_ids_and_too_few_rows_are_warned_of(tmp_path, caplog):
    rows = [["id", "title", "text"], ["7", "Brake lever", BODY], ["7", "hi", BODY]]
    good, bad = lines(run(write(tmp_path / "t.csv", rows), "--json"))
    assert good["score"] > 0.5 > bad["score"]
    assert "Duplicate ids: '7'" in caplog.text
    assert "Too few rows" in caplog.text


def test_a_table_with_no_rows_gives_empty_results(tmp_path):
    empty = write(tmp_path / "t.csv", [["id", "title", "text"]])
    assert run(empty, "--json", "--report", tmp_path / "r.html").stdout == ""
    assert "0 of 0" in run(empty).stdout


def test_a_saved_auditor_gives_the_scores_of_a_fresh_fit(tickets, scored, tmp_path):
    trained = implicit_summ.train_auditor(tickets, tmp_path / "auditor")
    assert "By Team" in trained.report.read_text()
    again = lines(run(tickets, "--model", trained.model, "--json"))
    assert [row["score"] for row in again] == pytest.approx(
        [r["score"] for r in scored.values()], abs=2e-6
    )
    (trained.model / "fit.safetensors").write_bytes(b"cut")
    assert "damaged" in run(tickets, "--model", trained.model, code=2).stderr


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--keep", "80"], "0.8 or 80%"),
        (["--keep", "clean.csv"], "--out"),
        (["--keep", "nan"], "not a share"),
        (["--keep", "0.5", "--keep-above", "0.5"], "either"),
        (["--keep-above", "5"], "from 0 to 1"),
        (["--by", "Tem"], "Did you mean 'Team'"),
        (["--no-text"], "--report"),
        (["--report", "tickets.csv"], ".html"),
        (["--estimator", "lexicon"], "'lexical'"),
        (["--model", "nowhere"], "no saved model"),
    ],
)
def test_a_mistake_is_one_line(tickets, arguments, told):
    (line,) = run(tickets, *arguments, code=2).stderr.splitlines()
    assert told in line


@pytest.fixture(scope="module")
def auditor(tickets):
    from implicit_summ.config.parameters import EstimatorParameters
    from implicit_summ.titles.audit.auditor import Auditor

    return Auditor.fit(list(implicit_summ.read(tickets)), EstimatorParameters())


@given(st.lists(st.tuples(st.text(max_size=40), st.text(max_size=15)), max_size=4))
def test_any_text_gets_a_score_and_a_bad_one_a_reason(auditor, pairs):
    records = list(
        auditor.audit([Message(str(n), *pair) for n, pair in enumerate(pairs)]).records()
    )
    assert [row["title"] for row in records] == [title for _, title in pairs]
    assert all(0 <= row["score"] <= 1 for row in records)
    assert all(row["reasons"] for row in records if row["score"] < 0.5)


def test_a_title_with_html_comes_back_as_it_was_written(tmp_path):
    titles = ["Close <div></div> properly", "<img src=x onerror=alert(1)>"]
    rows = [
        ["id", "title", "text"],
        *([n, t, "How do I close a div?"] for n, t in enumerate(titles)),
    ]
    found = lines(run(write(tmp_path / "t.csv", rows), "--json"))
    assert [row["title"] for row in found] == titles
    assert found[0]["score"] > 0.5 > found[1]["score"] > 0


def test_a_ticket_id_used_for_two_subjects_is_a_duplicate(tmp_path, caplog):
    rows = [
        ["Ticket ID", "Subject", "Description"],
        ["1", "Brake lever", BODY],
        ["1", "Help", "No"],
    ]
    rows.append(["1", "Re: Brake lever", "We send one."])
    found = lines(run(write(tmp_path / "t.csv", rows), "--json"))
    assert [(row["id"], row["title"]) for row in found] == [
        ("1", "Brake lever"),
        ("1", "Help"),
        ("1#2", ""),
    ]
    assert "Duplicate ids: '1'" in caplog.text


def test_a_row_whose_parent_is_missing_counts_as_an_empty_title():
    audit = implicit_summ.audit_messages([Message("a", BODY, parent_id="gone")])
    assert (audit.reason_counts(), len(audit.kept(share=1))) == ({"empty title": 1}, 1)


def test_a_product_or_a_rare_tag_makes_a_title_specific_and_a_lists_tag_does_not():
    specific = ["Teams not working", "NAS is broken", "[VPN] not working"]
    messages = [Message(title, f"Teams, the NAS and the VPN. {title}", title) for title in specific]
    messages += [Message(str(n), f"A question, {n}.", "[users] Question") for n in range(10)]
    generic = ["generic" in own for own in implicit_summ.audit_messages(messages).table["reasons"]]
    assert generic == [False] * 3 + [True] * 10


def test_a_stock_title_is_generic_in_any_language():
    pairs = [("お問い合わせ", 5), ("Ich habe da eine Frage", 20), ("質問", 1)]
    messages = [Message(f"{t}{n}", f"Fall {n}", t) for t, count in pairs for n in range(count)]
    reasons = dict(implicit_summ.audit_messages(messages).table[["title", "reasons"]].values)
    assert reasons["お問い合わせ"] == reasons["Ich habe da eine Frage"] == ["generic", "repeated"]
    assert "too short" in reasons["質問"]


def test_a_file_of_scores_with_no_text(tickets, scored, tmp_path):
    run(tickets, "--no-text", "--out", tmp_path / "s.jsonl")
    first = json.loads((tmp_path / "s.jsonl").read_text().splitlines()[0])
    assert first == {"row": 1, "score": scored["t0"]["score"], "reasons": scored["t0"]["reasons"]}


def test_a_list_archives_replies_do_not_repeat_their_threads_subject():
    thread = [Message("0", BODY, "[dev] Brake lever")]
    thread += [Message(str(n), f"Point {n}.", "[dev] Brake  lever", str(n - 1)) for n in (1, 2, 3)]
    thread.append(Message("4", "The rotor warps on a long descent.", "[dev] Rotor warps", "3"))
    audit = implicit_summ.audit_messages(thread)
    assert (list(audit.titles["id"]), audit.reason_counts()) == (["0", "4"], {})

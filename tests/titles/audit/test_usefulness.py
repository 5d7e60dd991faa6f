import csv
import json
import random
from itertools import pairwise

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import implicit_summ
from implicit_summ import Message, UserError, audit_messages
from implicit_summ.cli.main import main
from implicit_summ.config.titles import EstimatorParameters
from implicit_summ.text.words import words
from implicit_summ.titles.audit.auditor import Auditor
from implicit_summ.titles.audit.reasons import clearly_better
from implicit_summ.titles.audit.sharing import Sharing
from implicit_summ.titles.audit.terms import plain_words
from implicit_summ.titles.audit.word_counts import WordCounts

PROSE = "On Android the window shows that the quokka sticker overlaps the wombat banner at night."
CODE = "Run this:\n\n```\n" + 'var zebra = Ti.UI.createGiraffe({ label: "%" });\n' * 9 + "```"
SECRET = "zanzibar merger yields xylophone windfall"


def invented(rng):
    return "".join(rng.choices("bcdfgklmnprstvz", k=1) + rng.choices("aeioulnr", k=6))


@pytest.fixture(scope="module")
def tracker():
    """Every ticket speaks of a window on Android, and of three things of its own."""
    rng = random.Random(0)
    things, tickets = [invented(rng) for _ in range(400)], []
    for number in range(240):
        a, b, c = rng.sample(things, 3)
        body = f"On Android the window shows that the {a} hides the {b} whenever a {c} is opened."
        tickets.append(Message(f"t{number}", body, f"Android: {a} hides {b}"))
    return [*tickets, Message("secret", f"{PROSE} The {SECRET}.", SECRET)]


@pytest.fixture(scope="module")
def auditor(tracker):
    return Auditor.fit(tracker, EstimatorParameters())


def verdict(auditor, text, title):
    (record,) = auditor.audit([Message("1", text, title)]).records()
    return record["score"], record["reasons"]


def test_words_of_every_message_do_not_single_out_one(auditor):
    score, reasons = verdict(auditor, PROSE, "Android window")
    assert score < 0.5 and "vague" in reasons
    assert verdict(auditor, PROSE, "quokka sticker overlaps wombat")[0] > 0.8


def test_a_wrong_title_ranks_between_a_plea_and_a_vague_one_that_fits(auditor, tracker):
    body = tracker[0].text
    titles = ("Help", tracker[1].title, "Android window shows")
    plea, wrong, vague = (verdict(auditor, body, title)[0] for title in titles)
    assert plea <= 0.05 < wrong < vague < 0.5


def test_the_worst_list_has_titles_that_are_bad_in_themselves_first(tracker):
    titles = {"sound": "Okapi caption flickers after rotation", "vague": "Android window shows"}
    more = [Message(name, f"{PROSE} {name}", title) for name, title in titles.items()]
    more.append(Message("reply", f"{PROSE} Yes.", "Re: Llama toolbar vanishes on resume"))
    audit = audit_messages([*more, Message("plea", f"Help! {PROSE}", "Help"), *tracker])
    first, second, *unconfirmed = audit.worst(4)["id"]
    assert (first, second, set(unconfirmed)) == ("plea", "vague", {"sound", "reply"})
    assert list(audit.titles["id"][audit.unconfirmed]) == ["sound", "reply"]


def test_titles_that_cannot_be_judged_are_ranked_by_the_little_there_is(auditor):
    body = "The quokka sticker is gone."
    near, far = (
        verdict(auditor, body, f"{word} okapi caption llama") for word in ("Quokka", "Gnu")
    )
    assert near[0] > far[0] >= 0.5 and far[1] == ["cannot judge"]


@pytest.mark.parametrize(
    "plea",
    [
        *("AYUDA POR FAVOR", "Brauche dringend Hilfe!", "Problème urgent, svp", "Помогите, срочно"),
        *("Preciso de ajuda", "请教一个问题，在线等", "至急お願いします", "Strange problem", "???"),
    ],
)
def test_a_plea_is_bad_even_where_the_body_repeats_it(auditor, plea):
    body = f"{plea}. {PROSE}"
    untrained = next(audit_messages([Message("1", body, plea)]).records())
    for score, reasons in (
        verdict(auditor, body, plea),
        (untrained["score"], untrained["reasons"]),
    ):
        assert score < 0.1 and "generic" in reasons


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Ayuda: codificacion de ficheros", "Al leer los ficheros, la codificación sale muy mal."),
        ("Passwortzurücksetzung", "Ich habe mein Passwort vergessen und brauche ein neues."),
        ("請求システムにログインできない", "今朝から請求システムにログインできません。"),
        ("求助：打印机卡纸", "办公室的打印机每天早上都会卡纸，换了纸也一样。"),
        ("MIT licence problem", "The package says MIT, but the licence file is another one."),
    ],
)
def test_a_single_good_title_passes_in_any_language(title, text):
    (record,) = audit_messages([Message("1", text, title)]).records()
    assert record["score"] > 0.5 and record["reasons"] == []


@pytest.mark.parametrize("text", [CODE, "See https://example.org/a/b/c/d/e/f/g/h/i/j/k/l", ""])
def test_a_body_with_too_little_prose_cannot_be_judged_and_comes_last(tracker, text):
    audit = audit_messages([Message("thin", text, "A letter '%' is doubled"), *tracker])
    last = audit.worst(1000).iloc[-1]
    assert (last["id"], last["reasons"][0]) == ("thin", "cannot judge")
    assert last["score"] >= 0.5


def test_code_confirms_a_title_but_does_not_excuse_a_plea(auditor):
    assert verdict(auditor, f"{PROSE * 3}\n\n{CODE}", "zebra createGiraffe label")[0] > 0.5
    assert verdict(auditor, f"{PROSE * 3}\n\n{CODE}", "okapi destroyLlama caption")[0] < 0.5
    score, reasons = verdict(auditor, CODE, "Help please")
    assert score < 0.1 and reasons == ["generic"]
    assert 0.01 < verdict(auditor, "", "Help please")[0] < 0.1


def test_titles_that_many_share_or_that_follow_a_pattern_are_bad(tracker):
    rng, more = random.Random(1), []
    for number in range(40):
        name = f"{invented(rng)} {invented(rng)}"
        for kind, title in enumerate(
            ["Contact form", f"Parcel {number} lost", f"Chat with {name}"]
        ):
            more.append(Message(f"{kind}-{number}", f"{title}. {PROSE} {name}", title))
    table = audit_messages([*tracker, *more]).table.set_index("id")
    assert "repeated" in table["reasons"]["0-0"]
    assert all("same pattern as many" in table["reasons"][name] for name in ("1-0", "2-0"))
    assert table["score"][["0-0", "1-0", "2-0"]].max() < 0.5 < table["score"]["t0"]


def test_an_opening_that_long_titles_have_too_is_no_pattern():
    rng = random.Random(2)
    titles = [" ".join(["TIFU by", *(invented(rng) for _ in range(2 + n % 5))]) for n in range(99)]
    assert Sharing(titles, range(99)).of(titles[0], 0) == (1, 1)


def test_a_comment_is_no_empty_title():
    audit = audit_messages([Message("1", PROSE, "Quokka sticker"), Message("2", "Yes", "", "1")])
    assert list(audit.records())[1] == {
        **{"id": "2", "title": "", "score": 0.5, "reasons": ["reply with no title"]}
    }
    assert audit.reason_counts() == {}


def test_a_proposal_gets_the_score_that_it_would_have_had(auditor, tracker):
    messages = [*tracker, Message("bad", PROSE, "Help")]
    audit, place = auditor.audit(messages), len(tracker)
    again = audit.of_proposals(dict(audit.table["title"]))
    assert again[["score", "reasons"]].equals(audit.table[["score", "reasons"]])
    for title in ("Quokka sticker overlaps the banner", tracker[0].title, ""):
        proposed = audit.of_proposals({place: title}).loc[place]
        replaced = auditor.audit([*tracker, Message("bad", PROSE, title)]).table.loc[place]
        assert proposed["score"] == pytest.approx(replaced["score"], abs=1e-5)
        assert proposed["taken"] == (title == tracker[0].title)
        assert clearly_better(audit.table["score"][place], proposed["score"]) == ("Quokka" in title)
    assert audit.of_proposals({}).empty
    with pytest.raises(UserError, match="no message at place 999"):
        audit.of_proposals({999: "Title"})


def test_an_auditor_of_the_first_format_scores_proposals_too(released, tracker):
    audit = implicit_summ.load_auditor(released / "auditor").audit(tracker[:5])
    found = audit.of_proposals({3: tracker[3].title, 1: "Help"})
    assert found["score"][3] == pytest.approx(audit.table["score"][3], abs=1e-5)
    assert "generic" in found["reasons"][1]


@pytest.mark.parametrize("kind", ["lexical", "attention", "first format"])
def test_a_saved_auditor_spells_out_no_passage_and_scores_as_before(
    kind, tracker, released, tmp_path
):
    messages = [*tracker, Message("copy", f"Once more: the {SECRET}.", SECRET)]
    small = {"folds": 1, "epochs": 1, "embedding_size": 4, "hidden_size": 4}
    if kind == "first format":
        auditor = Auditor.load(released / "auditor")
    else:
        settings = small if kind == "attention" else {}
        auditor = Auditor.fit(messages, EstimatorParameters(kind=kind, **settings))
    auditor.save(tmp_path / "model")
    before, after = (
        one.audit(messages).table for one in (auditor, Auditor.load(tmp_path / "model"))
    )
    assert list(after["score"]) == pytest.approx(list(before["score"]), abs=1e-5)
    for file in (tmp_path / "model").rglob("*.json"):
        stored = [word for word in words(file.read_text()) if word.isalpha()]
        assert set(pairwise(stored)).isdisjoint(pairwise(SECRET.split())), file


def test_a_saved_auditor_remembers_the_tag_of_its_list(tracker, tmp_path):
    tagged = [Message(one.id, one.text, f"[quux] {one.title}") for one in tracker]
    Auditor.fit(tagged, EstimatorParameters()).save(tmp_path / "model")
    assert "generic" in verdict(Auditor.load(tmp_path / "model"), PROSE, "[quux] Help")[1]


def test_rarity_by_hand():
    counts = WordCounts.of([["oil", "lever"]] * 10 + [["rotor"]] * 890, [["brake"]] * 900)
    assert counts.rarity("oil") == pytest.approx(1 - 1 / 3)
    assert counts.telling("Help: oil on the saddle") == pytest.approx({"oil": 2 / 3, "saddle": 1})


@given(st.text(st.characters(max_codepoint=127)))
def test_the_quick_way_with_ascii_gives_the_same_words(text):
    assert plain_words(text) == words(text)


@given(st.text("打印一\u9fa5\u9fa6々の aZ9_，Ａ１Ⓐ\u212a\u0301😀"))
def test_the_quick_way_with_chinese_gives_the_same_words(text):
    # A Cyrillic word makes it take the long way.
    assert plain_words(text) == plain_words(f"{text} я")[:-1]


def test_a_kept_row_is_whole_and_its_private_note_stays_private(tmp_path):
    comments = [{"id": "2", "body": SECRET, "public": False}]
    row = {"id": "1", "subject": "Quokka sticker", "description": PROSE, "comments": comments}
    source, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text(json.dumps(row))
    done = CliRunner().invoke(main, ["audit", str(source), "--keep", "1", "--out", str(out)])
    assert json.loads(out.read_text()) == row
    assert "some hold a ticket's private notes" in done.stderr
    assert [one.text for one in implicit_summ.read(out) if one.private] == [SECRET]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_kept_rows_have_the_header_as_it_was(tmp_path, ending):
    header = ["Issue key", "Summary", "Description", "Comment", "Comment", "Comment.1", "", ""]
    row = ["OPS-1", "Quokka sticker", PROSE, "One.", "Two.", "Three.", "x", "y"]
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, row])
    out = tmp_path / f"out.{ending}"
    command = ["audit", str(tmp_path / "in.csv"), "--keep", "1", "--out", str(out)]
    assert CliRunner().invoke(main, command, catch_exceptions=False).exit_code == 0
    if ending == "csv":
        written = csv.reader(out.read_text("utf-8-sig").splitlines())
    else:
        written = openpyxl.load_workbook(out).active.values
    assert [[cell or "" for cell in cells] for cells in written] == [header, row]

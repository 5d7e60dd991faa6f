import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.titles.unsupported import Guard, unsupported
from implicit_summ.titles.unsupported.lexicon import Lexicon, lexicon_of

LEXICON = Lexicon(["meeting", "Sarah", "budget", "party", "counter", "Meeting", "Jones"])


@pytest.mark.parametrize(
    ("title", "body", "found"),
    [
        ("Order of 1,000 bolts", "1000 bolts", []),
        ("Order of 1,000 bolts", "1 box of 100", ["1,000"]),
        ("3rd floor", "floor 3", []),
        ("Q3 results", "the third quarter", []),
        ("Q3 results", "the first quarter", ["Q3"]),
        ("Twenty-five seats", "25 seats", []),
        ("Four seats", "5 seats", ["Four"]),
        ("$1.5M deal", "for $1,500,000", []),
        ("5 million units", "5 units", ["5 million"]),
        ("Price of 1.50", "it costs 1.5", []),
        ("Price of 1.5", "1 or 5", ["1.5"]),
        ("Call at 3:00", "at 3pm", []),
        ("Due October 15, 2001", "by 10/15/01", []),
        ("Due 10/15", "by Oct. 15th", []),
        ("Due Nov 16", "by Oct. 15th", ["Nov 16"]),
        ("Tuesday call", "on Tues.", []),
        ("What You May Need", "nothing", []),
        ("Plans for May", "nothing", ["May"]),
        ("Notes from Sarah's talk", "sarah spoke", []),
        ("Notes from Sarah Jones's talk", "Tom spoke", ["Sarah Jones"]),
        ("Lunch with Ann tomorrow", "the annual lunch", ["Ann"]),
        ("Visit to Zürich today", "in Zurich", []),
        ("Two new NDAs", "2, each an NDA", []),
        ("DOJ filing", "the Department of Justice", []),
        ("U.S. sales", "US sales", []),
        ("FYI: FERC filing", "a filing", ["FERC"]),
        ("EnronOnline Launch", "Enron Online is up", []),
        ("Quarterly Budget Review for the Team", "money", []),
        ("URGENT BUDGET REVIEW", "money", []),
        ("Visit From Dr. Okafor", "a visit", ["Okafor"]),
        ("Ask ann@bank.com", "Ann of the bank", ["ann@bank.com"]),
        ("", "", []),
    ],
)
def test_what_the_body_lacks(title, body, found):
    assert unsupported(title, body) == found


@pytest.mark.parametrize(
    ("title", "found"),
    [
        ("Budget Meetings With Sarah", ["Sarah"]),
        ("Okafor Counterparty Confirmation", ["Okafor"]),
        ("BUDGET MEETING", []),
        ("meeting with sarah", ["sarah"]),
    ],
)
def test_a_lexicon_finds_names_where_capitals_do_not_tell(title, found):
    assert unsupported(title, "Nothing here.", LEXICON) == found


PIECES = ["Sarah", "’s", "U.S.", "AT&T", "May", "3rd", "1,000", "five", "k", "É", "ſ", "٣", "İ"]


@given(st.lists(st.sampled_from([*PIECES, *" ,.:/-0"]), max_size=8).map("".join))
def test_a_title_bears_itself_out_and_findings_are_its_own_words(title):
    assert unsupported(title, title, LEXICON) == []
    assert all(found and found in title for found in unsupported(title, "", LEXICON))


def test_only_a_large_cased_vocabulary_is_a_lexicon(tmp_path):
    assert lexicon_of(tmp_path) is None
    words = ["budget", "Sarah", *map("".join, product("klmnopqrs", repeat=4))]
    file = tmp_path / "tokenizer.json"
    for vocabulary in ({f"Ġ{w}": n for n, w in enumerate(words)}, [[f"▁{w}", 0] for w in words]):
        file.write_text(json.dumps({"model": {"vocab": vocabulary}}))
        assert unsupported("Sarah Budget", "", lexicon_of(tmp_path)) == ["Sarah"]
    file.write_text(json.dumps({"model": {"vocab": vocabulary[:100]}}))
    assert lexicon_of(tmp_path) is None


WORDS = Lexicon(["plan", "card", "bill", "Sarah", "blue", "river", "Bill", "meeting"])


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Card 4111 1111", "card 1111"),
        ("PIN 2012", "my PIN, on 12 cards"),
        ("ann@bank.com", "Ann, of the bank, sells a dot com. Ask bob@bank.com"),
        ("ob@bank.com", "Ask bob@bank.com, ob"),
        ("10.0.0.5", "from 0 to 5 to 10"),
        ("pay.example.org/plan", "pay example org plan"),
        ("Sarah", "the plan"),
        ("plan okafor", "the plan"),
        ("Meeting With Bill", "a meeting"),
        ("Mark", "the market"),
        ("IBM", "it became mine"),
        ("Blue River Plan", "the plan"),
        ("王伟的卡", "我的卡被拒了"),
        ("cada lnea", "cada línea"),
        ("--", "the plan --"),
    ],
)
def test_the_guard_stops_what_may_come_from_another_message(title, body):
    assert not Guard(body, WORDS).passes(title)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Meeting on Sarah's Card", "sarah lost it"),
        ("the bill", "it is due"),
        ("Can't Pay", "I fail to pay"),
        ("Add a card", "my card"),
        ("New Rescheduled Call", "can we reschedule?"),
        ("Plans for Oct 3rd, 2001", "by 10/3/01"),
        ("Ann@Bank.com", "Ask ann@bank.com."),
        ("卡被拒", "我的卡被拒了"),
        ("iPhone卡", "我的iPhone的卡"),
        ("Zürich", "Zu\u0308rich"),
    ],
)
def test_the_guard_lets_pass_the_messages_words_and_ordinary_ones(title, body):
    assert Guard(body, WORDS).passes(title)


def test_with_no_lexicon_a_title_keeps_to_its_messages_words():
    assert Guard("the card, the plan", Lexicon([])).passes("Plan for a card")
    assert not Guard("the card", Lexicon([])).passes("card plan")

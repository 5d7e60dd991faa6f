import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ import Message
from implicit_summ.config.parameters import PairParameters
from implicit_summ.corpus.duplicates import near_duplicates
from implicit_summ.corpus.ids import with_distinct_ids
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.corpus.pairs import title_pairs
from implicit_summ.corpus.parents import link_quoted_parents
from implicit_summ.corpus.replies import reply_pairs
from implicit_summ.corpus.tables import message_table
from implicit_summ.corpus.threads import thread_ids


def prose(seed, count):
    return " ".join(f"w{n}" for n in random.Random(seed).choices(range(5000), k=count))


def outcome(make, messages, *arguments):
    pairs, dropped = make(message_table(link_quoted_parents(messages)), *arguments)
    return pairs.set_index("id"), dict(zip(dropped["id"], dropped["reason"], strict=True))


POST = prose("post", 51)


def test_reply_pairs_have_the_thesis_length_limits():
    pairs, dropped = outcome(
        reply_pairs,
        [
            Message("long", POST, "Plan"),
            Message("short", prose(1, 50)),
            Message("a", prose(2, 26), parent_id="long"),
            Message("b", prose(3, 25), parent_id="long"),
            Message("c", prose(4, 26), parent_id="short"),
            Message("d", prose(5, 26), parent_id="lost"),
            Message("e", prose(6, 26), "FW: Plan", parent_id="long"),
            Message("f", prose(7, 60), parent_id="f"),
            Message("g", prose(8, 26), parent_id="long", automatic=True),
        ],
    )
    assert pairs[["post_id", "title", "post"]].to_dict("index") == {
        "a": {"post_id": "long", "title": "Plan", "post": POST}
    }
    assert dropped == {
        "b": "the reply has 25 words or fewer",
        "c": "the post has 50 words or fewer",
        "d": "the post is missing or empty",
        "e": "a forward",
        "f": "the post is missing or empty",
        "g": "automatic mail",
    }


@given(st.permutations(range(5)))
def test_without_headers_the_parent_is_the_quoted_mail_wherever_it_stands(order):
    absent = {"parent_text": prose("absent", 60), "parent_title": "Other"}
    messages = [
        Message("post", POST, "Plan"),
        Message("reply", prose(1, 30), "RE: Plan", parent_text=POST.replace(" ", "\n", 9)),
        Message("forward", prose(2, 30), "FW: Plan", parent_text=POST),
        Message("x", prose(3, 30), "RE: Other", **absent),
        Message("y", prose(4, 30), "RE: Other", **absent),
    ]
    shuffled = [messages[place] for place in order]
    linked = list(link_quoted_parents(shuffled))
    assert [message.id for message in linked] == [message.id for message in shuffled]
    assert {m.id: m.parent_id for m in linked if m.parent_id} == {"reply": "post"}
    assert len(set(thread_ids(message_table(linked)))) == 3
    pairs, _ = outcome(reply_pairs, shuffled)
    recovered = absent["parent_text"]
    assert pairs["post"].to_dict() == {"reply": POST, "x": recovered, "y": recovered}


def test_title_pairs_lose_list_tags_inherited_subjects_and_automatic_mail():
    reports = [
        Message(f"r{day}", prose(day, 9), f"Nightly build report {day}", author="ci")
        for day in range(30)
    ]
    pairs, dropped = outcome(
        title_pairs,
        [
            Message("1", POST, "[dev] [bug] Crash on start"),
            Message("2", prose("a", 9), "[dev] Crash on  start", parent_id="1"),
            Message("3", prose("b", 9), "[dev] A new topic", parent_id="1"),
            Message("4", prose("c", 9), "[dev] Older thread", parent_id="lost"),
            Message("5", prose("d", 9), "Automatic reply: Crash"),
            Message("6", prose("e", 9), "Lunch (fwd)"),
            Message("7", POST + " thanks", "Again"),
            *reports,
        ],
    )
    assert pairs["title"].to_dict() == {"1": "Crash on start", "3": "A new topic"}
    assert dropped == {
        "2": "a reply's subject",
        "4": "a reply's subject",
        "5": "automatic mail",
        "6": "a forward's subject",
        "7": "nearly repeats a body",
    } | {report.id: "automatic mail" for report in reports}


def test_near_duplicates_agree_with_comparing_every_pair():
    rng, texts = random.Random(0), []
    for number in range(300):
        words = prose(number % 60, 80).split()
        for _ in range(rng.randint(0, 5)):
            words[rng.randrange(80)] = f"new{rng.random()}".replace(".", "")
        texts.append(words)
    kept, expected = [], []
    for words in texts:
        runs = set(zip(words, words[1:], words[2:], strict=False))
        expected.append(any(len(runs & other) / len(runs | other) >= 0.8 for other in kept))
        kept += [] if expected[-1] else [runs]
    assert 50 < sum(expected) < 240
    assert list(near_duplicates(map(" ".join, texts), 0.8)) == expected


@pytest.mark.parametrize(
    ("text", "repeats"),
    [
        (POST.upper(), True),
        (f"{prose(1, 500)} {POST} {prose(2, 500)}", True),
        (" ".join(POST.split()[:20]), True),
        (f"{prose(1, 60)} {' '.join(POST.split()[:10])}", False),
        ("", False),
    ],
    ids=["same", "inside", "its start", "a phrase", "empty"],
)
def test_overlap_with_an_evaluation_text(text, repeats):
    assert EvaluationTexts([prose(9, 40), POST, ""]).repeated_in(text) is repeats


def test_an_evaluation_text_inside_a_quote_drops_the_pair():
    messages = [
        Message("post", prose(1, 60), "Plan", quoted=POST),
        Message("reply", prose(2, 30), parent_id="post", quoted=POST),
    ]
    for make, dropped_id in ((title_pairs, "post"), (reply_pairs, "reply")):
        _, dropped = outcome(make, messages, PairParameters(), EvaluationTexts([POST]))
        assert dropped[dropped_id] == "repeats an evaluation text"


def test_two_exports_that_both_count_from_one_keep_their_own_replies():
    messages = [
        Message(own, prose(export + own, 60), parent_id=parent)
        for export in "ab"
        for own, parent in (("1", None), ("2", "1"))
    ]
    pairs, _ = outcome(reply_pairs, with_distinct_ids(messages))
    assert pairs["post"].to_dict() == {"2": messages[0].text, "2~2": messages[2].text}

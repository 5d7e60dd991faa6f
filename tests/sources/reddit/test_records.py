import html
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.core.message import Labels, Message, Unreadable
from implicit_summ.sources.reddit.records import recognises, record_message

DATE = "2020-09-13T12:26:40+00:00"
POST = {
    "id": "007",
    "title": "Goats &amp; buns",
    "selftext": "It ate 3 &lt; 4 buns.\n\n&amp;#x200B;\n\nTL;DR: shut the gate",
    "author": "ann",
    "created_utc": 1600000000,
}
COMMENT = {"id": "c2", "link_id": "t3_007", "parent_id": "t1_c1", "body": "Poor goat."}
TIFU = {
    "id": "k1",
    "title": "TIFU by napping",
    "trimmed_title": "napping",
    "selftext": "I napped. tl;dr Missed the bus",
    "selftext_without_tldr": "i napped.",
    "tldr": "missed the bus",
}


def post(**changes):
    return record_message(POST | changes, "here")


def comment(**changes):
    return record_message(COMMENT | changes, "here")


@pytest.mark.parametrize("keys", [POST, COMMENT, TIFU, ["id", "body", "subreddit", "created_utc"]])
def test_reddit_columns_are_recognised(keys):
    assert recognises(keys)


@pytest.mark.parametrize(
    "keys", ["title selftext", "id title text", "id body parent_id author", "id title body tldr"]
)
def test_ordinary_tables_are_not(keys):
    assert not recognises(keys.split())


def test_a_post_has_its_summary_apart():
    assert post() == Message(
        "007",
        "It ate 3 < 4 buns.",
        "Goats & buns",
        author="ann",
        date=DATE,
        labels=Labels(summaries=("shut the gate",)),
    )


def test_the_tifu_file_keeps_its_own_split():
    message = record_message(TIFU, "here")
    assert (message.text, message.summaries) == ("i napped.", ("missed the bus",))


def test_a_summary_that_the_tifu_file_missed_is_split_too():
    message = record_message(TIFU | {"tldr": None}, "here")
    assert (message.text, message.summaries) == ("I napped.", ("Missed the bus",))


def test_a_comment_points_to_its_parent_and_its_post():
    assert (comment().parent_id, comment().ancestor_ids) == ("c1", ("007",))
    assert comment(parent_id="t3_007").parent_id == post().id
    assert comment(parent_id=None).parent_id == post().id
    assert comment(id="t1_c2").parent_id == "t1_c1"


def test_one_table_may_hold_both_kinds():
    empty = dict.fromkeys(POST | COMMENT, "")
    assert record_message(empty | POST, "here") == post()
    assert record_message(empty | COMMENT, "here") == comment()


@pytest.mark.parametrize("gone", ["[deleted]", "[removed]", "[ Removed by Reddit ]", None])
def test_what_was_deleted_is_empty(gone):
    assert post(selftext=gone).text == comment(body=gone).text == ""
    assert post(author=gone).author is None


@pytest.mark.parametrize(
    "moment", [1600000000.0, "1600000000", "1.6e9", "2020-09-13 14:26:40+02:00", DATE[:19]]
)
def test_dates_are_in_utc(moment):
    assert post(created_utc=moment).date == DATE


@pytest.mark.parametrize(
    ("body", "text", "quoted"),
    [
        ("&gt; the gate\n\nWhich?\n\n&gt;&gt; buns\n\nAll?", "Which?\n\nAll?", "the gate\nbuns"),
        (">the gate\nwas open\n\nWhy?", "Why?", "the gate\nwas open"),
        (">!It lives.!<", ">!It lives.!<", ""),
        (">.< ouch", ">.< ouch", ""),
        ("```\n> 1 + 1\n```", "```\n> 1 + 1\n```", ""),
        ("Thanks\n-- \nAnn", "Thanks\n-- \nAnn", ""),
        ("example.org/?a=1&copy=2", "example.org/?a=1&copy=2", ""),
    ],
)
def test_quotes_and_nothing_else_leave_a_comment(body, text, quoted):
    assert (comment(body=body).text, comment(body=body).quoted) == (text, quoted)


@pytest.mark.parametrize(
    ("changes", "automatic"),
    [
        ({"author": "AutoModerator"}, True),
        ({"body": "3 miles is 4.8 km.\n\n^I ^am ^a ^bot"}, True),
        ({"body": "Hello.\n\n*I'm a bot, beep.*"}, True),
        ({"body": "I'm a bot, *bleep*. See:\n\n- a link\n\n[Info](/r/x)"}, True),
        ({"body": "I am a botanist.", "author": "abbot"}, False),
        ({"body": "> I am a bot\n\nGood for you."}, False),
        ({"body": "They think I am a bot because I type fast."}, False),
    ],
)
def test_bots_are_marked(changes, automatic):
    assert comment(**changes).automatic is automatic


def test_a_broken_record_is_named():
    assert post(id=None) == Unreadable("here", "it has no id")


@given(st.text("ab <>&\"'é", min_size=1), st.integers(0, 2**32))
def test_a_title_and_a_date_survive_the_dump(title, seconds):
    message = post(title=html.escape(title, quote=False), created_utc=str(seconds))
    assert message.title == title.strip()
    assert datetime.fromisoformat(message.date).timestamp() == seconds


@given(st.dictionaries(st.sampled_from([*POST, *COMMENT]), st.none() | st.floats() | st.text()))
def test_any_record_is_read_or_named(record):
    result = record_message(record, "here")
    assert result.place == "here" if isinstance(result, Unreadable) else result.id.strip()


def test_markdown_is_read_as_reddit_shows_it():
    body = "> A [goat](https://example.org)?\n\nIt ate **all** 3\\*4 buns.\n\n>.< Sorry."
    comment = record_message(COMMENT | {"body": body}, "here")
    assert (comment.text, comment.quoted) == ("It ate all 3*4 buns.\n\n>.< Sorry.", "A goat?")
    story = record_message(POST | {"selftext": "It *ate*.\n\n**TL;DR:** shut [it](/r/a)"}, "here")
    assert (story.text, story.summaries) == ("It ate.", ("shut it",))

"""Replies that have no reply headers."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ import Message
from implicit_summ.corpus.parents import link_quoted_parents
from implicit_summ.corpus.threads import conversations
from implicit_summ.sources.mail.message import parse_mail

LETTER = "Your invoice for March is attached. Please pay it within thirty days, by bank transfer."


def mail(id, hours, people, title="RE: Invoice", text=None, **more):
    author, *to = people.split()
    moment = None if hours is None else datetime(2024, 3, 4, tzinfo=UTC) + timedelta(hours=hours)
    date = moment and moment.isoformat()
    return Message(id, text or f"Mail {id}.", title, None, author, date, to=tuple(to), **more)


def parents(*messages):
    return {m.id: m.parent_id for m in link_quoted_parents(messages) if m.parent_id}


def threads(*messages):
    found = conversations(list(link_quoted_parents(messages)))
    return sorted("".join(sorted(each.id for each in thread)) for thread in found)


@given(st.permutations(range(6)))
def test_customers_of_one_desk_stay_apart_in_any_order(order):
    messages = [
        mail("a", 0, "ann desk", "Invoice"),
        mail("b", 1, "bo desk", "Invoice"),
        mail("c", 2, "desk ann"),
        mail("d", 3, "desk bo", "AW: [EXTERNAL] invoice"),
        mail("e", 4, "ann desk"),
        mail("f", 5, "cy desk"),
    ]
    shuffled = [messages[place] for place in order]
    assert parents(*shuffled) == {"c": "a", "d": "b", "e": "c"}
    assert [m.id for m in link_quoted_parents(shuffled)] == [m.id for m in shuffled]


@pytest.mark.parametrize(
    "later",
    [
        mail("b", 24 * 15, "bo ann"),
        mail("b", -1, "bo ann"),
        mail("b", 1, "bo ann", "Invoice"),
        mail("b", 1, "bo ann", "FW: Invoice"),
        mail("b", 1, "bo ann", "RE: [#4712] Invoice"),
        mail("b", 1, "bo ann", role="customer"),
    ],
    ids=["late", "earlier", "no reply", "forward", "a ticket's number", "a ticket"],
)
def test_what_is_not_joined(later):
    assert threads(mail("a", 0, "ann bo", "Invoice"), later) == ["a", "b"]


@pytest.mark.parametrize("whole", [True, False])
def test_a_form_letter_is_answered_in_the_copy_that_the_writer_got(whole):
    quote = {"quoted": LETTER, "parent_text": LETTER} if whole else {"quoted": LETTER[:70]}
    letters = [mail(id, 0, f"desk {to}", "Invoice", LETTER) for id, to in ("ab", "cd")]
    assert parents(letters[0], mail("e", 1, "d desk", **quote), letters[1]) == {"e": "c"}


def test_a_reply_to_a_missing_mail_joins_the_thread_but_gets_no_parent():
    missing = "That cannot be right, since we paid it in February."
    reply = mail("b", 2, "ann bo", quoted=f"{missing}\n{LETTER}", parent_text=missing)
    first = mail("a", 0, "ann bo", "Invoice", LETTER)
    assert (parents(first, reply), threads(first, reply)) == ({}, ["ab"])


def test_on_a_list_the_quote_tells_the_parent():
    first = mail("<a>", 0, "ann", "[dev] Invoice", LETTER)
    other = mail("<b>", 1, "bo", "[dev] Invoice", "Which bank is that, then?", quoted=LETTER)
    reply = mail("<c>", 2, "cy", "[dev] Invoice", quoted=LETTER.replace(" ", "\n", 5)[:75])
    assert parents(first, other, reply) == {"<b>": "<a>", "<c>": "<a>"}


def test_rows_without_dates_are_joined_and_rows_without_recipients_are_not():
    assert parents(mail("b", None, "bo ann"), mail("a", None, "ann bo", "Invoice")) == {"b": "a"}
    assert threads(mail("a", 0, "ann", "Invoice"), mail("b", 1, "bo")) == ["a", "b"]


@pytest.mark.parametrize(
    ("first", "second", "other"),
    [
        ("X-GM-THRID: 17", "X-GM-THRID: 17", "X-GM-THRID: 18"),
        [f"Thread-Index: {index}" for index in ("A" * 30 + "==", "A" * 29 + "BCDEFGH", "B" * 32)],
    ],
    ids=["gmail", "outlook"],
)
def test_a_programs_own_thread_counts_for_more_than_the_people(first, second, other):
    rows = [("a", first, "Plan"), ("b", second, "Re: Plan"), ("c", other, "Re: Plan")]
    form = "{1}\nFrom: {0}@example.com\nTo: me@example.com\nSubject: {2}\n\nMail {0}."
    found = [parse_mail(form.format(*row).encode(), row[0], "", "utf-8") for row in rows]
    assert (parents(*found), threads(*found)) == ({"b": "a"}, ["ab", "c"])

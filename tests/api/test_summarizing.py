"""What a summary takes of its messages, and what it leaves."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ import Message, summarize, summarize_messages
from implicit_summ.api import summarizing
from implicit_summ.summaries.extractive.summarizer import Summarizer
from implicit_summ.text.sentences import length_of

LONG = "The budget for the new north wing was not approved by the board."
NOTICE = "Our winter catalogue is out, so order yours from the shop."


def test_a_number_of_words_gives_whole_sentences():
    text = f"The lift is out today. {LONG} Use it. The stairs are still open."
    whole = summarize(text, method="lead", words=12)
    assert whole.summary == "The lift is out today. The stairs are still open."
    exact = summarize(text, method="lead", words=7, exact=True)
    assert exact.summary == "The lift is out today. The budget…"
    assert summarize(f"{LONG} Use it.", method="lead", words=3).summary == "The budget for…"


@given(sizes=st.lists(st.integers(1, 15), min_size=1, max_size=9), words=st.integers(1, 40))
def test_a_summary_is_within_its_words_and_cut_only_if_it_is_one_sentence(sizes, words):
    text = " ".join(f"W{n}{' lift' * (size - 1)}." for n, size in enumerate(sizes))
    summary = summarize(text, words=words)
    chosen = [each for each in summary.sentences if each.selected]
    assert 0 < length_of(summary.summary) <= words
    assert len(chosen) == 1 or summary.summary == " ".join(each.text for each in chosen)


def test_code_and_courtesies_are_passed_over_but_not_the_errors_line():
    text = (
        "Hi Ann, the export fails since Monday.\n\n```\nTraceback (most recent call last):\n"
        '  File "run.py", line 3, in <module>\n    total = rows[9]\n'
        "IndexError: list index out of range\n```\n\nThanks in advance!"
    )
    summary = summarize(Message("1", text), sentences=9)
    assert summary.summary == "the export fails since Monday. IndexError: list index out of range"
    assert [each.passed_over for each in summary.sentences] == [None, None, "pleasantry"]
    assert all(text[each.start : each.end] == each.text for each in summary.sentences)
    assert summary.sentences[2].score < min(each.score for each in summary.sentences[:2])


@pytest.mark.parametrize("text", ["Thanks!", "```\nx = f(1);\n```"])
def test_what_is_passed_over_is_taken_when_nothing_else_is_there(text):
    assert summarize(Message("1", text)).summary.split() == text.split()


def test_a_thread_passes_over_an_automatic_message_unless_it_is_alone():
    bot = Message("2", "Your ticket has the number 7.", parent_id="1", automatic=True)
    assert summarize([Message("1", "The lift is out."), bot]).summary == "The lift is out."
    assert summarize([bot]).summary == bot.text


def test_a_forward_is_summarised_with_what_it_passes_on():
    forward = Message("1", "See below.", forwarded=LONG)
    assert summarize(forward).summary == f"See below. {LONG}"
    assert summarize(Message("1", "", forwarded=LONG)).summary == LONG
    assert summarize([Message("0", LONG), forward]).summary == f"{LONG} See below."


def test_html_is_read_as_the_command_reads_it():
    page = "<p>The lift is out.</p><p>Use stairs &amp; ramp.</p><blockquote>Old</blockquote>"
    assert summarize(page).summary == "The lift is out. Use stairs & ramp."


def mails(count):
    rng = random.Random(0)
    for number in range(count):
        news = " ".join("".join(rng.choices("abcdefgh", k=6)) for _ in range(12)).capitalize()
        yield Message(str(number), f"{news}. {NOTICE}", f"Topic {number}", author="ann")


@pytest.mark.parametrize("thread", [False, True])
def test_what_a_sender_repeats_is_no_summary_whatever_the_batch(thread, monkeypatch):
    found = list(summarize_messages(mails(12), thread=thread))
    assert [each.id for each in found] == list(map(str, range(12)))
    assert all(each.summary and NOTICE not in each.summary for each in found)
    assert found[0].sentences[1].passed_over == "repeated"
    monkeypatch.setattr(summarizing, "SUMMARIES_AT_ONCE", 1)
    assert list(summarize_messages(mails(12), thread=thread)) == found
    assert NOTICE in next(summarize_messages(mails(2), thread=thread)).summary


def test_the_same_call_goes_on_from_its_work_folder(tmp_path, monkeypatch):
    first = list(summarize_messages(mails(3), work=tmp_path))
    monkeypatch.setattr(Summarizer, "summaries", lambda *_: pytest.fail("It was done again."))
    assert list(summarize_messages(mails(3), work=tmp_path)) == first
    for changed in ({"sentences": 1}, {"method": "lead"}):
        with pytest.raises(pytest.fail.Exception):
            list(summarize_messages(mails(3), work=tmp_path, **changed))


def test_an_empty_summary_is_told(caplog):
    assert [each.summary for each in summarize_messages([Message("1", "")])] == [""]
    assert "there is no text: 1." in caplog.text


def test_whole_sentences_are_chosen_so_that_they_fill_the_words():
    rest = "Its motor burnt out overnight, says Ann. An engineer from Derby will replace it."
    text = f"The north lift is out today and tomorrow and Friday. {rest}"
    assert summarize(text, words=14).summary == rest

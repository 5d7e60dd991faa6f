import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.chat.answers import Answer, without_reasoning

WANTED = ["Jo cannot export.", "Sam asked for logs."]


@pytest.mark.parametrize(
    "written",
    [
        "Jo cannot export. Sam asked for logs.",
        "Here is a summary:\n\nJo cannot export. Sam asked for logs.",
        "Sure! Here's a short summary of the thread: Jo cannot export. Sam asked for logs.",
        "Hier ist die Zusammenfassung:\nJo cannot export.\nSam asked for logs.",
        "## Export\n\n- **Jo** cannot *export*\n- Sam asked for `logs`",
        "**Summary:** Jo cannot export. Sam asked\nfor logs.\n\nLet me know if you need more!",
        '```text\n"Jo cannot export. Sam asked for logs."\n```\n(7 words)',
        "1. Jo cannot export.\n2. Sam asked for logs.\n3. Sam asked for logs.",
        "The main issue in this conversation is that Jo cannot export. Sam asked for logs.",
        "Jo cannot export. The outcome of the conversation was that Sam asked for logs.",
        "<think>They want a summary.\nOkay.</think>\nJo cannot export. Sam asked for logs.",
        "They want a summary.</think>Jo cannot\u200b export. Sam asked for logs.",
    ],
)
def test_only_the_summarys_own_sentences_are_left(written):
    assert Answer(without_reasoning(written)).sentences() == WANTED


@pytest.mark.parametrize("rest", ["", " Then Jo", " It came with version 3.", "\n- Jo has not"])
def test_an_answer_that_was_cut_off_keeps_its_whole_sentences(rest):
    assert Answer(" ".join(WANTED) + rest, cut=True).sentences() == WANTED


@pytest.mark.parametrize(
    "written", ["<think>Jo cannot export.", "I'm sorry, but I can't help with that.", "---", "..."]
)
def test_a_thought_or_a_refusal_is_no_summary(written):
    assert Answer(without_reasoning(written)).sentences() == []


@pytest.mark.parametrize(
    "written",
    ["Jo's file_name_2 costs 2*3 euros.", '"Save" fails after "Open".', "ログを送りました。"],
)
def test_plain_text_stays_as_it_is(written):
    assert Answer(written).sentences() == [written]


@given(st.text('ab.:*#`"<>[]-\n\x1b Summary', max_size=60), st.booleans())
def test_any_answer_gives_printable_lines(written, cut):
    assert all(each.isprintable() and each for each in Answer(written, cut).sentences())

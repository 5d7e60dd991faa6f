import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.text.words import has_words
from implicit_summ.titles.excerpt import excerpt
from implicit_summ.titles.unsupported import Guard
from implicit_summ.titles.unsupported.lexicon import Lexicon

MAIL = "Hi Ann,\n\nI am back from leave. The company card was declined at the airport.\n\nThanks"


@pytest.mark.parametrize(
    ("body", "about", "length", "wanted"),
    [
        (MAIL, [], None, "I am back from leave"),
        (MAIL, ["Card 4111 declined"], None, "The company card was declined at the airport"),
        (MAIL, ["Card 4111 declined"], 7, "The company card was declined"),
        ("Hello team, the lift is out.", [], None, "the lift is out"),
        ("Thanks!", [], None, "Thanks!"),
        ("...", [], None, "..."),
        ("公司的卡在机场被拒绝了。请帮忙。", [], 2, "公司的卡"),
        ("x" * 100_000, [], None, "x" * 200),
    ],
    ids=range(8),
)
def test_it_is_the_start_of_the_sentence_that_the_candidates_were_about(
    body, about, length, wanted
):
    assert excerpt(body, about, length) == wanted


PIECES = ["Sarah", "the", "4111", "1,000", "a@b.org", "卡", "Hi", "10/15", " ", " ", "\n", ". "]


@given(st.lists(st.sampled_from(PIECES), min_size=1).map(" ".join).filter(has_words))
def test_it_always_passes_the_guard(body):
    assert Guard(body, Lexicon([])).passes(excerpt(body, length=3))

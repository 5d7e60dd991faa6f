import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from implicit_summ import title_style
from implicit_summ.titles.style.properties import Style, source_position


@pytest.mark.parametrize(
    ("title", "body", "style"),
    [
        # Five windows of two words, and the fourth is the title.
        ("Gas prices", "we saw the gas prices rise", Style(2, 3 / 5, 0)),
        ("Gas prices", "Gas prices rise", Style(2, 0, 0)),
        # Three distinct words, of which the body lacks "big". The one window with both is the last.
        ("big big gas bill", "so here is a gas and oil bill", Style(4, 4 / 5, 1 / 3)),
        # A repeated word counts only as often as the title has it.
        ("gas bill", "gas gas gas and bill gas", Style(2, 4 / 5, 0)),
        ("hello", "nothing shared", Style(1, None, 1)),
        ("a title longer than its body", "body", Style(6, 0, 5 / 6)),
        ("!!", "no words in the title", Style(0, None, None)),
        ("empty body", "", Style(2, None, 1)),
        ("会議", "明日の会議", Style(2, 3 / 4, 0)),
    ],
)
def test_the_properties_by_their_definitions(title, body, style):
    assert title_style(title, body) == style


WORDS = st.lists(st.sampled_from("abcde"), min_size=1, max_size=12)


@given(WORDS, WORDS)
def test_the_position_is_that_of_a_window_that_rouge_score_likes_best(title, body):
    windows = [body[at : at + len(title)] for at in range(max(len(body) - len(title) + 1, 1))]
    scorer = RougeScorer(["rouge1"])
    scores = [
        scorer.score(" ".join(title), " ".join(window))["rouge1"].fmeasure for window in windows
    ]
    best = [at / len(windows) for at, score in enumerate(scores) if score == max(scores) > 0]
    assert source_position(title, body) in (best or [None])


def test_a_tie_falls_anywhere_but_always_alike():
    bodies = [["gas", *["and"] * gap, "gas"] for gap in range(1, 200)]
    positions = [source_position(["gas"], body) for body in bodies]
    assert 70 < positions.count(0) < 130
    assert positions == [source_position(["gas"], body) for body in bodies]


def test_each_word_of_the_body_is_looked_at_twice_at_most():
    looks = []

    class Word(str):
        def __hash__(self):
            looks.append(self)
            return super().__hash__()

    source_position([f"t{n}" for n in range(300)], [Word(n) for n in range(1000)])
    assert len(looks) <= 2000

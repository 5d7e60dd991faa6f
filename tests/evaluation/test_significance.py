import numpy as np
import pytest
from scipy import stats

from implicit_summ.evaluation.significance import compare, estimate

SCORES = np.random.default_rng(0).random(400)


def test_the_interval_agrees_with_scipy():
    peer = stats.bootstrap([SCORES], np.mean, method="percentile", rng=0).confidence_interval
    ours = estimate(SCORES)
    assert (ours.low, ours.high) == pytest.approx(tuple(peer), abs=0.003)


def test_the_same_scores_in_any_order_give_the_same_figures():
    assert estimate(SCORES) == estimate(SCORES[::-1])


def test_pairing_finds_a_small_steady_gain():
    gain = compare(SCORES + 0.001, SCORES)
    assert (gain.verdict, gain.thesis_verdict, gain.wins) == ("better", "better", 1000)
    assert compare(SCORES, SCORES + 0.001).verdict == "worse"


@pytest.mark.parametrize(("size", "verdict"), [(1, "tie"), (9, "tie"), (10, "better")])
def test_a_handful_of_wins_is_no_verdict(size, verdict):
    gap = compare(np.ones(size), np.zeros(size))
    assert gap.verdict == gap.thesis_verdict == verdict


@pytest.mark.parametrize("other", [SCORES, SCORES[::-1]])
def test_equal_systems_tie(other):
    gap = compare(SCORES, other)
    assert (gap.verdict, gap.thesis_verdict) == ("tie", "tie")


def test_the_thesis_test_draws_half_the_examples():
    # The gain is two standard errors of the whole set, so 1.41 of a half: 92% of draws win.
    gaps = np.tile([1.0, -1.0], 200) * 0.2 + 0.0201
    assert compare(gaps, np.zeros(400)).wins == pytest.approx(921, abs=25)


@pytest.mark.parametrize("size", [1, 7, 30, 2501])
def test_the_interval_is_that_of_one_draw_after_another(size):
    scores, rng = np.sort(np.random.default_rng(size).random(size)), np.random.default_rng(0)
    means = [rng.choice(scores, size).mean() for _ in range(1000)]
    found = estimate(scores)
    assert [found.low, found.high] == np.percentile(means, [2.5, 97.5]).tolist()

import pytest

from implicit_summ.config.parameters import CurriculumParameters
from implicit_summ.titles.curriculum.selection import chosen_pairs, loss_weights


def chosen(count, **given):
    """Pair n has the score n, and a title of 1 to 4 words in turn."""
    titles = [" ".join(["word"] * (n % 4 + 1)) for n in range(count)]
    return chosen_pairs(titles, range(count), CurriculumParameters(**{"budget": 9} | given))


def test_the_best_share_with_a_fitting_length_is_chosen():
    found = chosen(4000, best_share=0.5, min_title_words=2, max_title_words=3)
    assert found == [n for n in range(2000, 4000) if n % 4 in (1, 2)]
    assert chosen(4000) == list(range(4000))


def test_too_few_are_filled_up_with_the_best_of_the_others():
    found = chosen(1000, best_share=0.8, min_title_words=4)
    assert found == [n for n in range(200, 1000) if n % 4 == 3 or n >= 600]
    assert chosen(30, best_share=0.1) == list(range(30))


def test_weights_go_by_rank_and_average_one():
    assert loss_weights([0.2, -7, 900, 0.2]) == pytest.approx([1, 0.4, 1.6, 1])


def test_enough_are_chosen_that_the_budget_shows_none_more_than_twice():
    assert chosen(4000, best_share=0.25, budget=3000) == list(range(2500, 4000))
    assert chosen(4000, best_share=0.25, budget=30_000) == list(range(2000, 4000))
    assert set(chosen(4000, each_length=True, min_title_words=4)) == set(range(3, 4000, 4))


def test_each_length_keeps_its_own_best_share():
    titles, scores = ["one", "two words"] * 1000, [n + 5000 * (n % 2) for n in range(2000)]
    parameters = CurriculumParameters(best_share=0.5, each_length=True, budget=9)
    assert chosen_pairs(titles, scores, parameters) == list(range(1000, 2000))

"""The search, on a made-up model whose every probability is known."""

from functools import cache
from itertools import pairwise, product

import pytest
import torch

from implicit_summ.titles.generators.scratch.search import Search
from implicit_summ.titles.generators.scratch.vocabulary import END, FIRST_WORD, UNKNOWN

WORDS, SOURCES = range(FIRST_WORD, FIRST_WORD + 3), range(6)


@cache
def made_up(source, title):
    random = torch.Generator().manual_seed(hash((source, title)) % 2**32)
    logits = 2 * torch.randn(WORDS.stop, generator=random)
    logits[UNKNOWN] = logits.max() + 0.1
    return logits.log_softmax(0)


def searched(search, model=made_up, rank=0):
    def next_token(rows, titles):
        beams = zip(rows.tolist(), titles.tolist(), strict=True)
        return torch.stack(
            [torch.stack([model(row, tuple(title[1:])) for title in own]) for row, own in beams]
        )

    found = search.run(next_token, len(SOURCES), torch.device("cpu"))
    return [tuple(titles[rank]) for titles in found]


def repeats(title):
    threes = [title[start : start + 3] for start in range(len(title) - 2)]
    return len(set(threes)) < len(threes) or any(a == b for a, b in pairwise(title))


@pytest.mark.parametrize(("shortest", "penalty"), [(1, 0.0), (1, 1.0), (3, 0.0), (2, 3.0)])
def test_with_beams_enough_it_finds_what_exhaustive_search_finds(shortest, penalty):
    titles = [title for length in range(shortest, 7) for title in product(WORDS, repeat=length)]
    titles = [title for title in titles if not repeats(title)]

    def best(source):
        def score(title):
            steps = enumerate([*title, END])
            total = sum(made_up(source, title[:place])[token] for place, token in steps)
            return total / (len(title) + 1) ** penalty

        return max(titles, key=score)

    assert searched(Search(len(titles), shortest, 6, penalty)) == list(map(best, SOURCES))


def test_one_beam_is_greedy_search():
    def greedy(source, title=()):
        allowed = [word for word in WORDS if len(title) < 6 and not repeats((*title, word))]
        token = max([*allowed, END] if title else allowed, key=made_up(source, title).__getitem__)
        return title if token == END else greedy(source, (*title, token))

    expected = list(map(greedy, SOURCES))
    assert len(set(map(len, expected))) > 1
    assert searched(Search(1, 1, 6, 2.0)) == expected


def test_unlikely_short_titles_do_not_stop_a_likely_long_one():
    likely = (4, 5, 6, 4, END)

    def sure(source, title):
        logits = torch.zeros(WORDS.stop)
        logits[END] = 3
        logits[likely[min(len(title), 4)]] = 9
        return logits.log_softmax(0)

    assert set(searched(Search(2, 1, 6, 0.0), sure)) == {likely[:-1]}


def test_the_upper_limit_wins_and_one_word_is_enough_to_reach_it():
    def one_word(source, title):
        return torch.zeros(FIRST_WORD + 1).log_softmax(0)

    assert set(searched(Search(3, 9, 4, 1.0), one_word)) == {(FIRST_WORD,) * 4}


def test_the_second_candidate_is_the_second_likeliest():
    def second(source):
        def score(word):
            return made_up(source, ())[word] + made_up(source, (word,))[END]

        return (sorted(WORDS, key=score)[-2],)

    assert searched(Search(3, 1, 1, 0.0), rank=1) == list(map(second, SOURCES))

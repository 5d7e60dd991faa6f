from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.titles.appropriateness.features import searched_start
from implicit_summ.titles.audit.concordance import Concordance
from implicit_summ.titles.audit.terms import pairs_of, shared_pairs

WORDS = st.sampled_from(["a", "run", "runs", "running", "rung", "12", "120", "纸", "zebra"])


@given(st.lists(st.lists(WORDS, max_size=8), min_size=1, max_size=4), WORDS, WORDS)
def test_it_finds_what_a_plain_search_finds(bodies, first, word):
    concordance, rows = Concordance(bodies), np.arange(len(bodies))
    before, spans = (np.array([concordance.spans(one)] * len(bodies)) for one in (first, word))
    times, places = concordance.find(rows, spans[:, 2:])
    exact = concordance.find(rows, spans[:, :2])[0]
    follows = concordance.follows(rows, before[:, :2], spans[:, 2:])
    for row, body in enumerate(bodies):
        forms = [n for n, held in enumerate(body) if searched_start(word) in f" {held} "]
        assert (times[row], exact[row]) == (len(forms), body.count(word))
        assert not forms or places[row] == forms[0]
        assert follows[row] == any(
            body[a] == first and b in forms for a, b in pairwise(range(len(body)))
        )


@given(st.lists(st.text("打印机の a，\n\ud800𠀀", max_size=8), max_size=5))
def test_pairs_are_counted_once_for_each_text(texts):
    counts = Counter(pair for text in texts for pair in set(pairs_of(text)))
    assert shared_pairs(texts) == {pair: count for pair, count in counts.items() if count > 1}

"""A score that needs no training: the title's telling words that the body holds."""

from collections.abc import Sequence

import numpy as np

from implicit_summ.text.stock_words import telling_words
from implicit_summ.titles.appropriateness.features import body_words, searched_start, title_words
from implicit_summ.titles.appropriateness.scorer import Scores

# With these, one shared word passes 0.5 in a short title, and two in a long one.
_PRIOR_FOUND, _PRIOR_MISSED, _MISS_WEIGHT = 0.05, 0.5, 0.25


class Overlap:
    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        return np.array([_score(*pair) for pair in zip(texts, titles, strict=True)], dtype=float)


def _score(text: str, title: str) -> float:
    body = f" {' '.join(body_words(text))} "
    telling = set(telling_words(title_words(title)))
    held = sum(searched_start(word) in body for word in telling)
    found = held + _PRIOR_FOUND
    return found / (found + _PRIOR_MISSED + _MISS_WEIGHT * (len(telling) - held))

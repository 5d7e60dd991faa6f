"""Which training pairs a curriculum gets at all, and how much each counts."""

import logging
import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from implicit_summ.config.parameters import CurriculumParameters
from implicit_summ.text.words import words

# Choosing pays only where it leaves enough pairs to learn from.
_FEWEST, _MOST_PASSES = 500, 2

logger = logging.getLogger(__name__)


def chosen_pairs(
    titles: Sequence[str], scores: Sequence[float], parameters: CurriculumParameters
) -> list[int]:
    """The positions of the pairs in the best share whose titles have a fitting length.

    If they are too few, the best of the others fill the set up. With `each_length`, a pair is
    ranked among the titles as long as its own.
    """
    if not parameters.chooses():
        return list(range(len(titles)))
    lengths = np.array([len(words(title)) for title in titles])
    fits = (lengths >= parameters.min_title_words) & (
        lengths <= (parameters.max_title_words or math.inf)
    )
    if parameters.each_length:
        scores = pd.Series(scores).groupby(lengths).rank(method="first", pct=True).tolist()
    best_first = np.argsort(-np.asarray(scores), kind="stable")
    wanted = fits[best_first] & (np.arange(len(titles)) < parameters.best_share * len(titles))
    # A large budget gets more pairs to spread over, but never the worse half.
    fewest = max(_FEWEST, min((parameters.budget or 0) // _MOST_PASSES, len(titles) // 2))
    count = max(int(wanted.sum()), min(fewest, len(titles)))
    if count > wanted.sum():
        logger.info(
            "Only %d pairs have the score and title length asked for; the next best make it %d.",
            *(wanted.sum(), count),
        )
    chosen: list[int] = best_first[np.argsort(~wanted, kind="stable")][:count].tolist()
    return sorted(chosen)


def loss_weights(scores: Sequence[float]) -> list[float]:
    """By rank, from near 0 to near 2, so that any score will do and the mean stays 1."""
    weights: list[float] = (2 * rankdata(scores) / (len(scores) + 1)).tolist()
    return weights

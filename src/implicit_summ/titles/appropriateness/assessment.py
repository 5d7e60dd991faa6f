"""How well an estimator tells true titles from random ones."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import f1_score, roc_auc_score

from implicit_summ.evaluation.significance import compare
from implicit_summ.titles.appropriateness.negatives import draw_negatives
from implicit_summ.titles.appropriateness.scorer import Scorer

# Every epoch and every run is judged on the same negatives.
_SEED = 0


class TitleQuiz:
    """Each of a pair's `titles` as a positive, and for each a random other as a negative."""

    def __init__(
        self, estimator: Scorer, pairs: pd.DataFrame, titles: Sequence[Sequence[str]]
    ) -> None:
        self.estimator = estimator
        self.owners = np.array([row for row, given in enumerate(titles) for _ in given])
        flat = [title for given in titles for title in given]
        threads = list(pairs["thread"].iloc[self.owners])
        wrong = draw_negatives(flat, threads, np.random.default_rng(_SEED))
        self.texts = list(pairs["text"].iloc[self.owners]) * 2
        self.titles = flat + [flat[row] for row in wrong]

    def run(self) -> tuple[dict[str, float], NDArray[np.float64]]:
        """F1 at a threshold of 0.5 and AUROC; and each pair's mean score for its true titles."""
        scores = self.estimator.score(self.texts, self.titles)
        true = np.arange(len(scores)) < len(self.owners)
        by_pair = np.bincount(self.owners, scores[true]) / np.bincount(self.owners)
        figures = {
            "f1": float(f1_score(true, scores >= 0.5, zero_division=0)),
            "auroc": float(roc_auc_score(true, scores)),
            "mean_score": float(by_pair.mean()),
        }
        return figures, by_pair


def assess(estimator: Scorer, pairs: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Figures for the pairs' own titles and, where all have them, for their annotations."""
    figures = {}
    figures["subject"], by_subject = TitleQuiz(
        estimator, pairs, [[title] for title in pairs["title"]]
    ).run()
    annotations = [list(titles) for titles in pairs["annotations"]]
    if all(annotations):
        figures["annotations"], annotated = TitleQuiz(estimator, pairs, annotations).run()
        gain = compare(annotated, by_subject)
        figures["annotations"] |= {"gain": gain.mean, "gain_low": gain.low, "gain_high": gain.high}
    return figures

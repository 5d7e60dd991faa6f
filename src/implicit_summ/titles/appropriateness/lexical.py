"""The fast estimator: logistic regression on what a title and its body share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.titles.appropriateness.features import body_words, pair_features, title_words
from implicit_summ.titles.appropriateness.lexicon import Lexicon, Vectors
from implicit_summ.titles.appropriateness.negatives import draw_negatives
from implicit_summ.titles.appropriateness.scorer import Scores

_NEGATIVES = 3
# The penalty on the weights matters only to a small corpus, which it keeps from overfitting.
_INVERSE_PENALTY = 0.05
_COUNTS, _VECTORS = ("words", "in_bodies", "in_titles", "pairs"), ("topics", "centre", "usage")


@dataclass
class LexicalEstimator:
    """The last of the weights is the bias."""

    lexicon: Lexicon
    weights: NDArray[np.float64]

    @classmethod
    def fit(cls, pairs: pd.DataFrame, seed: int) -> "LexicalEstimator":
        bodies = list(map(body_words, pairs["text"]))
        titles = list(map(title_words, pairs["title"]))
        lexicon, rng = Lexicon.of(bodies, titles, seed), np.random.default_rng(seed)
        rows = pair_features(lexicon, bodies, titles, matchings_of(pairs, rng), counted=True)
        return cls(lexicon, regression_weights(rows[: len(pairs)], rows[len(pairs) :]))

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        scores: Scores = expit(self.logits(texts, titles))
        return scores

    def logits(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        bodies, heads = list(map(body_words, texts)), list(map(title_words, titles))
        rows = pair_features(self.lexicon, bodies, heads, [np.arange(len(texts))])
        logits: Scores = rows @ self.weights[:-1] + self.weights[-1]
        return logits

    def save(self, path: Path) -> None:
        with new_folder(path) as folder:
            lexicon = self.lexicon.alphabetical()
            vectors = {name: getattr(lexicon, name) for name in _VECTORS}
            save_file(vectors | {"weights": self.weights}, folder / "lexical.safetensors")
            write_json(folder / "words.json", {key: getattr(lexicon, key) for key in _COUNTS})

    @classmethod
    def load(cls, path: Path) -> "LexicalEstimator":
        vectors = load_file(path / "lexical.safetensors")
        weights = vectors.pop("weights")
        return cls(Lexicon(**read_json(path / "words.json") | vectors), weights)


def matchings_of(pairs: pd.DataFrame, rng: np.random.Generator) -> list[NDArray[np.int64]]:
    """The position of each body's own title, and then several times that of a wrong one."""
    titles, threads = list(pairs["title"]), list(pairs["thread"])
    wrong = [draw_negatives(titles, threads, rng) for _ in range(_NEGATIVES)]
    return [np.arange(len(pairs)), *wrong]


def regression_weights(true: Vectors, wrong: Vectors) -> Scores:
    """For unscaled features, with the bias last. True and wrong pairs weigh the same in all."""
    rows = np.concatenate([true, wrong], dtype=float)
    scaler = StandardScaler().fit(rows)
    model = LogisticRegression(C=_INVERSE_PENALTY, class_weight="balanced", max_iter=1000)
    model.fit(scaler.transform(rows), np.arange(len(rows)) < len(true))
    weights = model.coef_[0] / scaler.scale_
    return np.append(weights, model.intercept_[0] - weights @ scaler.mean_)

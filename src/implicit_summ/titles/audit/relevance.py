"""The audit's quick estimator: the lexical one's features, with each body read once.

Only what is learnt from titles could give a pair away, so only that is kept apart by fold.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors.numpy import load_file, save_file
from scipy.special import expit

from implicit_summ.core.progress import progress
from implicit_summ.titles.appropriateness.features import pair_features, searched_start
from implicit_summ.titles.appropriateness.folds import folds_of, in_folds
from implicit_summ.titles.appropriateness.lexical import matchings_of, regression_weights
from implicit_summ.titles.appropriateness.lexicon import Lexicon
from implicit_summ.titles.appropriateness.scorer import Scores
from implicit_summ.titles.audit.terms import Body, title_terms
from implicit_summ.titles.audit.word_counts import WordCounts

# The topics and the few dozen weights settle long before a large corpus ends.
_TOPIC_BODIES, _TOPICS, _WEIGHED_PAIRS = 4000, 128, 2400
_FEWEST_WORDS = 10
# With these, one shared word passes 0.5 in a short title, and two in a long one.
_PRIOR_FOUND, _PRIOR_MISSED, _MISS_WEIGHT = 0.2, 0.4, 0.2


@dataclass
class Relevance:
    """Each of the `lexicons` knows the titles of all folds but its own."""

    lexicons: list[Lexicon]
    weights: Scores

    @classmethod
    def fit(
        cls, pairs: pd.DataFrame, counts: WordCounts, folds: int, seed: int
    ) -> "Relevance | None":
        """`pairs` are distinct, and in random order. None if they give nothing to compare."""
        if len(counts.counts) < _FEWEST_WORDS:
            return None
        bodies = [body.terms for body in pairs["body"]]
        titles = list(map(title_terms, pairs["title"]))
        shared = _lexicon(counts)
        weighted = shared.weighted(bodies)
        shared.learn_topics(weighted[:_TOPIC_BODIES], seed, _TOPICS)
        topics = shared.centred(weighted @ shared.topics)
        held = (shared.weighted(titles) > 0).astype(np.float32)
        fold_of = folds_of(list(pairs["text"]), folds)
        rng, lexicons, true, wrong = np.random.default_rng(seed), [], [], []
        for fold in range(folds):
            others = (fold_of != fold) | (folds == 1)
            in_titles = held[others].sum(0).astype(int)
            usage = held[others][:, in_titles > 0].T @ topics[others]
            lexicons.append(replace(shared, in_titles=in_titles.tolist(), usage=usage))
            rows = np.flatnonzero(fold_of[:_WEIGHED_PAIRS] == fold)
            if pairs["title"].iloc[rows].str.casefold().nunique() > 1:
                sides = [bodies[row] for row in rows], [titles[row] for row in rows]
                matchings = matchings_of(pairs.iloc[rows], rng)
                features = pair_features(lexicons[-1], *sides, matchings, counted=folds == 1)
                true.append(features[: len(rows)])
                wrong.append(features[len(rows) :])
        if not true:
            return None
        return cls(lexicons, regression_weights(np.concatenate(true), np.concatenate(wrong)))

    def score(self, bodies: Sequence[Body], titles: Sequence[str]) -> Scores:
        scores = np.zeros(len(bodies))
        with progress("Scoring titles", len(bodies), "pairs") as bar:
            for fold, rows in in_folds([body.text for body in bodies], len(self.lexicons)):
                sides = [bodies[r].terms for r in rows], [title_terms(titles[r]) for r in rows]
                features = pair_features(self.lexicons[fold], *sides, [np.arange(len(rows))])
                scores[rows] = expit(features @ self.weights[:-1] + self.weights[-1])
                bar.update(len(rows))
        return scores

    def save(self, file: Path) -> None:
        first = self.lexicons[0]
        arrays = {"weights": self.weights, "topics": first.topics, "centre": first.centre}
        arrays["in_titles"] = np.array([lexicon.in_titles for lexicon in self.lexicons])
        arrays |= {f"usage-{fold}": lexicon.usage for fold, lexicon in enumerate(self.lexicons)}
        save_file({name: np.ascontiguousarray(array) for name, array in arrays.items()}, file)

    @classmethod
    def load(cls, file: Path, counts: WordCounts) -> "Relevance":
        arrays = load_file(file)
        shared = replace(_lexicon(counts), topics=arrays["topics"], centre=arrays["centre"])
        lexicons = [
            replace(shared, in_titles=in_titles, usage=arrays[f"usage-{fold}"])
            for fold, in_titles in enumerate(arrays["in_titles"].tolist())
        ]
        return cls(lexicons, arrays["weights"])


def untrained_fit(body: Body, telling: Mapping[str, float]) -> float:
    """For too few messages to learn from: how much of what the title tells is in the body."""
    spaced = f" {' '.join(body.terms)} "
    held = sum(told for word, told in telling.items() if searched_start(word) in spaced)
    found = held + _PRIOR_FOUND
    return found / (found + _PRIOR_MISSED + _MISS_WEIGHT * (sum(telling.values()) - held))


def _lexicon(counts: WordCounts) -> Lexicon:
    in_bodies = [bodies for bodies, _ in counts.counts.values()]
    return Lexicon(list(counts.counts), in_bodies, [], counts.messages)

"""The audit's quick estimator: a regression on what a title and its body share.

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
from implicit_summ.titles.appropriateness.lexicon import Lexicon, Vectors
from implicit_summ.titles.appropriateness.scorer import Scores
from implicit_summ.titles.audit.concordance import Numbers
from implicit_summ.titles.audit.evidence import Evidence
from implicit_summ.titles.audit.terms import Body, is_pair, pairs_of, title_words
from implicit_summ.titles.audit.word_counts import WordCounts

# The topics and the few dozen weights settle long before a large corpus ends.
_TOPIC_BODIES, _TOPICS, _WEIGHED_PAIRS = 4000, 128, 4000
_FEWEST_WORDS = 10
# With these, one shared word passes 0.5 in a short title, and two in a long one.
_PRIOR_FOUND, _PRIOR_MISSED, _MISS_WEIGHT = 0.2, 0.4, 0.2


@dataclass
class Relevance:
    """Each of the `lexicons`, and each row of `echoes`, knows the titles of all other folds.

    A feature has one weight on either side of its mean. One that was saved with no `means` was
    trained on the lexical estimator's features.
    """

    lexicons: list[Lexicon]
    weights: Scores
    echoes: Numbers | None = None
    means: Vectors | None = None

    @classmethod
    def fit(
        cls, pairs: pd.DataFrame, counts: WordCounts, folds: int, seed: int
    ) -> "Relevance | None":
        """`pairs` are distinct, and in random order. None if they give nothing to compare."""
        shared = _lexicon(counts)
        if len(shared.words) < _FEWEST_WORDS:
            return None
        bodies, titles = list(pairs["body"]), list(map(title_words, pairs["title"]))
        weighted = shared.weighted([body.terms for body in bodies])
        shared.learn_topics(weighted[:_TOPIC_BODIES], seed, _TOPICS)
        topics = shared.centred(weighted @ shared.topics)
        held = (shared.weighted(titles) > 0).astype(np.float32)
        echoed = held.multiply(weighted > 0).tocsr()
        # What titles teach can be weighed only on pairs that it was not learnt from.
        folds = max(folds, 2)
        fold_of = folds_of(list(pairs["text"]), folds)
        rng, lexicons, echoes, true, wrong = np.random.default_rng(seed), [], [], [], []
        for fold in range(folds):
            others = fold_of != fold
            in_titles = held[others].sum(0).astype(int)
            usage = held[others][:, in_titles > 0].T @ topics[others]
            lexicons.append(replace(shared, in_titles=in_titles.tolist(), usage=usage))
            echoes.append(echoed[others].sum(0).astype(np.int64))
            rows = np.flatnonzero(fold_of[:_WEIGHED_PAIRS] == fold)
            if pairs["title"].iloc[rows].str.casefold().nunique() > 1:
                sides = [bodies[row] for row in rows], [titles[row] for row in rows]
                evidence = Evidence(lexicons[-1], echoes[-1], *sides)
                own, *drawn = map(evidence.of, matchings_of(pairs.iloc[rows], rng))
                true.append(own)
                wrong.extend(drawn)
        if not true:
            return None
        means = np.concatenate([*true, *wrong]).mean(0)
        bent = (_bent(np.concatenate(side), means) for side in (true, wrong))
        return cls(lexicons, regression_weights(*bent), np.array(echoes), means)

    def score(self, bodies: Sequence[Body], titles: Sequence[str]) -> Scores:
        scores = np.zeros(len(bodies))
        with progress("Scoring titles", len(bodies), "pairs") as bar:
            for fold, rows in in_folds([body.text for body in bodies], len(self.lexicons)):
                sides = [bodies[row] for row in rows], [title_words(titles[row]) for row in rows]
                features = self._features(fold, *sides)
                scores[rows] = expit(features @ self.weights[:-1] + self.weights[-1])
                bar.update(len(rows))
        return scores

    def _features(self, fold: int, bodies: list[Body], titles: list[list[str]]) -> Vectors:
        lexicon, own = self.lexicons[fold], np.arange(len(bodies))
        if self.echoes is None or self.means is None:
            return pair_features(lexicon, [body.terms for body in bodies], titles, [own])
        return _bent(Evidence(lexicon, self.echoes[fold], bodies, titles).of(own), self.means)

    def save(self, file: Path) -> None:
        first = self.lexicons[0]
        arrays = {"weights": self.weights, "topics": first.topics, "centre": first.centre}
        if self.echoes is not None and self.means is not None:
            arrays |= {"echoes": self.echoes.astype(np.int32), "means": self.means}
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
        return cls(lexicons, arrays["weights"], arrays.get("echoes"), arrays.get("means"))


def untrained_fit(body: Body, telling: Mapping[str, float]) -> float:
    """For too few messages to learn from: how much of what the title tells is in the body."""
    spaced = f" {' '.join(body.terms + pairs_of(body.unspaced))} "
    held = sum(told for word, told in telling.items() if searched_start(word) in spaced)
    found = held + _PRIOR_FOUND
    return found / (found + _PRIOR_MISSED + _MISS_WEIGHT * (sum(telling.values()) - held))


def _bent(features: Vectors, means: Vectors) -> Vectors:
    return np.hstack([features, np.abs(features - means)])


def _lexicon(counts: WordCounts) -> Lexicon:
    """Without the pairs of characters, which count as phrases here."""
    words = [word for word in counts.counts if not is_pair(word)]
    in_bodies = [counts.counts[word][0] for word in words]
    return Lexicon(words, in_bodies, [], counts.messages)

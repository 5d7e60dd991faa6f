"""The style of a title not yet written, from its body and the author's earlier posts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from implicit_summ.text.words import words
from implicit_summ.titles.style.history import Post
from implicit_summ.titles.style.properties import PROPERTIES, Style, abstractedness

# The values that position and abstractedness are predicted as.
LEVELS = {"position": (0.0, 0.2, 0.4, 0.6, 0.8), "abstractedness": (0.0, 0.25, 0.5, 0.75, 1.0)}
_RECENT, _ALIKE = 5, 3
# An author's mean starts as if they had written this many usual titles.
_PRIOR_POSTS = 1
# A median is fitted by a linear program, which is slow on more.
_MOST_ROWS = 5000


def usual_style(styles: Sequence[Style]) -> dict[str, float]:
    return {name: fmean(_values(styles, name) or [0]) for name in PROPERTIES}


def features(
    body: str,
    earlier: Sequence[Post],
    ranked: Sequence[tuple[float, Post]],
    usual: dict[str, float],
) -> list[float]:
    """`earlier` is in the order written, and `ranked` by likeness. Neither may be empty."""
    own, styles = words(body), [post.style for post in earlier]
    likeness, nearest = ranked[0]
    absent = abstractedness(words(nearest.title), own)
    found = 0.0 if absent is None else 1 - absent
    middle = median(_values(styles, "words")) - usual["words"]
    row = [1.0, math.log1p(len(own)), math.log1p(len(words(body.partition("\n")[0])))]
    row += [likeness, found, likeness * found, middle, middle / len(earlier)]
    for name in PROPERTIES:
        mean = _mean(styles, name, usual[name])
        alike = _mean([post.style for _, post in ranked[:_ALIKE]], name, mean) - mean
        step = _mean([nearest.style], name, mean) - mean
        row += [mean, _mean(styles[-_RECENT:], name, mean) - mean, alike]
        row += [step * likeness, step * likeness**2, step * found]
    return row


@dataclass(frozen=True)
class Predictor:
    """Linear in the features: the median length, and the chance of each level of the other two."""

    length: list[float]
    levels: dict[str, list[list[float]]]

    @classmethod
    def fit(cls, rows: Sequence[Sequence[float]], styles: Sequence[Style]) -> "Predictor":
        from sklearn.linear_model import QuantileRegressor, Ridge

        inputs, every = np.array(rows), len(rows) // _MOST_ROWS + 1
        # The penalty matters only where there are few rows for so many features.
        length = QuantileRegressor(alpha=min(1 / len(rows), 0.1), solver="highs-ipm")
        length.fit(inputs[::every, 1:], [own.words for own in styles[::every]])
        levels = {}
        for name, known in LEVELS.items():
            is_level = [[level_of(own, name) == level for level in known] for own in styles]
            ridge = Ridge().fit(inputs[:, 1:], np.array(is_level, dtype=float))
            levels[name] = np.column_stack([ridge.intercept_, ridge.coef_]).tolist()
        return cls([float(length.intercept_), *length.coef_.tolist()], levels)

    def predict(self, row: Sequence[float], certainty: float) -> Style:
        """A property whose likeliest level has less than this chance is left to the generator."""
        sure: dict[str, float] = {}
        for name, weights in self.levels.items():
            chances = np.array(weights) @ np.array(row)
            if chances.max() >= certainty:
                sure[name] = LEVELS[name][chances.argmax()]
        return Style(max(round(float(np.dot(self.length, row))), 1), **sure)


def level_of(style: Style, name: str) -> float | None:
    """A position falls to the start of its fifth, and abstractedness to the nearest quarter."""
    if (value := getattr(style, name)) is None:
        return None
    return LEVELS[name][min(int(5 * value), 4) if name == "position" else int(4 * value + 0.5)]


def _values(styles: Sequence[Style], name: str) -> list[float]:
    return [value for own in styles if (value := getattr(own, name)) is not None]


def _mean(styles: Sequence[Style], name: str, prior: float) -> float:
    return fmean([*_values(styles, name), *[prior] * _PRIOR_POSTS])

"""The rules of the first format's auditors, which go by overlap alone and keep their scores."""

import pandas as pd

from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import word_count
from implicit_summ.titles.appropriateness.features import title_words
from implicit_summ.titles.audit import reasons

_REPEATS = 3
_STOCK_FIT, _STOCK_USES, _SHORT_STOCK_USES, _SHORT_WORDS = 0.6, 20, 5, 3
# "Question" fits a body that asks one, and still tells a reader nothing.
_GENERIC_FACTOR = 0.4


def scores_and_reasons(table: pd.DataFrame, fit: "pd.Series[float]") -> pd.DataFrame:
    """`fit` is the estimator's score for each row of `titles_table`, and NaN for an empty one."""
    split = [title_words(title) for title in table["title"]]
    lengths = pd.Series(list(map(word_count, split)), dtype=float)
    shape = pd.Series(
        [" ".join(words) or title for words, title in zip(split, table["title"], strict=True)],
        dtype=object,
    )
    written = fit.notna() & ~table["copied"]
    bodies = pd.Series(list(map(hash, table["text"])), dtype="int64")
    uses = shape.map(bodies[written].groupby(shape[written]).nunique()).fillna(0)
    usual_fit = shape.map(fit[written].groupby(shape[written]).median())
    # A title that many bodies share, and that fits few, is generic in any language.
    many = lengths.le(_SHORT_WORDS).map({True: _SHORT_STOCK_USES, False: _STOCK_USES})
    stock = (uses >= many) & (usual_fit < _STOCK_FIT)
    titled = ~table["empty_title"]
    generic = titled & (
        stock | pd.Series([not telling_words(words) for words in split], dtype=bool)
    )
    score = fit.mask(generic, fit * _GENERIC_FACTOR).pipe(reasons.rounded)
    holds = {
        reasons.EMPTY_TITLE: table["empty_title"],
        reasons.EMPTY_BODY: table["empty_body"],
        reasons.GENERIC: generic,
        reasons.REPEATED: written & (uses >= _REPEATS),
        reasons.UNRELATED: (score < reasons.BAD_BELOW) & ~generic,
        reasons.TOO_SHORT: titled & (lengths < 2),
        reasons.COPIED: table["copied"] & (score < reasons.BAD_BELOW),
    }
    return reasons.verdicts(score.fillna(0.0), holds)

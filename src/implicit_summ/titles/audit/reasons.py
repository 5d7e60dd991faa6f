"""Why a title is bad, in plain words."""

import pandas as pd

from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import word_count
from implicit_summ.titles.appropriateness.features import title_words

EMPTY_TITLE, EMPTY_BODY = "empty title", "empty body"
GENERIC, REPEATED, TOO_SHORT = "generic", "repeated", "too short"
UNRELATED, COPIED = "unrelated to the body", "copied from another message"
REASONS = (EMPTY_TITLE, EMPTY_BODY, GENERIC, REPEATED, UNRELATED, TOO_SHORT, COPIED)

# Under this, a title is likelier to be a random one than its body's own.
BAD_BELOW = 0.5
_REPEATS = 3
_STOCK_FIT, _STOCK_USES, _SHORT_STOCK_USES, _SHORT_WORDS = 0.6, 20, 5, 3
# "Question" fits a body that asks one, and still tells a reader nothing.
_GENERIC_FACTOR = 0.4
# Only an empty title or body gets 0.
_DIGITS, _LOWEST = 6, 1e-6


def scores_and_reasons(table: pd.DataFrame, fit: "pd.Series[float]") -> pd.DataFrame:
    """`fit` is the estimator's score for each row of `titles_table`, and NaN for an empty one."""
    split = [title_words(title) for title in table["title"]]
    lengths = pd.Series(list(map(word_count, split)), dtype=float)
    shape = pd.Series(
        [" ".join(own) or title for own, title in zip(split, table["title"], strict=True)],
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
    generic = titled & (stock | pd.Series([not telling_words(own) for own in split], dtype=bool))
    score = fit.mask(generic, fit * _GENERIC_FACTOR).clip(lower=_LOWEST).round(_DIGITS)
    holds = {
        EMPTY_TITLE: table["empty_title"],
        EMPTY_BODY: table["empty_body"],
        GENERIC: generic,
        REPEATED: written & (uses >= _REPEATS),
        UNRELATED: (score < BAD_BELOW) & ~generic,
        TOO_SHORT: titled & (lengths < 2),
        COPIED: table["copied"] & (score < BAD_BELOW),
    }
    reasons = [
        [reason for reason, own in zip(holds, row, strict=True) if own]
        for row in zip(*holds.values(), strict=True)
    ]
    return pd.DataFrame({"score": score.fillna(0.0), "reasons": pd.Series(reasons, dtype=object)})

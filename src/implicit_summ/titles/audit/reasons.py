"""A title's score, and why it is bad, in plain words."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

EMPTY_TITLE, EMPTY_BODY, NO_TITLE = "empty title", "empty body", "reply with no title"
GENERIC, VAGUE, TOO_SHORT = "generic", "vague", "too short"
REPEATED, PATTERN = "repeated", "same pattern as many"
UNRELATED, COPIED = "unrelated to the body", "copied from another message"
CANNOT_JUDGE = "cannot judge"
REASONS = (
    *(EMPTY_TITLE, GENERIC, VAGUE, REPEATED, PATTERN, UNRELATED, TOO_SHORT, COPIED),
    *(CANNOT_JUDGE, EMPTY_BODY),
)

BAD_BELOW = 0.5
_CLEAR_GAIN, _CLEARLY_GOOD = 0.3, 0.7
_SENT_AGAIN, _PATTERN_USES = 2, 10
# From the sum of a title's rarities to its worth. At 1 its words lead to about one message.
_TOLD, _WORTH = (0, 0.4, 0.6, 0.75, 1, 1.5, 3), (0.12, 0.33, 0.48, 0.8, 0.92, 0.985, 1)
_PLEA = 0.05
# With this many uses more, a title is worth about half. In a small file, fewer do that.
_HALVING_USES, _HALVING_SHARE = (2, 8), 0.25
_LEAST_IF_REPEATED, _LEAST_IN_A_PATTERN = 0.1, 0.3
# A thin body can still confirm a title. One that it does not confirm stays just above the line.
_CONFIRMED, _IN_DOUBT = 0.9, 0.1
# Only an empty title gets 0.
_DIGITS, _LOWEST = 6, 1e-6


def clearly_better(old: Any, new: Any) -> Any:
    """Whether the score `new` is good, and far enough above `old`. They may be series."""
    return (new >= _CLEARLY_GOOD) & (new - old >= _CLEAR_GAIN)


def scores_and_reasons(rows: pd.DataFrame, titles: int) -> pd.DataFrame:
    """`rows` has the flags of `titles_table` and what was measured, in a file of so many titles.

    That is `fit`, `thin`, `told` (the sum of the rarities), `plea`, `length`, `uses`, `alike`.
    """
    halving = np.clip(titles * _HALVING_SHARE, *_HALVING_USES)

    def shared(uses: "pd.Series[int]", least: float) -> "pd.Series[float]":
        return least + (1 - least) / (1 + ((uses - _SENT_AGAIN).clip(lower=0) / halving) ** 2)

    # An empty body speaks neither for its title nor against it.
    titled, fit = ~rows["empty_title"], rows["fit"].fillna(0.5)
    told = np.where(rows["plea"], _PLEA, np.interp(rows["told"], _TOLD, _WORTH))
    specific: pd.Series[float] = pd.Series(told, rows.index, float)
    repeated = shared(rows["uses"], _LEAST_IF_REPEATED)
    alike = shared(rows["alike"], _LEAST_IN_A_PATTERN)
    worth = specific * repeated.clip(upper=alike)
    in_doubt = titled & rows["thin"] & ~rows["plea"] & (fit < _CONFIRMED)
    unconfirmed = np.minimum(worth, BAD_BELOW + _IN_DOUBT * (worth - BAD_BELOW))
    score = rounded((worth * fit).mask(in_doubt, np.maximum(worth * fit, unconfirmed)))
    comment = ~titled & rows["untitled_reply"]
    score = score.where(titled, comment * BAD_BELOW)

    bad, fit = titled & (score < BAD_BELOW), fit.mask(in_doubt, 1)
    weakest = pd.concat([specific, repeated, alike, fit], axis=1).min(axis=1)

    def blamed(factor: "pd.Series[float]") -> "pd.Series[bool]":
        return bad & ((factor < BAD_BELOW) | (factor == weakest))

    holds = {
        NO_TITLE: comment,
        EMPTY_TITLE: ~titled & ~comment,
        GENERIC: titled & rows["plea"],
        VAGUE: blamed(specific) & ~rows["plea"],
        REPEATED: titled & (rows["uses"] > _SENT_AGAIN) | blamed(repeated),
        PATTERN: titled & (rows["alike"] >= _PATTERN_USES) | blamed(alike),
        UNRELATED: blamed(fit) & ~rows["plea"],
        TOO_SHORT: titled & (rows["length"] < 2),
        COPIED: bad & rows["copied"],
        CANNOT_JUDGE: in_doubt,
        EMPTY_BODY: rows["empty_body"] & ~comment,
    }
    return verdicts(score, holds)


def rounded(scores: "pd.Series[float]") -> "pd.Series[float]":
    return scores.clip(lower=_LOWEST).round(_DIGITS)


def verdicts(scores: "pd.Series[float]", holds: Mapping[str, "pd.Series[bool]"]) -> pd.DataFrame:
    """`holds` tells for each reason the rows that it is true of."""
    reasons = [
        [reason for reason, is_true in zip(holds, row, strict=True) if is_true]
        for row in zip(*(rows.tolist() for rows in holds.values()), strict=True)
    ]
    return pd.DataFrame({"score": scores, "reasons": pd.Series(reasons, scores.index, object)})

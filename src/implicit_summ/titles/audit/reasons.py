"""A title's score, and why it is bad, in plain words."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
_GENERIC = 0.05
# Stock words add a little, as they make "Should I drop out?" of "Drop".
_PER_WORD, _MOST_WORDS = 0.03, 6
# A vague title of under three words says as much as the rarity of its commonest word does.
_COMMONEST, _SUBSTANCE = (0.2, 0.45), (0.1, 1)
# The bad half of the scale has three bands. Pleas end at the first mark. Titles with no support
# in their body end at the second, and above it are those that fit their body and are weak.
_PLEAS_END, _UNSUPPORTED_END, _SUPPORTED = 0.05, 0.3, 0.45
# Of two titles with no support, the one that tells more is likelier to be sound.
_PER_TOLD, _MOST_TOLD = 0.01, 3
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

    That is `fit`, `thin`, `told` (the sum of the rarities), `commonest` (the least of them in
    a brief title, and else 1), `generic`, `plea`, `length`, `uses` and `alike`.
    """
    halving = np.clip(titles * _HALVING_SHARE, *_HALVING_USES)

    def shared(uses: "pd.Series[int]", least: float) -> "pd.Series[float]":
        return least + (1 - least) / (1 + ((uses - _SENT_AGAIN).clip(lower=0) / halving) ** 2)

    # An empty body speaks neither for its title nor against it.
    titled, fit = ~rows["empty_title"], rows["fit"].fillna(BAD_BELOW)
    told = rows["told"] + _PER_WORD * (rows["length"].clip(2, _MOST_WORDS) - 2)
    specific = pd.Series(np.interp(told, _TOLD, _WORTH), rows.index).mask(rows["generic"], _GENERIC)
    repeated = shared(rows["uses"], _LEAST_IF_REPEATED)
    alike = shared(rows["alike"], _LEAST_IN_A_PATTERN)
    in_doubt = titled & rows["thin"] & ~rows["generic"] & (fit < _CONFIRMED)
    found = _scores(rows, fit, specific, repeated.clip(upper=alike), in_doubt)
    comment = ~titled & rows["untitled_reply"]
    score = rounded(pd.Series(found, rows.index, float)).where(titled, comment * BAD_BELOW)

    bad, fit = titled & (score < BAD_BELOW), fit.mask(in_doubt, 1)
    weakest = pd.concat([specific, repeated, alike, fit], axis=1).min(axis=1)

    def blamed(factor: "pd.Series[float]") -> "pd.Series[bool]":
        return bad & ((factor < BAD_BELOW) | (factor == weakest))

    holds = {
        NO_TITLE: comment,
        EMPTY_TITLE: ~titled & ~comment,
        GENERIC: titled & rows["generic"],
        VAGUE: blamed(specific) & ~rows["generic"],
        REPEATED: titled & (rows["uses"] > _SENT_AGAIN) | blamed(repeated),
        PATTERN: titled & (rows["alike"] >= _PATTERN_USES) | blamed(alike),
        UNRELATED: blamed(fit) & ~rows["generic"],
        TOO_SHORT: titled & (rows["length"] < 2),
        COPIED: bad & rows["copied"],
        CANNOT_JUDGE: in_doubt,
        EMPTY_BODY: rows["empty_body"] & ~comment,
    }
    return verdicts(score, holds)


def _scores(
    rows: pd.DataFrame,
    fit: "pd.Series[float]",
    specific: "pd.Series[float]",
    unshared: "pd.Series[float]",
    in_doubt: "pd.Series[bool]",
) -> NDArray[np.float64]:
    """Bad titles are ranked mainly by their fit to the body, and good ones by their worth."""
    worth = specific * unshared
    weak = worth < BAD_BELOW
    substance = np.where(
        specific < BAD_BELOW, np.interp(rows["commonest"], _COMMONEST, _SUBSTANCE), 1
    )
    trusted = np.where(in_doubt, fit.clip(lower=BAD_BELOW), fit)
    support = trusted * substance * np.minimum(unshared.to_numpy() / BAD_BELOW, 1)

    floor = _PLEAS_END + _PER_TOLD * rows["told"].clip(upper=_MOST_TOLD)
    low = floor + (_UNSUPPORTED_END - floor) * np.minimum(support / _SUPPORTED, 1)
    rest = BAD_BELOW - _UNSUPPORTED_END
    good = BAD_BELOW + (worth - BAD_BELOW) * (2 * fit - 1)
    cases = [
        (rows["plea"], _PLEAS_END * (1 + 4 * fit) / 5),
        (weak, low + rest * support * worth / BAD_BELOW),
        (in_doubt, np.maximum(good, BAD_BELOW + _IN_DOUBT * fit * worth)),
        (fit < BAD_BELOW, low + np.interp(fit, (_SUPPORTED, BAD_BELOW), (0, rest))),
    ]
    return np.select([case for case, _ in cases], [score for _, score in cases], good)


def rounded(scores: "pd.Series[float]") -> "pd.Series[float]":
    return scores.clip(lower=_LOWEST).round(_DIGITS)


def verdicts(scores: "pd.Series[float]", holds: Mapping[str, "pd.Series[bool]"]) -> pd.DataFrame:
    """`holds` tells for each reason the rows that it is true of."""
    reasons = [
        [reason for reason, is_true in zip(holds, row, strict=True) if is_true]
        for row in zip(*(rows.tolist() for rows in holds.values()), strict=True)
    ]
    return pd.DataFrame({"score": scores, "reasons": pd.Series(reasons, scores.index, object)})

"""The training pairs, the two test sets, and the titles that were written for them."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.version import VERSION
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.store import cache
from implicit_summ.store.fingerprint import stable_order
from implicit_summ.text.words import words
from implicit_summ.titles.style.authors import author_keys, times_of

KNOWN, OTHERS = "known authors", "other authors"
# Tellols et al., section 5.2: five posts in all, which leaves at least three to train on.
_POSTS, _TRAINING_POSTS = 5, 3
# For each system, its title for each id.
Outputs = dict[str, dict[str, str]]

logger = logging.getLogger(__name__)


def with_sets(pairs: pd.DataFrame, parameters: Parameters) -> pd.DataFrame:
    """The pairs split anew. `known` is the author if they are known, and else missing.

    `set` is missing for a pair that is not scored. `seen` tells whether a training pair has its
    title.
    """
    style = parameters.style
    pairs = (_by_time if style.sets == "time" else _as_the_paper)(pairs, parameters)
    authors, trained = author_keys(pairs), pairs["split"] == "train"
    posts, training_posts = authors.value_counts(), authors[trained].value_counts()
    known = (authors.map(posts) >= _POSTS) & (authors.map(training_posts) >= _TRAINING_POSTS)
    scored = pairs.assign(author=authors)[pairs["split"] == style.split]
    shuffled = scored[known[scored.index]].set_index("id", drop=False)
    shuffled = shuffled.loc[stable_order(shuffled["id"])]
    sets = dict.fromkeys(shuffled.groupby("author").head(style.posts_per_author)["id"], KNOWN)
    if not sets:
        raise UserError(
            f"No author with {_POSTS} posts has {_TRAINING_POSTS} of them in training and one in "
            f"the {style.split} set. Add messages, raise split.{style.split}_share, or set "
            "style.sets=paper."
        )
    sets |= dict.fromkeys(
        fixed_subset(scored[~known[scored.index]], style.other_posts)["id"], OTHERS
    )
    titles = pairs["title"].map(lambda title: " ".join(words(title)))
    return pairs.assign(
        known=authors.where(known),
        set=pairs["id"].map(sets).astype("str"),
        seen=titles.isin(set(titles[trained])),
    )


def _by_time(pairs: pd.DataFrame, parameters: Parameters) -> pd.DataFrame:
    """The same two dates for everyone: one author's later mail can give away another's subject."""
    times, shares = times_of(pairs).dropna(), parameters.split
    if times.empty:
        raise UserError(
            "No message has a date that can be read, so they cannot be split by time. Write them "
            "as 2024-12-31 and name the column with source.columns.date, or set style.sets=paper."
        )
    if undated := len(pairs) - len(times):
        logger.warning("%d pairs have no date like 2024-12-31, and are left out.", undated)
    # Pairs of the same moment get the same rank, and so the same side.
    later = times.rank(ascending=False, method="max") / len(times)
    sides = pd.Series("train", index=times.index)
    sides[later <= shares.test_share + shares.dev_share] = "dev"
    sides[later <= shares.test_share] = "test"
    return _checked(pairs.loc[times.index].assign(split=sides))


def _as_the_paper(pairs: pd.DataFrame, parameters: Parameters) -> pd.DataFrame:
    """Two posts of each author with five, and some of the rest, drawn with no regard to time."""
    pairs = pairs.set_index("id", drop=False).loc[stable_order(pairs["id"])].reset_index(drop=True)
    authors = author_keys(pairs)
    frequent = authors.map(authors.value_counts()) >= _POSTS
    size = min(parameters.style.other_posts, round(parameters.split.test_share * (~frequent).sum()))
    turns = pairs[frequent].groupby(authors).cumcount()
    others = pd.Series(range((~frequent).sum()), index=pairs.index[~frequent]) // max(size, 1)
    sides = pd.concat([turns, others]).map({0: "test", 1: "dev"}).fillna("train")
    return _checked(pairs.assign(split=sides))


def _checked(pairs: pd.DataFrame) -> pd.DataFrame:
    for split in ("dev", "test"):
        if not (pairs["split"] == split).any():
            raise UserError(
                f"The split leaves no {split} set: there are too few messages, or too many of one "
                "date. Add messages, or set style.sets=paper."
            )
    return pairs


def kept(work: Path, key: Any, write: Callable[[], list[str]]) -> list[str]:
    """Titles take long to get, so a stopped run must find them again."""
    return list(cache.kept(work, "style_titles", [VERSION, key], write))

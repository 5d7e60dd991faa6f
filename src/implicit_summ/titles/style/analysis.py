"""How steady each property is within an author (Tellols et al., section 4), and their profiles."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from implicit_summ.titles.style.authors import author_keys
from implicit_summ.titles.style.properties import PROPERTIES, style_of

GROUPS = {"3-4": (3, 4), "5-9": (5, 9), "10-19": (10, 19), "20-29": (20, 29), "30+": (30, np.inf)}
_SHUFFLES = 20


def measured(pairs: pd.DataFrame) -> pd.DataFrame:
    """Each pair's id, author, title and three properties."""
    styles = list(map(style_of, pairs["title"], pairs["text"]))
    columns = {
        name: np.array([getattr(style, name) for style in styles], float) for name in PROPERTIES
    }
    return pairs[["id", "title"]].assign(author=author_keys(pairs), **columns)


def profiles(styles: pd.DataFrame) -> pd.DataFrame:
    """A row for each author, the most active first, with each property's mean and variation.

    `example` is their title nearest to their means.
    """
    styles = styles.dropna(subset="author")
    values = styles[list(PROPERTIES)]
    by_author = values.groupby(styles["author"])
    off = ((values - by_author.transform("mean")) / values.std()).abs().fillna(1).sum(axis=1)
    typical = styles.loc[off.sort_values(kind="stable").index].drop_duplicates("author")
    table = pd.concat(
        [
            by_author.size().rename("posts"),
            by_author.mean(),
            _variation(values, styles["author"]).add_suffix("_variation"),
            typical.set_index("author")["title"].rename("example"),
        ],
        axis=1,
    )
    return table.sort_values("posts", ascending=False, kind="stable").reset_index()


def variation_table(styles: pd.DataFrame) -> pd.DataFrame:
    """The paper's table 1, a row for each group and property, beside authors dealt out at random.

    Few posts vary less than many by chance alone, so only that comparison shows a style.
    """
    styles = styles.dropna(subset="author")
    values, rng = styles[list(PROPERTIES)], np.random.default_rng(0)
    authors = pd.factorize(styles["author"])[0]
    shuffles = [_variation(values, rng.permutation(authors)) for _ in range(_SHUFFLES)]
    return pd.DataFrame(_rows(_variation(values, authors), shuffles, np.bincount(authors)))


def _rows(real: pd.DataFrame, shuffles: list[pd.DataFrame], posts: Any) -> Iterator[dict[str, Any]]:
    for group, (fewest, most) in GROUPS.items():
        members = (posts >= fewest) & (posts <= most)
        chance = pd.DataFrame([shuffle[members].mean() for shuffle in shuffles])
        for name in PROPERTIES:
            yield {"posts": group, "authors": int(members.sum()), "property": name} | {
                "variation": real[members][name].mean(),
                "shuffled": chance[name].mean(),
                "shuffled_lowest": chance[name].min(),
            }


def _variation(values: pd.DataFrame, authors: Any) -> pd.DataFrame:
    """The population's deviation over the mean. Undefined for a mean of zero, or a single value."""
    by_author = values.groupby(authors)
    return (by_author.std(ddof=0) / by_author.mean()).where(by_author.count() > 1)

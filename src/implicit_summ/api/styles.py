"""The public functions of authors' styles."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message

if TYPE_CHECKING:
    import pandas as pd

    from implicit_summ.titles.style.properties import Style


def title_style(title: str, text: str) -> "Style":
    """A title's `words`, `position` and `abstractedness`, given its body."""
    from implicit_summ.titles.style.properties import style_of

    return style_of(title, text)


def author_profiles(messages: Iterable[Message], include: Collection[str] = ()) -> "pd.DataFrame":
    """A row for each author, the most active first, from the titles that they chose themselves.

    Private notes are left out, unless `include` has "private".
    """
    from implicit_summ.corpus.ids import with_distinct_ids
    from implicit_summ.corpus.pairs import title_pairs
    from implicit_summ.corpus.private import without_private
    from implicit_summ.corpus.tables import message_table
    from implicit_summ.summaries.extractive.inputs import PRIVATE
    from implicit_summ.titles.style.analysis import measured, profiles
    from implicit_summ.titles.style.authors import check_authors

    kept = list(without_private(with_distinct_ids(messages), include))
    table = message_table(kept)
    check_authors(table)
    pairs, dropped = title_pairs(table)
    if pairs.empty:
        raise UserError(
            f"No message has a title of its own (most often: {dropped['reason'].mode()[0]}). "
            "If they are in a table, name the titles' column with --title-column."
        )
    check_authors(pairs)
    styles, notes = measured(pairs), [message.id for message in kept if message.private]
    styles["title"] = styles["title"].mask(styles["id"].isin(notes), PRIVATE + styles["title"])
    return profiles(styles)

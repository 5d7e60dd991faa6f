"""Who counts as one author, and the order of their posts."""

import re
import unicodedata
from typing import Any

import pandas as pd

from implicit_summ.core.errors import UserError
from implicit_summ.corpus.tables import of_split
from implicit_summ.text.dates import moment_of

_NOBODY = {"", "[deleted]", "[removed]"}
_LONGEST = 1000
_SCRAMBLED = re.compile(r" at (?=[\w-]+\.\w)")
_ADDRESS = re.compile(r"(?<![\w.+'-])([\w.+'-]+)@([\w-]+(?:\.[\w-]+)+)")
_HANDLE = re.compile(r"/?u/|@")
# The one large provider that ignores the dots of a mailbox's name.
_GMAIL = ("gmail.com", "googlemail.com")
_DAY_OR_MONTH_FIRST = r"\d\d?[./-]\d\d?[./-]"
# Programs write a missing date as the first day of 1970 or of 1980.
_EARLIEST = pd.Timestamp("1980-01-03", tz="UTC")


def author_key(name: Any) -> str | None:
    """The same for every spelling of an address or user name. None is nobody."""
    if not isinstance(name, str):
        return None
    text = " ".join(unicodedata.normalize("NFKC", name[:_LONGEST]).casefold().split())
    # A display name may itself look like an address, and comes before the real one.
    if address := _ADDRESS.search(_SCRAMBLED.sub("@", text.rpartition("<")[2])):
        return _mailbox(*address.groups())
    handle = _HANDLE.match(text)
    text = text[handle.end() if handle else 0 :].strip("\"' ")
    return None if text in _NOBODY else text


def _mailbox(user: str, domain: str) -> str:
    parts = [part for part in (user.partition("+")[0] or user).strip("'").split(".") if part]
    return f"{''.join(parts)}@gmail.com" if domain in _GMAIL else f"{'.'.join(parts)}@{domain}"


def author_keys(pairs: pd.DataFrame) -> "pd.Series[str]":
    return pd.Series(list(map(author_key, pairs["author"])), index=pairs.index, dtype="str")


def has_authors(pairs: pd.DataFrame) -> bool:
    """Whether anyone wrote two of the training pairs, the least that a style can be learnt from."""
    return bool(author_keys(of_split(pairs, "train")).dropna().duplicated().any())


def check_authors(rows: pd.DataFrame) -> None:
    if author_keys(rows).isna().all():
        raise UserError(
            "No message has an author, so there are no styles to tell apart. If they are in a "
            "table, call the column `author`, or name it with --author-column "
            "(source.columns.author)."
        )


def oldest_first(pairs: pd.DataFrame) -> pd.DataFrame:
    """Pairs with no date count as the earliest, in the order given."""
    return pairs.loc[times_of(pairs).sort_values(kind="stable", na_position="first").index]


def times_of(pairs: pd.DataFrame) -> "pd.Series[pd.Timestamp]":
    """NaT where a pair has no date that can be read: 01/02/2024 could be either of two days."""
    dates = pairs["date"].astype("str").fillna("").str.strip()
    exact = pd.Series(list(map(moment_of, dates)), pairs.index, dtype="datetime64[us, UTC]")
    # What is left may name its month, as "1 March 2020" does.
    rest = dates.mask(exact.notna() | dates.str.match(_DAY_OR_MONTH_FIRST), "").str[:_LONGEST]
    named = pd.to_datetime(rest, utc=True, format="mixed", errors="coerce").dt.as_unit("us")
    times = exact.fillna(named)
    return times.where(times >= _EARLIEST)

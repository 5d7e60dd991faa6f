"""The columns of the tables that pass between the steps of a pipeline."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from itertools import islice
from operator import attrgetter

import pandas as pd

from implicit_summ.core.message import Labels, Message
from implicit_summ.store.fingerprint import fingerprint

# For each row, why it goes, or None.
Filter = Callable[[pd.DataFrame], Iterable[str | None]]

MESSAGE_COLUMNS = [
    field.name
    for field in (*fields(Message), *fields(Labels))
    if field.compare and field.name not in ("labels", "inline_quotes", "recipient_names")
]
PAIR_COLUMNS = ["id", "thread", "author", "date", "title", "text", "annotations", "split", "weight"]
# `id`, `author`, `date` and `text` are the reply's; `title` is the post's.
REPLY_PAIR_COLUMNS = [
    *("id", "post_id", "thread", "author", "date", "title"),
    *("post", "text", "quoted", "split", "weight"),
]
DROP_COLUMNS = ["id", "title", "reason"]

_TYPES = {
    field.name: "bool" if field.type is bool else "str"
    for field in (*fields(Message), *fields(Labels))
    if field.name in MESSAGE_COLUMNS and field.type in (bool, str, str | None)
}
_ROWS_AT_ONCE = 5000


def message_table(messages: Iterable[Message]) -> pd.DataFrame:
    """Built in pieces, so that a large corpus is never held as Python strings."""
    rows, pieces = map(attrgetter(*MESSAGE_COLUMNS), messages), []
    while True:
        piece = list(islice(rows, _ROWS_AT_ONCE))
        pieces.append(pd.DataFrame(piece, columns=MESSAGE_COLUMNS).astype(_TYPES))
        if len(piece) < _ROWS_AT_ONCE:
            return pd.concat(pieces, ignore_index=True)


def of_split(table: pd.DataFrame, split: str) -> pd.DataFrame:
    return table[table["split"] == split]


def sift(table: pd.DataFrame, *filters: Filter) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that pass each filter in turn, and the record of the others with their reasons."""
    dropped = []
    for reasons_of in filters:
        reason = pd.Series(list(reasons_of(table)), index=table.index, dtype="str")
        dropped.append(table[["id", "title"]].assign(reason=reason)[reason.notna()])
        table = table[reason.isna()]
    return table.reset_index(drop=True), pd.concat(dropped, ignore_index=True)


def references_of(pairs: pd.DataFrame) -> list[list[str]]:
    """What a title for each pair is judged by: its annotations, or without any its own title."""
    return [
        list(annotations) or [title]
        for title, annotations in zip(pairs["title"], pairs["annotations"], strict=True)
    ]


def pairs_fingerprint(pairs: pd.DataFrame) -> str:
    """Changes when anything changes that a model learns from or is judged by."""
    columns = ("id", "thread", "title", "sentences", "text", "annotations", "split", "weight")
    return fingerprint([pairs[column] for column in columns if column in pairs])

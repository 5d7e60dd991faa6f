"""An audit's scores by the values of one of the user's columns."""

import re
from collections.abc import Sequence

import pandas as pd

from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Message
from implicit_summ.corpus.own_column import cell_of
from implicit_summ.output.rows import row_of
from implicit_summ.titles.audit.reasons import BAD_BELOW
from implicit_summ.titles.audit.result import Audit

MAX_GROUPS = 30
_COLUMNS_OFFERED, _ROWS_TRIED, _ROWS_PER_GROUP, _LONGEST_VALUE = 3, 2000, 5, 80
_DATE = re.compile(r"(\d{4}-\d\d)-\d\d(?:[T ]\d.*)?")


def check_columns(messages: Sequence[Message], columns: Sequence[str]) -> None:
    for column in columns:
        if messages and all(cell_of(message, column) is None for message in messages):
            raise UserError(f"--by: no column '{column}'. {suggest(column, _names(messages))}")


def likely_columns(audit: Audit) -> list[str]:
    """Those that look like a category, such as a team or a channel."""
    places = audit.titles.index
    tried = [audit.messages[place] for place in places[:: len(places) // _ROWS_TRIED + 1]]
    titles, found = {message.title for message in tried}, []
    for name in _names(tried):
        values = {_group(cell_of(message, name)) for message in tried}
        few = 1 < len(values) <= min(MAX_GROUPS, len(tried) / _ROWS_PER_GROUP)
        if few and max(map(len, values)) <= _LONGEST_VALUE and not values <= titles:
            found.append(name)
    return found[:_COLUMNS_OFFERED]


def breakdown(audit: Audit, column: str) -> pd.DataFrame:
    """Value, titles, mean score and share of bad titles, worst first. Dates go by month.

    Past the `MAX_GROUPS` largest groups, the others are one last row, whose value is missing.
    """
    scores = audit.titles["score"]
    values = pd.Series(
        [_group(cell_of(audit.messages[place], column)) for place in scores.index],
        index=scores.index,
        dtype="str",
    )
    values = values.where(values.isin(values.value_counts().index[:MAX_GROUPS]))
    rows = pd.DataFrame({"value": values, "score": scores, "bad": scores < BAD_BELOW})
    groups = rows.groupby("value", dropna=False, as_index=False).agg(
        titles=("score", "size"), mean=("score", "mean"), bad=("bad", "mean")
    )
    return groups.assign(others=groups["value"].isna()).sort_values(["others", "mean"])


def _group(cell: str | None) -> str:
    date = _DATE.fullmatch(cell or "")
    return date[1] if date else cell or ""


def _names(messages: Sequence[Message]) -> list[str]:
    return list(dict.fromkeys(name for message in messages for name in row_of(message)))

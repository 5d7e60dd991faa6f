"""A column of the user's own, carried along so that a curriculum can sort by it."""

from collections.abc import Iterable, Iterator

import pandas as pd

from implicit_summ.config.parameters import COLUMN
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Message
from implicit_summ.corpus.tables import message_table
from implicit_summ.output.rows import row_of
from implicit_summ.sources.tables.columns import plain


def cell_of(message: Message, column: str) -> str | None:
    """The cell as text, or None if there is no such column. Case and spacing do not count."""
    row = row_of(message)
    name = column if column in row else next((n for n in row if plain(n) == plain(column)), None)
    if name is None:
        return None
    # NaN is how a data frame writes a blank.
    return "" if row[name] is None or row[name] != row[name] else str(row[name]).strip()


def table_with_column(messages: Iterable[Message], score: str) -> pd.DataFrame:
    """The table of messages. For a score such as `column:votes`, it has a column of that name."""
    if not score.startswith(COLUMN):
        return message_table(messages)
    column, cells = score.removeprefix(COLUMN), []
    names: dict[str, None] = {}

    def noted() -> Iterator[Message]:
        for message in messages:
            cells.append(cell_of(message, column))
            names.update(dict.fromkeys(row_of(message)))
            yield message

    table = message_table(noted())
    if cells and all(cell is None for cell in cells):
        raise UserError(f"curriculum.score: no column '{column}'. {suggest(column, names)}")
    return table.assign(**{score: pd.Series(cells, dtype="str")})

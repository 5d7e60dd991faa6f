"""A model's answers, kept in SQLite as they come, so that a stopped run loses little."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from implicit_summ.core.errors import REDO, UserError

Question = TypeVar("Question")
# Answers to some of the questions, each with the question's place among them.
Batch = Iterable[tuple[int, Any]]


def kept_answers(
    file: Path | None,
    table: str,
    keys: Sequence[str],
    questions: Sequence[Question],
    answer: Callable[[list[Question]], Iterable[Batch]],
) -> list[Any]:
    """The answer to each question. `answer` is asked once, for those whose key the file lacks."""
    try:
        with closing(sqlite3.connect(file or ":memory:")) as store:
            store.execute(f"create table if not exists {table} (key text primary key, answer)")

            def look_up(key: str) -> Any:
                return store.execute(f"select * from {table} where key = ?", [key]).fetchone()

            asked = dict(zip(keys, questions, strict=True))
            new = [key for key in asked if not look_up(key)]
            for batch in answer([asked[key] for key in new]) if new else ():
                rows = [(new[place], own) for place, own in batch]
                with store:
                    store.executemany(f"insert or replace into {table} values (?, ?)", rows)
            return [look_up(key)[1] for key in keys]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        raise UserError(f"{file} is damaged. {REDO}") from error

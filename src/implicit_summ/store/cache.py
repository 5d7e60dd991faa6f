"""Finished work, kept in SQLite as it comes, so that a stopped run goes on."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from implicit_summ.core.errors import REDO, DamageError, UserError, reporting_damage
from implicit_summ.store.files import PRIVATE_FILE, private_folder, read_json
from implicit_summ.store.fingerprint import fingerprint

Question = TypeVar("Question")
# Answers to some of the questions, each with the question's place among them.
Batch = Iterable[tuple[int, Any]]

# Two studies can share a folder, and so a cache.
_WAIT_SECONDS = 120


@dataclass(frozen=True)
class Cache:
    """A table of answers by key. With no `file`, nothing is kept."""

    file: Path | None
    table: str = "work"

    def once(self, inputs: Any, compute: Callable[[], Any]) -> Any:
        """What `compute` gives, or gave before for these inputs. Both must be fit for JSON."""
        key = fingerprint(inputs)
        if (found := self.get(key)) is None:
            self.put({key: (found := compute())})
        return found

    def get(self, key: str) -> Any:
        """What `put` kept, or None. SQLite would not notice a changed byte, so a checksum does."""
        if self.file is None or not self.file.exists():
            return None
        with self._opened() as database:
            checksum, _, content = (self._look_up(database, key) or b"").partition(b" ")
        return json.loads(content) if checksum == b"%d" % zlib.crc32(content) else None

    def put(self, values: dict[str, Any]) -> None:
        """Keep all of the values, or after a kill none."""
        contents = ((key, json.dumps(value).encode()) for key, value in values.items())
        with self._opened() as database:
            self._add(database, ((key, b"%d %s" % (zlib.crc32(c), c)) for key, c in contents))

    def answers(
        self,
        keys: Sequence[str],
        questions: Sequence[Question],
        answer: Callable[[list[Question]], Iterable[Batch]],
    ) -> list[Any]:
        """A number, text or bytes for each question. `answer` is asked once, for the new ones."""
        asked = dict(zip(keys, questions, strict=True))
        with self._opened() as database:
            new = [key for key in asked if self._look_up(database, key) is None]
            for batch in answer([asked[key] for key in new]) if new else ():
                self._add(database, [(new[place], found) for place, found in batch])
            return [self._look_up(database, key) for key in keys]

    def _look_up(self, database: sqlite3.Connection, key: str) -> Any:
        row = database.execute(f"select * from {self.table} where key = ?", [key]).fetchone()
        return row and row[1]

    def _add(self, database: sqlite3.Connection, rows: Iterable[tuple[str, Any]]) -> None:
        with database:
            database.executemany(f"insert or replace into {self.table} values (?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        if self.file is not None and not self.file.exists():
            private_folder(self.file.parent)
            self.file.touch(PRIVATE_FILE)
        try:
            with closing(sqlite3.connect(self.file or ":memory:", _WAIT_SECONDS)) as database:
                columns = "(key text primary key, answer)"
                database.execute(f"create table if not exists {self.table} {columns}")
                yield database
        except sqlite3.OperationalError as error:
            raise UserError(
                f"{self.file} cannot be written: {error}. Make room, and run the command again."
            ) from error
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            raise DamageError(f"{self.file} is damaged. {REDO}") from error


def kept(work: Path, name: str, key: Sequence[Any], compute: Callable[[], Any]) -> Any:
    """`Cache.once` in a working folder. The first release had a JSON file for each key there."""
    released = work / name / f"{fingerprint(*key)}.json"
    if released.exists():
        compute = reporting_damage(released, REDO)(partial(read_json, released))
    return Cache(work / f"{name}.sqlite").once(key, compute)

"""A queue on disk, for what must wait until the rest of a table has been read."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

_AT_ONCE = 256


class Spool:
    """Items come back in their order, and those that shared a row still do."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        # None stands for a piece that is in the file.
        self._pieces: list[list[Any] | None] = []
        self._last: list[Any] = []
        self._row: object = None

    def __bool__(self) -> bool:
        return bool(self._last)

    def add(self, item: Any, row: object = None) -> None:
        # An object is shared only within one pickle, so a piece ends where a row does.
        if len(self._last) >= _AT_ONCE and (row is None or row is not self._row):
            try:
                self._file.write(pickle.dumps(self._last))
                self._pieces.append(None)
            except RecursionError:
                # JSON can be nested more deeply than a pickle.
                self._pieces.append(self._last)
            self._last = []
        self._last.append(item)
        self._row = row

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        for piece in self._pieces:
            yield from piece or pickle.load(self._file)
        yield from self._last


@contextmanager
def spool(folder: Path | None = None) -> Iterator[Spool]:
    # The file has no name, so no pickle is ever loaded but the one written here.
    with tempfile.TemporaryFile(dir=folder) as file:
        yield Spool(file)

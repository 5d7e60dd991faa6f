"""An append-only file of what has been fetched, which a kill at any moment leaves usable."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from implicit_summ.core.errors import UserError


@dataclass(frozen=True)
class Journal:
    """One JSON object to a line. An entry counts once its line has ended."""

    path: Path

    def entries(self) -> Iterator[dict[str, Any]]:
        for number, line in enumerate(self._whole_lines(), start=1):
            try:
                yield json.loads(line)
            except ValueError as error:
                raise UserError(
                    f"{self.path}, line {number} is damaged. Delete the file to fetch afresh."
                ) from error

    def drop_unfinished_entry(self) -> None:
        whole = sum(map(len, self._whole_lines()))
        if self.path.exists() and self.path.stat().st_size > whole:
            os.truncate(self.path, whole)

    def append(self, entry: dict[str, Any]) -> None:
        with self.path.open("ab") as file:
            file.write(json.dumps(entry).encode() + b"\n")

    def _whole_lines(self) -> Iterator[bytes]:
        if self.path.exists():
            with self.path.open("rb") as file:
                yield from (line for line in file if line.endswith(b"\n"))

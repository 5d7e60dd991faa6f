"""The limit on empty lines and cells. They cost a file next to nothing, but take time to read."""

from collections.abc import Iterator

from implicit_summ.sources.files.limits import FileFault
from implicit_summ.sources.files.location import Location

# What each costs, by the time or the memory that it takes.
GAP, CELL, LINE, STORED_CELL = 1, 4, 7, 40
_FREE = 8_000_000
# Jira's widest exports fill one cell in a hundred.
_EARNED_BY_A_FILLED_CELL = 1000


class Blanks:
    def __init__(self, name: str) -> None:
        self._name, self._left = name, _FREE

    def count(self, cost: int, filled: int) -> None:
        # Nothing is saved up, so a long run of blanks is refused wherever it starts.
        self._left = min(self._left + filled * _EARNED_BY_A_FILLED_CELL, _FREE) - cost
        if self._left < 0:
            raise FileFault(
                f"{self._name} is almost nothing but empty lines or cells, which is over the "
                "limit. Delete the empty rows and columns, or copy the table to a new file."
            )


def text_lines(location: Location, encoding: str, newline: str | None = None) -> Iterator[str]:
    blanks = Blanks(location.name)
    for line in location.lines(encoding, newline):
        if line.lstrip(' \t\r\n,;|"'):
            blanks.count(0, 1)
        else:
            blanks.count(LINE + len(line), 0)
        yield line

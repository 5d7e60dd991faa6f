"""The limit on empty lines and cells. They cost a file next to nothing, but take time to read."""

import re
from collections.abc import Iterable, Iterator

from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.limits import FileFault
from implicit_summ.sources.files.location import Location

# What each costs, by the time or the memory that it takes.
GAP, CELL, LINE, STORED_CELL = 1, 4, 7, 40
_FREE = 8_000_000
# Jira's widest exports fill one cell in a hundred.
_EARNED_BY_A_FILLED_CELL = 1000
# Excel saves a sheet that is formatted to its bottom as a million lines of commas.
_USUAL_WIDTH = 64
_MOST_SKIPPED_IN_A_ROW = 10_000
_WORD_CHARACTER = re.compile(r"\w")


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
        if _WORD_CHARACTER.search(line):
            blanks.count(0, 1)
        else:
            blanks.count(LINE + max(len(line) - _USUAL_WIDTH, 0), 0)
        yield line


def unless_hopeless(items: Iterable[Message | Unreadable]) -> Iterator[Message | Unreadable]:
    """Records with nothing in them, such as `{}`, would each be skipped with a warning."""
    run = 0
    for item in items:
        run = run + 1 if isinstance(item, Unreadable) else 0
        if run > _MOST_SKIPPED_IN_A_ROW and isinstance(item, Unreadable):
            raise FileFault(
                f"{item.place}: {item.reason}, and the {run - 1:,} rows before it could not be "
                "read either, which is the limit. Check the file's format, or export it again."
            )
        yield item

"""Whether a column called "resolution" holds a label, such as "Fixed", or a written answer."""

from collections import Counter
from collections.abc import Iterable

from implicit_summ.sources.tables.columns import plain

# The stock values of Jira, Bugzilla, ServiceNow and YouTrack.
_STOCK_LABELS = """
    fixed done duplicate invalid incomplete unresolved resolved solved closed declined wontfix
    wontdo cannotreproduce cantreproduce worksforme notabug notourbug notaproblem moved later
    remind obsolete rejected cancelled canceled completed implemented workaround knownerror hold
    open needsmoreinfo asdesigned bydesign worksasdesigned hardwarefailure softwarefailure
    pending none na solvedpermanently solvedworkaround notsolvednotreproducible
    noresolutionprovided
"""
_STOCK = frozenset(_STOCK_LABELS.split())
_MOST_WORDS = 5
# A label has spaces between its words or few letters, whatever its script.
_LONGEST_WORD = 20
_SENTENCE_ENDS = tuple(".!?。！？")


class Resolutions:
    """Takes the column's first cells, which settle the short ones that could be either."""

    def __init__(self, cells: Iterable[str]) -> None:
        counts = Counter(filter(None, cells))
        labels = sum(
            count
            for cell, count in counts.items()
            if _could_be_label(cell) and (count > 1 or _is_plain_label(cell))
        )
        # People write few answers twice, and choose the same few labels again and again.
        self._mostly_labels = labels > counts.total() / 2

    def is_label(self, cell: str) -> bool:
        return _could_be_label(cell) and (self._mostly_labels or _is_plain_label(cell))


def _could_be_label(cell: str) -> bool:
    words = cell.split(maxsplit=_MOST_WORDS)
    short = len(words) <= _MOST_WORDS and all(len(word) <= _LONGEST_WORD for word in words)
    return short and not cell.endswith(_SENTENCE_ENDS)


def _is_plain_label(cell: str) -> bool:
    return plain(cell) in _STOCK or (cell.isascii() and " " not in cell)

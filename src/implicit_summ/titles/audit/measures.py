"""What is measured of a title in itself, whatever its body says."""

from typing import NamedTuple

import pandas as pd

from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import word_count
from implicit_summ.titles.audit.sharing import Sharing
from implicit_summ.titles.audit.terms import Body, title_words
from implicit_summ.titles.audit.word_counts import WordCounts

# German writes two words as one.
_COMPOUND_LETTERS = 8
_BRIEF = 3
# Other stock words, such as "Meeting" and "Thank you", at least name a kind of message.
_ASKING_WORDS = """
advice asap assistance broken bug error errors help issue issues null please pls problem problems
question questions subject test testing title trouble untitled urgent wrong
"""
_ASKING = frozenset(_ASKING_WORDS.split())


class _Measures(NamedTuple):
    thin: bool = False
    told: float = 0
    commonest: float = 0
    generic: bool = False
    plea: bool = False
    length: float = 0
    uses: int = 1
    alike: int = 1


def measures(rows: pd.DataFrame, counts: WordCounts, sharing: Sharing, fewest: int) -> pd.DataFrame:
    """For rows of `titles_table`. A body is thin if its prose has under the `fewest` words."""

    def measure(title: str, body: Body, owner: object, copied: bool) -> _Measures:
        if not title:
            return _Measures()
        telling, words = counts.telling(title), title_words(title)
        length = max(word_count(words), sum(map(len, words)) / _COMPOUND_LETTERS)
        uses, alike = (1, 1) if copied else sharing.of(title, owner)
        return _Measures(
            thin=body.is_thin(fewest),
            told=sum(telling.values()),
            commonest=counts.commonest(title) if length < _BRIEF else 1,
            generic=not telling,
            plea=not telling and _pleads(words),
            length=length,
            uses=uses,
            alike=alike,
        )

    found = map(measure, *(rows[name].tolist() for name in ("title", "body", "owner", "copied")))
    return pd.DataFrame(found, rows.index, _Measures._fields).astype(_Measures.__annotations__)


def _pleads(words: list[str]) -> bool:
    """Of a generic title. Its words are English stock words, or else those of some plea."""
    return not words or bool(telling_words(words)) or not _ASKING.isdisjoint(words)

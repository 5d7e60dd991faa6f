"""Which words are names, by the vocabulary that a pretrained generator carries anyway."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

from implicit_summ.core.errors import reporting_damage
from implicit_summ.store.files import read_json

# How byte-level BPE and SentencePiece mark the start of a word.
_WORD_STARTS = ("Ġ", "▁")
# A smaller vocabulary lacks too many ordinary words for a gap in it to mean anything.
_FEWEST_WORDS = 5000
# With a capital, a word that is never a name comes at least this many times as late.
_CAPITAL_RARER = 4
_PLURAL = (("s", ""), ("es", ""), ("ies", "y"))
_DERIVED = re.compile(
    r".{3}(?:[ts]ion|ment|ing|ity|ness|[ai]ble|ship|ize|ful|less|ive|ical|ated)s?$"
)
_PREFIXES = ("re", "un", "de", "pre", "non", "sub", "mis", "dis", "inter", "tele", "e")


def stems(word: str) -> set[str]:
    """The word, and what it could be the plural of."""
    cut = (word.removesuffix(end) + new for end, new in _PLURAL if word.endswith(end))
    return {word, *(stem for stem in cut if len(stem) > 1)}


class Lexicon:
    """Whole words with their case, the commonest first: "meeting" comes before "Meeting"."""

    def __init__(self, words: Iterable[str]) -> None:
        self._ranks = {word: rank for rank, word in enumerate(words)}

    def is_name(self, word: str, in_capitals: bool = False) -> bool:
        """Whether this lower-case word is usually written with a capital, or is unknown."""
        if in_capitals and len(word) <= 3:
            return self._rank(word) > len(self._ranks) / 10
        if any(map(self._is_ordinary, stems(word))):
            return False
        if word.capitalize() in self._ranks:
            return True
        if _DERIVED.search(word):
            return False
        roots = {word[len(prefix) :] for prefix in _PREFIXES if word.startswith(prefix)}
        roots |= {word.removesuffix(end) for end in ("d", "ed", "ly", "al")}
        if any(self._is_long_word(root) for root in roots):
            return False
        halves = ((word[:n], word[n:]) for n in range(4, len(word) - 3))
        return not any(all(map(self._is_long_word, both)) for both in halves)

    def is_surely_no_name(self, word: str, capital: bool) -> bool:
        """Written with a `capital`, Bill and Rose may be names, though they are words too."""
        return any(
            self._is_ordinary(stem)
            and not (capital and self._rank(stem.capitalize()) < _CAPITAL_RARER * self._rank(stem))
            for stem in ({word} if word.capitalize() in self._ranks else stems(word))
        )

    def is_only_name(self, word: str) -> bool:
        """Whether it is known with a capital and never without, so a name even in lower case."""
        return word.capitalize() in self._ranks and self._ranks.keys().isdisjoint(stems(word))

    def _is_long_word(self, word: str) -> bool:
        return len(word) > 3 and any(map(self._is_ordinary, stems(word)))

    def _is_ordinary(self, word: str) -> bool:
        # News capitalises "Committee" somewhat more often than not, and "John" far more often.
        return word in self._ranks and self._rank(word) < 6 * self._rank(word.capitalize())

    def _rank(self, word: str) -> float:
        return self._ranks.get(word, math.inf)


def whole_words(pieces: Iterable[str]) -> list[str]:
    """Those of a tokenizer's pieces that start a word."""
    return [piece[1:] for piece in pieces if piece.startswith(_WORD_STARTS)]


def lexicon_of(model: Path) -> Lexicon | None:
    """None for a model whose vocabulary is small or has no case, as one trained from scratch."""
    file = model / "tokenizer.json"
    with reporting_damage(file):
        vocabulary = read_json(file)["model"]["vocab"] if file.is_file() else []
    if isinstance(vocabulary, dict):
        pieces = sorted(vocabulary, key=vocabulary.__getitem__)
    else:
        pieces = [piece for piece, _ in vocabulary]
    words = whole_words(pieces)
    enough = sum(map(str.islower, words)) >= _FEWEST_WORDS and any(map(str.istitle, words))
    return Lexicon(words) if enough else None

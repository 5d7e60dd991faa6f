"""Words of any script, for counting and matching."""

import re

import regex

from implicit_summ.text.cleaning import composed

# These scripts put no spaces between words, so each character counts as one.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"[{UNSPACED}]\p{{M}}*|[[\p{{L}}\p{{N}}]--[{UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]*",
    regex.V1,
)
# The same on ASCII, and several times as fast.
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_UNSPACED = regex.compile(f"[{UNSPACED}]")


def words(text: str) -> list[str]:
    """Lower-case runs of letters and digits. On ASCII these are rouge-score's tokens."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(composed(text).lower())


def word_starts(text: str) -> list[int]:
    return [found.start() for found in _WORD.finditer(text)]


def has_words(text: str) -> bool:
    return _WORD.search(text) is not None


def word_count(found: list[str]) -> float:
    """Of what `words` gave, where two characters of a script with no spaces make about one."""
    return sum(0.5 if not word.isascii() and _UNSPACED.match(word) else 1 for word in found)

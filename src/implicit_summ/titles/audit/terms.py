"""The words by which an audit compares titles and bodies."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import regex

from implicit_summ.text.cleaning import composed
from implicit_summ.text.prose import prose_text
from implicit_summ.text.words import UNSPACED, word_count, words

_BODY_CHARACTERS, _TITLE_CHARACTERS = 20_000, 1000
_PROSE_WORDS, _CODE_WORDS, _TITLE_WORDS = 1000, 300, 50
_FEWEST_BESIDE_CODE = 40
_UNSPACED_PAIR = regex.compile(f"[{UNSPACED}]{{2}}")
_ASCII_WORDS = bytes(ord(chr(n).lower()) if chr(n).isalnum() else 32 for n in range(256))
_NOT_COMMON_CHINESE = regex.compile(
    rf"[[^\x00-\x7f\u4e00-\u9fa5]&&[\p{{L}}\p{{N}}\p{{M}}{UNSPACED}]]", regex.V1
)
_COMMON_CHINESE_WORD = re.compile("[\u4e00-\u9fa5]|[a-z0-9]+")
_CHARACTERS = sys.maxunicode + 1
_ACCENTED = regex.compile("[\u00c0-\u024f\u1e00-\u1eff]")


def plain_words(text: str) -> list[str]:
    """As `words`, without the accents of Latin letters, which writers and archives often drop."""
    # Both short ways give the same result, several times as fast.
    if not text.isascii():
        if not _NOT_COMMON_CHINESE.search(text):
            return _COMMON_CHINESE_WORD.findall(text.lower())
        text = _ACCENTED.sub(
            lambda found: unicodedata.normalize("NFD", found[0])[0], composed(text)
        )
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return words(text)


def title_words(title: str) -> list[str]:
    return plain_words(title[:_TITLE_CHARACTERS])[:_TITLE_WORDS]


def title_terms(title: str) -> list[str]:
    return title_words(title) + pairs_of(title[:_TITLE_CHARACTERS])[:_TITLE_WORDS]


def is_pair(term: str) -> bool:
    return not term.isascii() and _UNSPACED_PAIR.fullmatch(term) is not None


def pairs_of(text: str) -> list[str]:
    """In a script with no spaces, two neighbouring characters are often a word."""
    return [] if text.isascii() else _UNSPACED_PAIR.findall(text, overlapped=True)


def shared_pairs(texts: Sequence[str]) -> dict[str, int]:
    """How many of the texts hold each of their `pairs_of`, for those that several hold."""
    joined = "".join(f"{text}\n" for text in texts).encode("utf-32-le", errors="replace")
    codes = np.frombuffer(joined, "<u4").astype(np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) + 1 for text in texts])
    held = np.sort((codes[:-1] * _CHARACTERS + codes[1:]) * len(texts) + rows[1:])
    pairs, counts = np.unique(held[np.diff(held, prepend=-1) > 0] // len(texts), return_counts=True)
    sides = (map(chr, side.tolist()) for side in np.divmod(pairs[counts > 1], _CHARACTERS))
    found = zip(map(str.__add__, *sides), counts[counts > 1].tolist(), strict=True)
    return {pair: count for pair, count in found if is_pair(pair)}


class Body:
    """A message's text, which is split into words once, and only if it is asked about."""

    def __init__(self, text: str) -> None:
        self.text = text

    @property
    def terms(self) -> list[str]:
        """The prose and the errors' lines, and then each word that only the code holds."""
        return self._read[0]

    @property
    def unspaced(self) -> str:
        """The start of its prose, if that has pairs of characters."""
        return self._read[3]

    def is_thin(self, fewest: int) -> bool:
        """Whether its prose has under so many words, or under a few more beside code."""
        _, prose, code, _ = self._read
        # Beside code, a few words often say no more than "run this".
        return prose < max(fewest, min(_FEWEST_BESIDE_CODE, 2 * code))

    def prose_first(self) -> str:
        """In the order of `terms`, for an estimator that reads text."""
        text = self.text[:_BODY_CHARACTERS]
        prose = prose_text(text)
        return "\n".join([prose, *_only_in(plain_words(text), plain_words(prose))])

    @cached_property
    def _read(self) -> tuple[list[str], float, int, str]:
        """The terms, the lengths of the prose and of the code, and `unspaced`."""
        text = self.text[:_BODY_CHARACTERS]
        prose = prose_text(text)
        in_prose = plain_words(prose)
        terms, code = in_prose[:_PROSE_WORDS], 0
        if prose != text:
            in_text = plain_words(text)
            terms += _only_in(in_text, in_prose)
            code = len(in_text) - len(in_prose)
        if "://" in prose and len(in_prose) < 2 * _FEWEST_BESIDE_CODE:
            in_prose = plain_words(" ".join(part for part in prose.split() if "://" not in part))
        length, paired = float(len(in_prose)), ""
        if not prose.isascii() and _UNSPACED_PAIR.search(prose):
            length, paired = word_count(in_prose[: 2 * _FEWEST_BESIDE_CODE]), prose[:_PROSE_WORDS]
        # One copy of each word, since an audit holds all bodies at once.
        return list(map(sys.intern, terms)), length, code, paired


def _only_in(text: list[str], prose: list[str]) -> list[str]:
    seen = set(prose)
    return [word for word in dict.fromkeys(text) if word not in seen][:_CODE_WORDS]

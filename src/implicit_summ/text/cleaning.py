"""Removal of what carries no meaning for a model."""

import re
import unicodedata

import regex

from implicit_summ.core.terminal import DIRECTION_CODES

# Control codes, soft hyphens, zero-width spaces, byte order marks and halves of surrogate pairs.
_INVISIBLE = re.compile(
    f"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff{DIRECTION_CODES}]"
)
_OTHER_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85]")
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")
_PILE_OF_MARKS = regex.compile(r"(\p{M}{100})")


def composed(text: str) -> str:
    """NFC. Python sorts combining marks in quadratic time, so a pile of them goes in pieces."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PILE_OF_MARKS.split(text))


def encodable(text: str) -> str:
    """With "?" for half of a surrogate pair, such as a cut emoji, which no file can hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def visible(text: str) -> str:
    """With no code that a terminal would obey, but for tabs and plain line ends."""
    return _OTHER_LINE_END.sub("\n", _INVISIBLE.sub("", text))


def clean(text: str) -> str:
    """Composed characters, nothing invisible, single spaces, and no empty lines."""
    text = composed(visible(text))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(line for line in lines if line)


def clean_paragraphs(text: str) -> str:
    """As `clean`, but with one empty line between paragraphs, which tells where sentences end."""
    return "\n\n".join(filter(None, map(clean, _PARAGRAPH_BREAK.split(text))))


def one_line(text: str) -> str:
    return clean(text).replace("\n", " ")

"""What a table's cells mean to both its readers and its writers."""

import re

from implicit_summ.core.terminal import codes_shown

# A spreadsheet takes a cell that starts so for a formula. East Asian ones take the wide forms too.
_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"
FORMULA_STARTS = (*_SIGNS, "\t", "\r")
# The guard inside a cell. An apostrophe would show, and could not be told from one in ['-v'].
_JOINER = "\u2060"
# Where a spreadsheet that splits at another character than ours would start a formula.
_SPLIT = re.compile(f'(^|[;,\t\r\n])([ "]*+)({_JOINER}*+)(?=[{re.escape(_SIGNS)}])')
_SIGNED_NUMBER = re.compile(r"[+-][.,]?[0-9][0-9.,]*(?:[eE][+-]?[0-9]+)?%?")


class Numeral(str):
    """A JSON number as it was written. It reads as text, and is written back as a number."""

    __slots__ = ()


def guarded(text: str, delimiter: str = ",") -> str:
    """The text for a CSV cell, of which a spreadsheet runs no part, wherever it splits the line."""

    def joined(place: re.Match[str]) -> str:
        before, gap, joiners = place.groups()
        if before == ",":
            # With a space it may be JSON's comma, and Excel runs no cell that starts with one.
            runs = delimiter != "," and " " not in gap
        else:
            runs = bool(before) or gap.startswith(" ")
        return place[0] + _JOINER if runs or joiners else place[0]

    text = _SPLIT.sub(joined, text)
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    """The text that `guarded` was given."""
    text = text[1:] if text.startswith("'") and _needs_guard(text) else text
    if _JOINER in text:
        text = _SPLIT.sub(lambda place: place[0].removesuffix(_JOINER), text)
    return text


def _needs_guard(text: str) -> bool:
    # Text that looks guarded already gets a guard too, or reading would take off its own mark.
    bare = text.lstrip("'")
    return bare.startswith(FORMULA_STARTS) and not _SIGNED_NUMBER.fullmatch(bare)


def on_one_line(json_text: str) -> str:
    """JSON allows unescaped what a terminal obeys, or many programs take for a line's end."""
    if json_text.isascii() and "\x7f" not in json_text:
        return json_text
    return codes_shown(json_text).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


class NumberedName(str):
    """The key "Comment.1" of a repeated column, which a table's header calls "Comment" again."""

    written: str

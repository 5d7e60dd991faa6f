"""What a table's cells mean to both its readers and its writers."""

import re

# A spreadsheet takes a cell that starts so for a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SIGNED_NUMBER = re.compile(r"[+-][.,]?[0-9][0-9.,]*(?:[eE][+-]?[0-9]+)?%?")


class Numeral(str):
    """A JSON number as it was written. It reads as text, and is written back as a number."""

    __slots__ = ()


def guarded(text: str) -> str:
    """The text for a CSV cell: after an apostrophe, if a spreadsheet would run it."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    """The text that `guarded` was given."""
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    # Text that looks guarded already gets a guard too, or reading would take off its own mark.
    bare = text.lstrip("'")
    return bare.startswith(FORMULA_STARTS) and not _SIGNED_NUMBER.fullmatch(bare)


def on_one_line(json_text: str) -> str:
    """JSON allows these three unescaped, but many programs take them for the end of a line."""
    for character in "" if json_text.isascii() else "\x85\u2028\u2029":
        json_text = json_text.replace(character, f"\\u{ord(character):04x}")
    return json_text

"""What a mail client writes above a quoted mail, and the clues that tell it from prose."""

import re
from typing import NamedTuple

# Mailing-list archives scramble the local part and write "at" for the sign.
ADDRESS = re.compile(
    r"@(?<=\w@)\w|<[^<>\s]{1,64} (?:at|en|@\S{0,2}) [^<>]{3,64}>|mailto:"
    r"| (?:at|en) [a-z][\w-]{1,40}(?:\.[a-z]{2,10}){1,3}(?:$|[)>:])"
)
CLOCK = re.compile(r":(?<=\d:)\d\d")
# A client writes no longer line than this, but for the list of recipients.
LONGEST_LINE = 300

_RULE = re.compile(r"[-_=*~#+|—–─ \t]+")


class Heading(NamedTuple):
    """The lines `start` to `end - 1`, which introduce a quoted mail."""

    start: int
    end: int
    # "fields" (From, To, Subject), "banner" (a line such as "Original Message") or "attribution".
    kind: str
    author: str = ""
    title: str = ""
    forwarded: bool = False


def is_rule(text: str) -> bool:
    """Whether a stripped line only draws a separator."""
    return _RULE.fullmatch(text) is not None


def text_above(texts: list[str], line: int, floor: int, reach: int = 4) -> int | None:
    """The nearest line with text above `line`, within `reach` lines and not above `floor`."""
    return next(filter(texts.__getitem__, range(line - 1, max(floor, line - reach) - 1, -1)), None)


def text_below(texts: list[str], line: int, reach: int = 12) -> int | None:
    """The first line with text from `line` on, within `reach` lines."""
    return next(filter(texts.__getitem__, range(line, min(len(texts), line + reach))), None)

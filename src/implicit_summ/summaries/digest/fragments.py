"""What looks like a sentence, but would not be understood, or would mislead, by itself."""

import re

from implicit_summ.summaries.digest.spans import ENDED
from implicit_summ.text.sentences import Span

_FIELD = re.compile(
    r"(?:[A-Z]\w* ){0,3}[A-Z]\w*: +[A-Z\d][^.!?]*$|(?:When|Where): "
    r"|[<=*]|\(.*\)$|(?:and|or) |\d\.\w"
)
_CUT_OFF = re.compile(
    r"(?:[:,]|\b(?:a|an|the|and|but|or|by|as|of|with|like|is|are|from|maybe|e\.g\.|i\.e\.|example)"
    r"| \.\.\.)$"
)
# A next line with no empty one between, or a next paragraph that goes on in lower case or as code.
_GOES_ON = re.compile(r"[ \t]*\n[ \t]*\S|\s+[a-z`>]")
# The words before it, up to a line break, had no end.
_BEGUN_EARLIER = re.compile(r"[^\s.!?:,-]\s*\n\s*$")
_HEADING = re.compile(
    r"^[ \t]{0,8}(?:(?P<aside>(?:steps|how) to \w+(?: the \w+)?|steps|to reproduce"
    r"|(?:repro\w*|test\w*) (?:steps?|sequence)|expected(?: \w+)?|(?:test\w* )?environment)"
    r"|(?:actual|observed|current)(?: \w+)?|results?|notes?|workaround|description"
    r"|problem(?: \w+)?|(?:additional|extra) \w+)[ \t]{0,3}(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)
_LOOK_BACK = 12


def is_fragment(text: str, start: int, end: int) -> bool:
    """A form's field, a heading, a lead into a list, or half of a sentence around some code."""
    sentence = " ".join(text[start:end].split())
    if _FIELD.match(sentence) or _CUT_OFF.search(sentence[-_LOOK_BACK:]) or is_tail(text, start):
        return True
    if ENDED.search(sentence[-4:]):
        return False
    capitals = sum(word[0].isupper() for word in sentence.split())
    return bool(_GOES_ON.match(text, end)) or capitals > max(sentence.count(" ") / 2, 2)


def is_tail(text: str, start: int) -> bool:
    """Whether this is the rest of a sentence that code or a quote has interrupted."""
    before = text[max(start - _LOOK_BACK, 0) : start]
    return text[start].islower() and _BEGUN_EARLIER.search(before) is not None


def asides(text: str) -> list[Span]:
    """A report's steps, set-up and expected result, which read as facts when taken out of it."""
    headings = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    return [(a.start(), end) for a, end in zip(headings, ends, strict=False) if a["aside"]]

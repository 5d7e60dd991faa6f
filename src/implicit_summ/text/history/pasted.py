"""What looks like history in a ticket or a post, but was put there for the reader to see."""

import re

from implicit_summ.text.history.headings import (
    ADDRESS,
    CLOCK,
    Heading,
    is_rule,
    text_above,
    text_below,
)
from implicit_summ.text.pleasantries import is_closing, is_pleasantry

_ABOUT_A_HEADER = re.compile(
    r"\b(?:headers?|bounce[ds]?|ndr|phishing|spam|kopfzeilen?|en-têtes?|cabeceras?|encabezados?)\b",
    re.IGNORECASE,
)
_RAW_FIELDS = ("received:", "return-path:", "message-id:", "content-type:")
_CITES = re.compile(r"\b(?:said|wrote|asked|dijo|dit|sagte|schrieb)\W*$|^@\S+$", re.IGNORECASE)
# More lines than this, with no word of introduction, are an earlier message.
_LONGEST_SHOWN = 3
_FARTHEST = 50


def is_pasted_header(texts: list[str], depths: list[int], heading: Heading) -> bool:
    """Whether a header block opens the text or is spoken of, where a client's just follows it."""
    first = texts[heading.start]
    if heading.kind != "fields" or heading.forwarded or depths[heading.start]:
        return False
    above = text_above(texts, heading.start, 0, reach=_FARTHEST)
    if above is None:
        below = text_below(texts, heading.end)
        return below is None or not depths[below]
    if first[0] in "-_=*" and (is_rule(first) or first[1:2] == first[0]):
        return False
    introduction = texts[above][-200:]
    return (
        introduction.endswith((":", "："))
        or bool(_ABOUT_A_HEADER.search(introduction))
        or any(text.lower().startswith(_RAW_FIELDS) for text in texts[heading.start : heading.end])
    )


def is_shown_text(texts: list[str], depths: list[int], start: int, end: int) -> bool:
    """Whether `>` lines show a message or go on with a sentence, and quote no other post."""
    above, shown = text_above(texts, start, 0), [text for text in texts[start:end] if text]
    if above is None or not shown or max(depths[start:end]) > 1:
        return False
    introduction = texts[above][-200:]
    if ADDRESS.search(introduction) or CLOCK.search(introduction) or _CITES.search(introduction):
        return False
    if introduction.endswith((":", "：")):
        return not is_pleasantry(introduction) and not any(map(is_closing, shown))
    if len(shown) > _LONGEST_SHOWN:
        return False
    goes_on = above == start - 1 and introduction[-1].isalpha() and not shown[0][0].isupper()
    # People quote a post in order to answer it, so a quote with nothing below is something else.
    unanswered = text_below(texts, end) is None
    return (goes_on or unanswered) and not is_pleasantry(introduction)

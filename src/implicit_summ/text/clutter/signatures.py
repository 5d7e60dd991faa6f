"""Cutting of what ends a message but is not part of it: signature blocks and footers."""

import re

from implicit_summ.text.clutter.cards import (
    LONGEST_BLOCK,
    WEB,
    card_start,
    fits_card,
    is_contact,
    is_name,
    names,
)
from implicit_summ.text.clutter.footers import footer_start
from implicit_summ.text.history.headings import is_rule
from implicit_summ.text.pleasantries import is_closing

_AFTER_NAME = re.compile(r" - |  |[,|<(/]")
_AFTERWORD = re.compile(r"(?:P\.? ?S|p\.s)\b|ps[:. ]")
_ATTACHMENT = re.compile(r"<<.*>>|- .{1,100}\.[A-Za-z]{3,4}|\(See attached file: .*")
# A signature, a disclaimer in two languages and a list's footer may be stacked, but not many more.
_MOST_LAYERS = 8


def without_signature(
    raw: list[str], follows_text: bool, mail: bool, author_name: str
) -> list[str]:
    """The lines without their signature and footers. A postscript below a signature stays.

    `follows_text` says that the writer has already said something above these lines. Otherwise a
    contact block that stands alone is the message.
    """
    texts = [_unbolded(line.strip()) if "*" in line else line.strip() for line in raw]
    # Nothing is cut from fenced code, or from above it.
    if "```" in texts:
        end = len(texts) - texts[::-1].index("```")
        return raw[:end] + without_signature(raw[end:], True, mail, author_name)
    end = len(texts)
    afterwords: list[str] = []
    for _ in range(_MOST_LAYERS):
        end = _last_text(texts, end)
        if not end:
            break
        start = footer_start(texts, end)
        if start == end and (start := _afterword(texts, end)) < end:
            gap = start and not texts[start - 1]
            afterwords[:0] = raw[start - bool(gap) : end]
        if start == end:
            start = _below_dashes(raw, texts, end, follows_text, mail, author_name)
        if start == end:
            end = card_start(texts, end, follows_text, author_name)
            break
        end = start
    end = _last_text(texts, end)
    # Below a quote, names of attachments with no word before them are the client's.
    if (
        not end
        and follows_text
        and all(map(_ATTACHMENT.fullmatch, filter(None, map(str.strip, afterwords))))
    ):
        return []
    return raw[:end] + afterwords


def _unbolded(text: str) -> str:
    """Gmail writes a bold line as *Bob Ray*."""
    return (text.strip("* ") or text) if text[0] == text[-1] == "*" else text


def _last_text(texts: list[str], end: int) -> int:
    while end and (not texts[end - 1] or (len(texts[end - 1]) > 1 and is_rule(texts[end - 1]))):
        end -= 1
    return end


def _afterword(texts: list[str], end: int) -> int:
    """Where a closing postscript or list of attachments begins; `end` if there is none."""
    start = end
    while start and _ATTACHMENT.fullmatch(texts[start - 1]):
        start -= 1
    if start < end:
        return start
    for line in range(end - 1, max(0, end - LONGEST_BLOCK), -1):
        if not texts[line]:
            break
        if texts[line][0] in "Pp" and _AFTERWORD.match(texts[line]):
            return line
    return end


def _below_dashes(
    raw: list[str], texts: list[str], end: int, follows_text: bool, mail: bool, author_name: str
) -> int:
    above = range(end - 1, max(0, end - 2 * LONGEST_BLOCK) - 1, -1)
    mark = next((line for line in above if texts[line] == "--"), None)
    if mark is None:
        return end
    # In mail, two dashes and a space are the standard mark. Otherwise they may part sections.
    if mail and raw[mark].startswith(("-- ", "--\xa0")):
        return mark
    if not any(texts[:mark]):
        return mark if follows_text else end
    block = [text for text in texts[mark + 1 : end] if text]
    if not block or _signs_off(texts, mark) or any(names(text, author_name) for text in block[:2]):
        return mark
    return mark if _is_signature(block, mail) else end


def _signs_off(texts: list[str], mark: int) -> bool:
    """Whether a closing stands above the line, with or without a name."""
    last = [text for text in texts[max(0, mark - 6) : mark] if text][-2:]
    return bool(last) and (is_closing(last[-1]) or (is_name(last[-1]) and is_closing(last[0])))


def _is_signature(block: list[str], mail: bool) -> bool:
    sentences = any(
        len(text.split()) > 3 and text[-1] in ".?!" and not fits_card(text) for text in block
    )
    contact = any(map(is_contact, block))
    reachable = contact or any(map(WEB.search, block))
    opening = _AFTER_NAME.split(block[0].strip("-:| "))[0].strip()
    if opening and (is_name(opening) or is_closing(opening)):
        full_name = " " in opening
        return (reachable and full_name) if sentences else (reachable or full_name or not block[1:])
    motto = block[0][0] in '"“«' or (mail and len(block) == 1 and block[0][-1] not in ".?!")
    return motto or (not sentences and (reachable if mail else contact))

"""Cutting of what ends a message but is not part of it: signature blocks and footers."""

import re

from implicit_summ.text.clutter.footers import footer_start
from implicit_summ.text.history.headings import ADDRESS, is_rule, text_above
from implicit_summ.text.pleasantries import is_pleasantry

_PHONE = re.compile(
    r"(?<![\d$.,/-])(?:\(?\d{3}\)?[ ./-]{1,2}\d{3}[ .-]\d{4}|\+ ?\d[\d ()./-]{7,20}\d)(?!\d)"
    r"|\b(?:tel|phone|telephone|telefon|tél|fax|mobile?|cell)\b[.: ]{1,9}[\d(+][\d ()./-]{5}"
    r"|^(?:x|ext\.? ?)\d-?\d{3,4}$",
    re.IGNORECASE,
)
_POSTAL = re.compile(
    r"\b[A-Z][A-Za-z]{1,15},? {1,3}\d{5}(?:-\d{4})?$|^(?:[A-Z]{1,2}-)?\d{4,5} [A-Z][\w-]+$"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$|^P\.? ?O\.? Box"
)
_LISTED = re.compile(
    r"(?!\w+ (?:Phone|Fax|Number|Line))[A-Z][a-z]+ [A-Z][a-z]+\W+(?:\d{3}\W+\d{3}|\S+@)"
)
_WEB = re.compile(r"https?://|www\.")
_ROLE = re.compile(
    r"\b(?:Manager|Director|President|Counsel|Assistant|Analyst|Engineer|Specialist"
    r"|Officer|Professor"
    r"|Consultant|Coordinator|Associate|Attorney|Partner|Head|Chief|Senior|Support|Department|Dept"
    r"|University|Institute|Services|Group|Company|Corp|Corporation|Inc|LLC|LLP|Ltd|GmbH|CEO|CTO|VP"
    r"|Geschäftsführer|Leiter|Directeur|Responsable|Street|Suite|Avenue|Road)\b"
)
_NAME = re.compile(r"(?:[^\W\d_][^\W\d_]*+[.'’-]?[^\W\d_]*+\.?,?(?: ++|$)){1,5}")
_CLOSING = re.compile(
    r"(?:(?:many|best|kind|warm|warmest|with|yours|very) ){0,2}(?:thanks?|regards|best|cheers"
    r"|sincerely|wishes|truly|love|respectfully|cordially|cordialement|saludos|pozdrawiam|danke"
    r"|(?:\w+ ){0,2}(?:grüßen?|gruß|groet|saluti))\b",
    re.IGNORECASE,
)
# Small words that titles, addresses and the labels of numbers hold.
_SMALL_WORD = re.compile(
    r"of|and|for|the|at|de|van|von|der|und|für|du|la|et|tel|phone|fax|cell|mobile|office|direct"
    r"|voice|pager|e-?mail|ext|ph|fx|work|home|web|telephone|facsimile|floor|[a-z]"
)
_WORD = re.compile(r"(?<!\S)\(?([^\W\d_][\w-]*+)[).:,]*+(?!\S)")
_ANNOUNCED = re.compile(r":$|\b(?:address|contact (?:info\w*|details)|as follows)\b[^.?!]*[.?]?$")
_AFTERWORD = re.compile(r"(?:P\.? ?S|p\.s)\b|ps[:. ]")
_ATTACHMENT = re.compile(r"<<.*>>|- .{1,100}\.[A-Za-z]{3,4}|\(See attached file: .*")
_LONGEST_BLOCK = 14
# A signature, a disclaimer in two languages and a list's footer may be stacked, but not many more.
_MOST_LAYERS = 8


def without_signature(raw: list[str], follows_text: bool, mail: bool) -> list[str]:
    """The lines without their signature and footers. A postscript below a signature stays.

    `follows_text` says that the writer has already said something above these lines. Otherwise a
    contact block that stands alone is the message.
    """
    texts = [line.strip() for line in raw]
    # Nothing is cut from fenced code, or from above it.
    if "```" in texts:
        end = len(texts) - texts[::-1].index("```")
        return raw[:end] + without_signature(raw[end:], True, mail)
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
            start = _below_dashes(raw, texts, end, follows_text, mail)
        if start == end:
            end = _contact_block(texts, end, follows_text)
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
    for line in range(end - 1, max(0, end - _LONGEST_BLOCK), -1):
        if not texts[line]:
            break
        if texts[line][0] in "Pp" and _AFTERWORD.match(texts[line]):
            return line
    return end


def _below_dashes(
    raw: list[str], texts: list[str], end: int, follows_text: bool, mail: bool
) -> int:
    above = range(end - 1, max(0, end - 2 * _LONGEST_BLOCK) - 1, -1)
    mark = next((line for line in above if texts[line] == "--"), None)
    if mark is None:
        return end
    # Two dashes and a space are the standard mark. Without the space they may part sections.
    if mail and raw[mark].startswith(("-- ", "--\xa0")):
        return mark
    last = text_above(texts, mark, 0)
    block = [text for text in texts[mark + 1 : end] if text]
    if last is None and not any(texts[:mark]):
        return mark if follows_text else end
    if not block or (last is not None and _signs_off(texts, last)):
        return mark
    named = _is_name(re.split(r" - |[,|<(]", block[0])[0].strip() or "-")
    sentences = any(
        len(text.split()) > 3 and text[-1] in ".?!" and not _fits_block(text) for text in block
    )
    reachable = any(_is_contact(text) or _WEB.search(text) for text in block)
    if named or _CLOSING.match(block[0]):
        full_name = len(block[0].split()) > 1
        signed = (
            (reachable and full_name) if sentences else (reachable or full_name or not block[1:])
        )
        return mark if signed else end
    # A motto, or a card that opens with a rule or an address.
    motto = block[0][0] in '"“«' or (mail and len(block) == 1 and block[0][-1] not in ".?!")
    return mark if motto or (reachable and not sentences and mail) else end


def _signs_off(texts: list[str], line: int) -> bool:
    """Whether the line is a closing, or the name below one."""
    above = text_above(texts, line, 0)
    named = above is not None and _is_name(texts[line])
    return any(
        len(text) < 40 and _CLOSING.match(text) and is_pleasantry(text)
        for text in (texts[line], texts[above] if named and above is not None else "")
    )


def _contact_block(texts: list[str], end: int, follows_text: bool) -> int:
    """Where the closing block of name, title, address and numbers begins; `end` if none does."""
    block: list[int] = []
    above = end - 1
    while above >= 0 and (not texts[above] or _fits_block(texts[above])):
        if texts[above] and not is_rule(texts[above]):
            block.append(above)
        if len(block) > _LONGEST_BLOCK:
            return end
        above -= 1
    block.reverse()
    if len(block) < 2 or (above < 0 and not follows_text):
        return end
    closed = above >= 0 and bool(_CLOSING.match(texts[above]))
    if above >= 0 and not closed and _ANNOUNCED.search(texts[above][-200:]):
        return end
    contacts = [line for line in block if _is_contact(texts[line])]
    # Several people, each with a number or an address, are a list that the writer gave.
    if sum(bool(_LISTED.match(texts[line])) for line in contacts) > 1:
        return end
    roles = [line for line in block if _ROLE.search(texts[line])]
    first = min(contacts + roles, default=end)
    names = [line for line in block if line < first and _is_name(texts[line])]
    if names and (contacts or len(roles) > 1 or (roles and closed)):
        start = next((i for i in reversed(names) if i - 1 not in block), names[0])
        # "Thanks," wants its name.
        return start + 1 if closed and start == block[0] else start
    if contacts and roles and (closed or len(contacts) > 1):
        return first
    return end


def _is_contact(text: str) -> bool:
    return bool(_PHONE.search(text) or ADDRESS.search(text) or _POSTAL.search(text))


def _is_name(text: str) -> bool:
    return (
        len(text) < 50
        and text[0].isupper()
        and not text.endswith(",")
        and _NAME.fullmatch(text.replace("(", "").replace(")", "").replace('"', "")) is not None
        and _fits_block(text)
    )


def _fits_block(text: str) -> bool:
    """Whether a line is one of names, numbers and addresses, as against a sentence or a closing."""
    if len(text) > 100 or text[-1] in "?!:" or "$" in text or _CLOSING.match(text):
        return False
    if text[0] in "-*•" and not is_rule(text):
        return False
    lower = [w for w in _WORD.findall(text) if w.islower() and not _SMALL_WORD.fullmatch(w)]
    abbreviated = text[-3:-2] == "." or text.endswith(("Jr.", " ph.", " tel."))
    if text[-1] == "." and not (abbreviated or _ROLE.search(text)):
        return False
    return not lower or (len(lower) == 1 and (_is_contact(text) or bool(_WEB.search(text))))

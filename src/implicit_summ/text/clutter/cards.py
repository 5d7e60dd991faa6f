"""The name, title, address and numbers with which people end a message."""

import re
from functools import lru_cache

from implicit_summ.text.history.headings import ADDRESS, is_rule, text_above
from implicit_summ.text.pleasantries import is_closing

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
WEB = re.compile(r"https?://|www\.")
_ROLE = re.compile(
    r"\b(?:Manager|Director|President|Counsel|Assistant|Analyst|Engineer|Specialist"
    r"|Officer|Professor"
    r"|Consultant|Coordinator|Associate|Attorney|Partner|Head|Chief|Senior|Support|Department|Dept"
    r"|University|Institute|Services|Group|Company|Corp|Corporation|Inc|LLC|LLP|Ltd|GmbH|CEO|CTO|VP"
    r"|Geschäftsführer|Leiter|Directeur|Responsable|Street|Suite|Avenue|Road"
    r"|Universi\w+|Institut\w*|Depart[ae]mento|Facultad|Profesora?|Abteilung|Laborato\w+)\b"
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
    r"|del?|des|en|el|las|los|di|da|do|in"
)
_WORD = re.compile(r"(?<!\S)\(?([^\W\d_][\w-]*+)[).:,]*+(?!\S)")
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_ANNOUNCED = re.compile(
    r":$|\b(?:to|at|is|are)$"
    r"|\b(?:address|contact (?:info\w*|details)|as follows|(?:my|new) number)\b[^.?!]*[.?]?$"
)
LONGEST_BLOCK = 14


def card_start(texts: list[str], end: int, follows_text: bool, author_name: str) -> int:
    """Where the card that ends the stripped lines `texts[:end]` begins; `end` if none does."""
    start = _contact_block(texts, end, follows_text)
    return start if start < end else _below_name(texts, end, author_name)


def names(text: str, author_name: str) -> bool:
    """Whether a short line holds the writer's first and last name, in either order."""
    if len(text) > 60 or not author_name:
        return False
    words = set(_LETTERS.findall(author_name.lower()))
    return len(words.intersection(_LETTERS.findall(text.lower()))) > 1


def _below_name(texts: list[str], end: int, author_name: str) -> int:
    """Below the name that signs a message, any lines that are no sentences are its card."""
    for line in range(end - 1, max(0, end - LONGEST_BLOCK), -1):
        text = texts[line]
        if not text or is_rule(text):
            continue
        if not _may_fit_card(text):
            break
        signed = names(text, author_name)
        if signed and is_rule(texts[line - 1]) and any(texts[: line - 1]):
            return line
        if line < end - 1 and texts[line + 1] and is_name(text):
            above, card = text_above(texts, line, 0), texts[line + 1 : end]
            if above is None or _ANNOUNCED.search(texts[above][-200:]):
                break
            closed = is_closing(texts[above])
            drawn = is_rule(texts[above]) and " " in text and any(map(_is_workplace, card))
            if (closed or signed or drawn) and any(texts[: above + (not drawn)]):
                return line + closed if _is_card(card) else end
    return end


def _is_card(texts: list[str]) -> bool:
    # A bare number may be what the message is about.
    telling = any(_LETTERS.search(text) or is_contact(text) for text in texts)
    return telling and not any(map(is_closing, texts))


def _may_fit_card(text: str) -> bool:
    if len(text) > 100 or text[-1] in "?!:" or text[0] in "-*•[" or "$" in text:
        return False
    lower = _lower_case_words(text)
    if lower <= (text[-1] != "."):
        return True
    return lower < 3 and bool(is_contact(text) or WEB.search(text))


# Several rules ask this of one line, and a sender's card is the same each time.
@lru_cache(maxsize=1024)
def _lower_case_words(text: str) -> int:
    return len([w for w in _WORD.findall(text) if w.islower() and not _SMALL_WORD.fullmatch(w)])


def _is_workplace(text: str) -> bool:
    return bool(_ROLE.search(text)) or is_contact(text)


def _contact_block(texts: list[str], end: int, follows_text: bool) -> int:
    block: list[int] = []
    above = end - 1
    while above >= 0 and (not texts[above] or fits_card(texts[above])):
        if texts[above] and not is_rule(texts[above]):
            block.append(above)
        if len(block) > LONGEST_BLOCK:
            return end
        above -= 1
    block.reverse()
    if len(block) < 2 or (above < 0 and not follows_text):
        return end
    closed = above >= 0 and bool(_CLOSING.match(texts[above]) or is_closing(texts[above]))
    if above >= 0 and not closed and _ANNOUNCED.search(texts[above][-200:]):
        return end
    contacts = [line for line in block if is_contact(texts[line])]
    # Several people, each with a number or an address, are a list that the writer gave.
    if sum(bool(_LISTED.match(texts[line])) for line in contacts) > 1:
        return end
    roles = [line for line in block if _ROLE.search(texts[line])]
    first = min(contacts + roles, default=end)
    people = [line for line in block if line < first and is_name(texts[line])]
    if people and (contacts or len(roles) > 1 or (roles and closed)):
        start = next((i for i in reversed(people) if i - 1 not in block), people[0])
        # "Thanks," wants its name.
        return start + 1 if closed and start == block[0] else start
    if contacts and roles and (closed or len(contacts) > 1):
        return first
    return end


def is_contact(text: str) -> bool:
    numbered = _DIGIT.search(text) and (_PHONE.search(text) or _POSTAL.search(text))
    return bool(numbered or ADDRESS.search(text))


def is_name(text: str) -> bool:
    return (
        len(text) < 50
        and text[0].isupper()
        and not text.endswith(",")
        and _NAME.fullmatch(text.replace("(", "").replace(")", "").replace('"', "")) is not None
        and fits_card(text)
    )


def fits_card(text: str) -> bool:
    """Whether a line is one of names, numbers and addresses, as against a sentence or a closing."""
    if len(text) > 100 or text[-1] in "?!:" or "$" in text or _CLOSING.match(text):
        return False
    if text[0] in "-*•" and not is_rule(text):
        return False
    abbreviated = text[-3:-2] == "." or text.endswith(("Jr.", " ph.", " tel."))
    if text[-1] == "." and not (abbreviated or _ROLE.search(text)):
        return False
    lower = _lower_case_words(text)
    return not lower or (lower == 1 and (is_contact(text) or bool(WEB.search(text))))

"""Greetings, thanks, closings and bare names: sentences that are polite and tell nothing."""

import re

from implicit_summ.text import courtesies

# A longer sentence has more to say than a courtesy.
_LONGEST, _LONGEST_CLOSING = 200, 50
_MOST_NAMES = 4

_PHRASE = re.compile(
    r"\b(?:"
    + "|".join(f"(?P<{kind}>{phrases})" for kind, (phrases, _) in courtesies.KINDS.items())
    + r")(?!\w)"
)
_CLOSING = re.compile(rf"\b(?:{courtesies.CLOSINGS}|{courtesies.THANKS})(?!\w)")
_COMPANY = {kind: frozenset(words.split()) for kind, (_, words) in courtesies.KINDS.items()}
_PEOPLE = frozenset(courtesies.PEOPLE.split())
_NO_NAMES = frozenset(courtesies.NO_NAMES.split())
_UNSPACED_PHRASE = re.compile(courtesies.UNSPACED)

_MENTION = r"(?<!\S)@[\w.-]{1,40}+"
# Support desks sign a chat with initials, as in "^JK".
_HANDLE = re.compile(rf"{_MENTION}|(?<!\S)[\^*/~-] ?[A-Z][A-Za-z]{{0,11}}$")
_MENTIONS = re.compile(rf"\s*+(?:{_MENTION}[,:]?\s++)*+")
_WORD = re.compile(r"[^\W_]++(?:['’][^\W_]++)?")
_GREETING = re.compile(rf"[¡\s]*+(?:{courtesies.GREETINGS})(?![\w'’-])", re.IGNORECASE)
_ADDRESSED = re.compile(r"[ ,]*+([^,:;!\n–—]{0,50}?) ?(?:[,:;!\n–—]| -|(?<=\w{4})\.)[-!.]*+(?!\S)")
_UNSPACED_GREETING = re.compile(rf"(?:{courtesies.UNSPACED_GREETINGS})[，,、！!：:\s]++")
_GAP = re.compile(r"[\s,:;!.–—-]*+")


def is_pleasantry(sentence: str) -> bool:
    """Whether the whole sentence is courtesy. "Thanks, that works" is not."""
    if len(sentence) > _LONGEST:
        return False
    text = _HANDLE.sub("", " ".join(sentence.replace("’", "'").split()))
    if not text.isascii() and _UNSPACED_PHRASE.search(text):
        return not _WORD.search(_UNSPACED_PHRASE.sub("", text))
    # Offsets must stay, and the Turkish capital is the one letter that grows when lowered.
    phrases = list(_PHRASE.finditer(text.replace("İ", "I").lower()))
    if not phrases:
        if _WORD.search(text):
            # After a mention, a name is the answer to a question such as "Which branch?"
            return sentence.lstrip()[0] not in "@#" and _is_bare_name(text)
        # A dash and a space may as well open the item of a list.
        return bool(_WORD.search(sentence)) and not sentence.startswith(("- ", "* "))
    edges = [0, *(edge for phrase in phrases for edge in phrase.span()), len(text)]
    company = [_PEOPLE, *(_COMPANY[phrase.lastgroup or ""] for phrase in phrases)]
    others = [
        word
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        for word in _WORD.findall(text, start, end)
        if not any(word.lower() in words for words in company)
    ]
    if _are_names(others):
        return True
    # As in "hi ann,", from a writer who uses no capitals.
    greeted = phrases[0].lastgroup == "greeting" and len(others) == 1 and text.endswith(",")
    return greeted and _are_names([others[0].title()])


def is_closing(line: str) -> bool:
    """Whether a line is such as "Kind regards," or "Thanks, Bob"."""
    return (
        len(line) < _LONGEST_CLOSING and bool(_CLOSING.search(line.lower())) and is_pleasantry(line)
    )


def without_greeting(sentence: str) -> int:
    """Where the content starts in "Hi Ann, the lift is out." It is 0 if nothing else follows."""
    start = _end_of(_MENTIONS, sentence, 0)
    if greeting := _GREETING.match(sentence, start):
        addressed = _ADDRESSED.match(sentence, greeting.end())
        if addressed and _is_addressee(addressed[1], sentence[greeting.end()] == ","):
            start = addressed.end()
        elif greeting[0].strip().lower() in courtesies.LONE_GREETINGS or sentence.startswith(
            (",", "!", ":", "."), greeting.end()
        ):
            start = _end_of(_MENTIONS, sentence, greeting.end())
        start = _end_of(_GAP, sentence, start)
    else:
        start = _end_of(_UNSPACED_GREETING, sentence, start)
    return start if _WORD.search(sentence, start) else 0


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _is_addressee(text: str, after_comma: bool) -> bool:
    others = [word for word in _WORD.findall(_HANDLE.sub("", text)) if word.lower() not in _PEOPLE]
    if after_comma:
        # In "Hi, Outlook, Teams and Word are down", no one is named.
        return not others
    return _are_names([others[0].title()] if len(others) == 1 else others)


def _is_bare_name(text: str) -> bool:
    """As a line that signs or addresses a message. "Approved" and "Friday" are answers."""
    words = _WORD.findall(text)
    if len(words) > _MOST_NAMES or (text[-1] in ".!?" and len(words[-1]) > 1):
        return False
    if text[-1] in ",:" and all(word.lower() in _PEOPLE for word in words):
        return True
    named = [word for word in words if not (word.islower() and word in _PEOPLE)]
    return words[0][0].isupper() and not words[0][1:3].isupper() and _are_names(named)


def _are_names(words: list[str]) -> bool:
    shouted = [word for word in words if len(word) > 1 and word.isupper()]
    return (
        len(words) <= _MOST_NAMES
        and len("".join(shouted)) <= 3
        and all(word[0].isupper() and word.replace("'", "").isalpha() for word in words)
        and not any(word.lower() in _NO_NAMES for word in words)
    )

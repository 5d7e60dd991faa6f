"""Who sent a mail, and to whom."""

import re
from collections.abc import Callable
from typing import NamedTuple

# Gives a header by its lower-case name, or "".
Header = Callable[[str], str]

_MAX_SENDER = 2000
_ADDRESS = re.compile(
    r"(?<![^\s<>()\[\],;:\"])[^\s<>()\[\],;:\"@]++@[^\s<>()\[\],;:\"@.]++(?:\.[\w-]++)++(?!@)"
)
_QUOTED = re.compile(r'"[^"]{0,200}"')
_NAMED = re.compile(r'(?:^|[,;])\s?((?:"[^"]{0,200}"|[^,;<>"]{1,200})\s?<[^<>]{1,300}>)')
# Pipermail writes "ann at example.com (Ann Lee)", and some lists scramble the address further.
_NAME_IN_BRACKETS = re.compile(r"(?:(\S+) at (\S+)|([^(]*?)) ?\((.+)\)")
_VIA_LIST = re.compile(r" \(?via .+")
_COMMENT = re.compile(r"\([^()]*\)")
_NOTES = re.compile(r"\([^()]*\)|/[\w/ ]*@.*|@.*")
_SURNAME_FIRST = re.compile(r"([^,]+), ?([^,]+)")
_NO_GIVEN_NAME = re.compile(
    r"(?:jr|sr|ii|iii|inc|ltd|llc|llp|gmbh|plc|corp|esq|ph\.?d|m\.?d|mba|cpa|cfa)\.?", re.IGNORECASE
)
_PARTICLES = ("van", "von", "de", "del", "della", "di", "da", "dos", "du", "la", "le", "st.", "ten")
# Where lists keep the writer, when they put their own address in From to pass DMARC.
_TRUE_SENDERS = ("x-original-from", "x-original-sender", "x-mailfrom", "reply-to")
_WRAPPED = re.compile(r"(.+)=(?:40)?([^=@]+\.[^=@]+)@(?:groups\.io|dmarc\..+|lists\..+)")
_MADE_INVALID = re.compile(r"(\.(?:com|org|net|[a-z]{2}))\.invalid$")


class Person(NamedTuple):
    """`author` is the address where there is one, and otherwise the name."""

    author: str | None
    name: str | None


def person(written: str) -> Person:
    """From "Lee, Ann <ann@example.com>", and the other ways to write a sender."""
    written = written[:_MAX_SENDER].strip()
    if "<" not in written and (found := _NAME_IN_BRACKETS.fullmatch(written)):
        user, domain, before, name = found.groups()
        if user:
            return Person(f"{user}@{domain}".lower(), display_name(name))
        if _ADDRESS.fullmatch(before):
            return Person(before.lower(), display_name(name))
        if "@" in before or "|" in before:
            return Person(name, display_name(name))
    name, _, bracketed = written.rpartition("<")
    if address := _ADDRESS.search(bracketed) or _ADDRESS.search(_COMMENT.sub("", bracketed)):
        return Person(address.group().lower(), display_name(name))
    return Person(name.strip(' "') or written or None, display_name(written))


def display_name(written: str) -> str | None:
    """The name as one would say it: "Ann Lee" for '"Lee, Ann (Legal)" <ann@example.com>'."""
    name = written[:_MAX_SENDER].partition("<")[0].replace("\\", "").strip("\"' ")
    if _ADDRESS.match(name):
        return None
    name = _NOTES.sub("", _VIA_LIST.sub("", name)).strip("\"' ")
    parts = _SURNAME_FIRST.fullmatch(name)
    # "Ann Lee, Head of Sales" and "Acme, Inc." are in their order already.
    if parts and _is_surname(parts[1]) and not _NO_GIVEN_NAME.fullmatch(parts[2]):
        name = f"{parts[2]} {parts[1]}"
    return " ".join(name.split()) or None


def _is_surname(written: str) -> bool:
    words = [word for word in written.lower().split() if not _NO_GIVEN_NAME.fullmatch(word)]
    return len(words) == 1 or (bool(words) and words[0] in _PARTICLES)


def sender(header: Header) -> Person:
    """The writer, also where a list has put itself in their place."""
    written = header("from")
    author, name = person(written)
    # Exchange's and Notes' exports, such as Enron's, keep the name apart.
    name = name or display_name(header("x-from"))
    if author is None:
        return Person(name, name)
    if wrapped := _WRAPPED.fullmatch(author):
        return Person(f"{wrapped[1]}@{wrapped[2]}", name)
    lists = _addresses(header("list-post")) + _addresses(header("x-beenthere"))
    if author in lists or ((lists or header("list-id")) and _VIA_LIST.search(written)):
        named = (address for key in _TRUE_SENDERS for address in _addresses(header(key)))
        others = (address for address in named if address != author and address not in lists)
        return Person(next(others, name or author), name)
    return Person(_MADE_INVALID.sub(r"\1", author), name)


def recipients(written: str) -> tuple[str, ...]:
    """Each as `person` gives an author. Outlook lists bare names, with semicolons between."""
    if "@" in written or not written:
        return _addresses(_QUOTED.sub(" ", written)) or _addresses(written)
    names = (person(each).author for each in written.split(";") if ":" not in each)
    return tuple(dict.fromkeys(name for name in names if name))


def recipient_names(*written: str) -> tuple[tuple[str, str], ...]:
    named = (person(each) for line in written if "<" in line for each in _NAMED.findall(line))
    return tuple((author, name) for author, name in named if author and name)


def _addresses(written: str) -> tuple[str, ...]:
    found = _ADDRESS.findall(written.lower()) if written else ()
    return tuple(dict.fromkeys([each.strip("'") for each in found]))

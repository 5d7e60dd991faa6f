"""What people are called, and whom a request is for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from implicit_summ.core.message import CUSTOMER, Message
from implicit_summ.summaries.digest.turns import Statement, Turn
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.words import words

_FIRST_DOT_LAST = re.compile(r"([a-z]{2,})[._](?:[a-z][._])?([a-z-]{2,})@")
_PERSON = re.compile(
    r"(?!.*\b(?i:the|of|team|support|desk|office|service|group|admin\w*|inc|ltd|dr|mrs?|prof)\b)"
    r"[^\W\d]{2,}(?:-[^\W\d]+)?(?: [^\W\d][\w.'’-]*){1,3}"
)
# "Keith, can you", "Tana - ", "Hi Ann and Bob,", "@bob" or "…, Keith?"
_NAME = r"@?[^\W\d][\w.]*(?: [A-Z]\w+)?"
_NAMES = rf"{_NAME}(?:(?:,| and| &|/) ?{_NAME}){{0,3}}"
_CALLED = re.compile(
    rf"(?:^|[.!?] )\s*(?:(?i:hi|hello|hey|dear|hallo|hola) )?({_NAMES}) ?(?:[,:]|--?\s|[-!.]?$)"
    r"|(@\w[\w.]*)|, ([A-Z]\w+)\?",
    re.MULTILINE,
)
_LOOK_BACK, _MOST_NAMES = 300, 3
# Up to this many recipients all owe an answer. A mail to more is an announcement.
_MOST_ASKED = 20
# A reply to all is meant for the writer whom it answers, once more than these get it.
_FEW = 2


def names_in(messages: Iterable[Message]) -> dict[str, str]:
    """The names that the messages give their authors. An address that many share has none."""
    given = defaultdict[str, Counter[str]](Counter)
    for message in messages:
        if message.author and (name := one_line(message.author_name or "").strip(" ,-")):
            given[message.author][name] += 1
    return {
        author: names.most_common(1)[0][0]
        for author, names in given.items()
        if len(names) <= _MOST_NAMES
    }


def name_of(person: str, names: dict[str, str]) -> str:
    if person in names:
        return names[person]
    parts = _FIRST_DOT_LAST.match(person)
    return f"{parts[1]} {parts[2]}".title() if parts else one_line(person)


def short_names(full: dict[str, str]) -> dict[str, str]:
    """A first name where none of the others has it, and else the whole name."""
    first = {
        key: name.split()[0] if _PERSON.fullmatch(name) else name for key, name in full.items()
    }
    shared = Counter(name for name, _ in {(first[key], full[key]) for key in full})
    return {key: name if shared[name] == 1 else full[key] for key, name in first.items()}


def speaker_of(message: Message, names: dict[str, str]) -> str:
    """What stands before a message's sentences in a summary, or nothing if no writer is known."""
    name = name_of(message.author, names) if message.author else (message.role or "").title()
    name = f"{name} (private)".strip() if message.private else name
    return name and f"{name}:"


def called_by_name(request: Statement, people: Iterable[str], names: dict[str, str]) -> list[str]:
    """Those who are called by name in the request, shortly before it, or in the greeting."""
    text = request.turn.message.text
    known = {
        person: set(words(name_of(person, names).partition("@")[0])[:1])
        for person in people
        if person != request.turn.message.author
    }
    near = text[max(request.start - _LOOK_BACK, 0) : request.end]
    for part in (near, text[:_LOOK_BACK].partition("\n")[0][: request.end]):
        for call in reversed(_CALLED.findall(part)):
            said = set(words(" ".join(call)))
            if called := [person for person, first in known.items() if first & said]:
                return called
    return []


def addressees(turn: Turn, earlier: Sequence[Turn], has_recipients: bool) -> list[str] | None:
    """Whom a message is for: nobody in particular is an empty list, and an announcement None.

    `has_recipients` says that the corpus names them, so that a mail with none went out blind.
    """
    message = turn.message
    answered = _answered(turn, earlier)
    to = [person for person in dict.fromkeys(message.to) if person != message.author]
    to_a_list = turn.parent is not None and bool(set(to) & set(turn.parent.message.to))
    if answered and (
        not to
        or (answered in to and len(to) > _FEW)
        or (to_a_list and answered not in to and len(to) == 1)
    ):
        return [answered]
    if len(to) > _MOST_ASKED or (has_recipients and not message.to and not message.role):
        return None
    return to


def _answered(turn: Turn, earlier: Sequence[Turn]) -> str | None:
    """In a helpdesk the other side's last writer, and elsewhere the parent's."""
    if (role := turn.message.role) is not None:
        others = (
            each.message
            for each in reversed(earlier)
            if (each.message.role == CUSTOMER) != (role == CUSTOMER) and not each.message.private
        )
        return next((message.author for message in others), None)
    parent = turn.parent
    while parent is not None and parent.speaker == turn.speaker:
        parent = parent.parent
    return None if parent is None else parent.message.author

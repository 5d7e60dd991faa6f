"""What people are called, and whom a request is for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from implicit_summ.core.message import Message
from implicit_summ.summaries.digest.spans import MENTION
from implicit_summ.summaries.digest.turns import Statement, Turn
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.words import words

_FIRST_DOT_LAST = re.compile(r"([a-z]{2,})[._](?:[a-z][._])?([a-z-]{2,})@", re.IGNORECASE)
_PERSON = re.compile(
    r"(?!.*\b(?i:the|of|team|support|desk|office|service|group|admin\w*|inc|ltd|dr|mrs?|prof)\b)"
    r"[^\W\d]{2,}(?:-[^\W\d]+)?(?: [^\W\d][\w.'’-]*){1,3}"
)
# "Ann (Annie) Lee", "Ann Lee/HR/Acme" and "Ann Lee 3rd".
_ASIDE = re.compile(r" \([^()]{1,40}\)|(?<=\w)/[^/]+/.*| (?:2nd|3rd)$")
# "Lee, Ann" and "Lee, Ann B".
_SURNAME_FIRST = re.compile(r"^([A-Z][\w'’-]+), ([A-Z][a-z]+(?:-[A-Z][a-z]+)?(?: [A-Z]\.?)?)$")
# "Lee, AB (Ann)" and "Ann_Lee".
_BY_INITIALS = re.compile(r"^([A-Z][\w'’-]+), [A-Z]{1,3} \(([A-Z][a-z]+)\)$")
_JOINED = re.compile(r"^([A-Z][a-z]+)_([A-Z][a-z]+)$")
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
    """What people call themselves, or else are called. An address that many share has no name."""
    given = defaultdict[str, Counter[str]](Counter)
    by_others: dict[str, str] = {}
    for message in messages:
        by_others |= {person: one_line(name) for person, name in message.recipient_names}
        if message.author and (name := one_line(message.author_name or "").strip(" ,-")):
            given[message.author][name] += 1
    return by_others | {
        author: names.most_common(1)[0][0]
        for author, names in given.items()
        if len(names) <= _MOST_NAMES
    }


def name_of(person: str, names: dict[str, str]) -> str:
    if person in names:
        return names[person]
    parts = _FIRST_DOT_LAST.match(person)
    return f"{parts[1]} {parts[2]}".title() if parts else one_line(person)


def person_parts(name: str) -> list[str]:
    """A person's names, the first name first. A team's name, or a handle, has no parts."""
    name = _JOINED.sub(r"\1 \2", _BY_INITIALS.sub(r"\2 \1", name))
    name = _SURNAME_FIRST.sub(r"\2 \1", _ASIDE.sub("", name))
    if not _PERSON.fullmatch(name):
        return []
    # "IT HELPDESK" keeps its capitals.
    shouted = name.isupper() and len(name.split()[0]) > 3
    return (name.title() if shouted or name.islower() else name).split()


def short_names(full: dict[str, str]) -> dict[str, str]:
    """A first name where none of the others has it, and else the whole name."""
    first = {key: next(iter(person_parts(name)), name) for key, name in full.items()}
    shared = Counter(name for name, _ in {(first[key], full[key]) for key in full})
    return {key: name if shared[name] == 1 else full[key] for key, name in first.items()}


def speaker_of(message: Message, names: dict[str, str]) -> str:
    """What stands before a message's sentences in a summary, or nothing if no writer is known."""
    name = name_of(message.author, names) if message.author else (message.role or "").title()
    name = f"{name} (private)".strip() if message.private else name
    return name and f"{name}:"


class Company:
    """The people of one thread, by their first names.

    `names_recipients` says that the corpus's mail does, so that one with none went out blind.
    """

    def __init__(
        self, turns: Sequence[Turn], names: dict[str, str], names_recipients: bool
    ) -> None:
        self._turns, self._names, self._names_recipients = turns, names, names_recipients

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        messages = (turn.message for turn in self._turns)
        for person in dict.fromkeys(p for m in messages for p in (m.author, *m.to, *m.cc) if p):
            for first in words(name_of(person, self._names).partition("@")[0])[:1]:
                found[first].append(person)
        return found

    def called_by(self, request: Statement) -> list[str]:
        """Those who are called by name in the request, shortly before it, or in the greeting."""
        message = request.turn.message
        near = message.text[max(request.start - _LOOK_BACK, 0) : request.end][-2 * _LOOK_BACK :]
        for part in (near, message.text[: min(_LOOK_BACK, request.end)].partition("\n")[0]):
            for call in reversed(_CALLED.findall(part)):
                named = (p for word in words(" ".join(call)) for p in self._by_name.get(word, ()))
                called = [person for person in dict.fromkeys(named) if person != message.author]
                if called := [p for p in called if not message.to or p in message.to + message.cc]:
                    return called
        mention = MENTION.match(request.text)
        return [mention[1]] if mention else []

    def addressees(self, turn: Turn) -> list[str] | None:
        """Whom a message is for: nobody in particular is an empty list, an announcement None."""
        message = turn.message
        answered = turn.answers.message.author if turn.answers else None
        to = [person for person in dict.fromkeys(message.to) if person != message.author]
        to_a_list = turn.parent is not None and len(to) == 1 and to[0] in turn.parent.message.to
        if answered and (not to or (len(to) > _FEW if answered in to else to_a_list)):
            return [answered]
        blind = self._names_recipients and is_mail(message) and not message.to
        return None if blind or len(to) > _MOST_ASKED else to


def is_mail(message: Message) -> bool:
    return bool(message.to) or message.id.startswith("<")

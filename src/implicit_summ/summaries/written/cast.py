"""Stand-ins for a thread's speakers, so that a trained writer learns nobody's name.

They are first names, each one token: a pretrained model tells those apart at once, and tags such
as Person1 and Person2 only after long training.
"""

import re
from collections.abc import Iterator
from itertools import chain, count, groupby

from implicit_summ.core.message import AGENT, CUSTOMER
from implicit_summ.summaries.digest.people import person_parts
from implicit_summ.summaries.written.brief import Brief, Said
from implicit_summ.summaries.written.pronouns import without_gender
from implicit_summ.text.cleaning import one_line

_NAMES = ("Alex", "Sam", "Jordan", "Taylor", "Morgan", "Robin", "Jamie", "Kelly", "Terry", "Kim")
_STAND_IN = re.compile(rf"\b(?:{'|'.join(_NAMES)}|Person\d+)\b")
_ROLE = re.compile(
    rf"\b(?:(?:the|an?) )?({CUSTOMER}|{AGENT})\b"
    r"(?![ -](?:service|care|support|relations|success|number|id|account|team|desk))",
    re.IGNORECASE,
)
# A link takes as many tokens as a sentence, and a summary has no use for it.
_LINK = re.compile(r"<?https?://\S*[^\s.,;:!?)]")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?][\"”’)]* )$")


class Cast:
    """Who stands for whom in one thread. Someone else who has a stand-in's name gets one too."""

    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        free = chain(_NAMES, (f"Person{number}" for number in count(1)))
        firsts: dict[str, Said] = {}
        for said in brief.messages:
            firsts.setdefault(_key(said), said)
        self._of = {key: next(free) for key in firsts}
        self._names = {self._of[key]: self._shown(said) for key, said in firsts.items()}
        self._forms = _unshared(
            (form, self._of[key]) for key, said in firsts.items() for form in _forms(said)
        )
        texts = (brief.title, *(text for said in brief.messages for text in said.sentences))
        for name in dict.fromkeys(_STAND_IN.findall(" ".join(texts))):
            if name not in self._forms:
                self._forms[name] = next(free)
                self._names[self._forms[name]] = name
        # In a text a surname may be a word, as in "Page layout". In a summary it is the person.
        self._surnames = _unshared(
            (part, self._of[key])
            for key, said in firsts.items()
            for name in said.aliases[:1]
            for part in person_parts(name)[1:]
        )
        self._roles = _unshared((said.role or "", self._of[key]) for key, said in firsts.items())

    def source(self) -> str:
        """The thread on one line, as the model reads it."""
        title = self._brief.title.rstrip(".")
        parts = [f"Subject: {_replaced(title, self._forms)}."] if title else []
        for _, run in groupby(self._brief.messages, _key):
            said = list(run)
            parts.append(self._turn(said[0], " ".join(s for each in said for s in each.sentences)))
        return one_line(" ".join(parts))

    def remark(self, said: Said, sentence: str) -> str:
        """One sentence of a message, as the model reads it."""
        return one_line(self._turn(said, sentence)).replace("’", "'")

    def stand_in(self, said: Said) -> str:
        return self._of[_key(said)]

    def target(self, summary: str) -> str:
        """A person's summary as the model should write it."""
        named = _replaced(one_line(summary), self._surnames | self._forms)
        named = _ROLE.sub(lambda found: self._roles.get(found[1].lower(), found[0]), named)
        return without_gender(named, _STAND_IN)

    def restored(self, output: str) -> str:
        """A stand-in for nobody stays, and the check then drops its sentence."""
        text = without_gender(one_line(output), _STAND_IN)

        def name(found: re.Match[str]) -> str:
            shown = self._names.get(found[0], found[0])
            opens = _OPENS_SENTENCE.search(text, max(found.start() - 6, 0), found.start())
            is_phrase = shown.startswith("the ") or shown == "someone"
            return shown[0].upper() + shown[1:] if opens and is_phrase else shown

        return _STAND_IN.sub(name, text)

    def _turn(self, said: Said, text: str) -> str:
        role = f" ({said.role})" if said.role in (CUSTOMER, AGENT) else ""
        return f"{self.stand_in(said)}{role}: {_replaced(_LINK.sub('a link', text), self._forms)}"

    def _shown(self, said: Said) -> str:
        if not said.speaker:
            return "the writer" if said is self._brief.messages[0] else "someone"
        return f"the {said.speaker.lower()}" if _is_a_role(said.speaker) else said.speaker


def _key(said: Said) -> str:
    """With no name and no role, each message counts as someone else's."""
    return said.speaker or f"#{said.message}"


def _is_a_role(name: str) -> bool:
    return name.lower() in (CUSTOMER, AGENT)


def _forms(said: Said) -> set[str]:
    names = {said.speaker, *said.aliases}
    for name in said.aliases[:1]:
        if parts := person_parts(name):
            first, last = parts[0], parts[-1]
            names |= {first, f"{first} {last}", f"{first} {last[0]}.", " ".join(parts)}
    return {name for name in names if len(name) > 1 and not (_is_a_role(name) or name.isdigit())}


def _unshared(pairs: Iterator[tuple[str, str]]) -> dict[str, str]:
    """What could mean two people means neither."""
    found: dict[str, str | None] = {}
    for form, stand_in in pairs:
        found[form] = stand_in if found.get(form, stand_in) == stand_in else None
    return {form: stand_in for form, stand_in in found.items() if stand_in}


def _replaced(text: str, forms: dict[str, str]) -> str:
    if not forms:
        return text
    longest_first = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    pattern = rf"(?<![\w.])@?({longest_first})(?![\w@])"
    return re.sub(pattern, lambda found: forms[found[1]], text)

"""A sentence as its claims: who is said to have said or done what."""

from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.evidence import Passage
from implicit_summ.summaries.written.check.speakers import NAME, Speakers, Subject
from implicit_summ.summaries.written.check.terms import Reading, reading_of

_ADVERBS = r"(?:also|then|later|now|still|again|further|both|all|first|\p{Ll}{3,20}(?<!p)ly)"
_AUXILIARY = r"(?:is|are|was|were|has|have|had|will|would|can|cannot|could|does|do|did|should)"
# What may stand before a sentence's subject.
_OPENING = regex.compile(
    rf"(?i:(?:{_ADVERBS}|however|meanwhile|but|and|so|next|luego|después|finalmente|además),? )"
    r"|(?i:according to|según|laut|selon) |[^,]{1,60}, (?=.)"
)
_JOINT = regex.compile(
    r"[,;]? (?:and|but|while|whereas|so|to which|though|although|then|y|pero|und|aber|et|mais)"
    rf" (?:{_ADVERBS} )?|[,;] |[，；](?:但是?|而)?"
)
_VERB = regex.compile(
    rf" ?(?:(?:{_ADVERBS}|{_AUXILIARY}(?:n['’]?t)?|not|been|le|les|se|lui) ){{0,4}}(\p{{L}}+)"
)
_FINITE = regex.compile(rf" (?:{_ADVERBS} )?(?:{_AUXILIARY}(?:n['’]t)?|\p{{Ll}}+(?:s|ed)|sent)\b")
_UNDERGOES = regex.compile(
    rf" (?:{_AUXILIARY}(?:n['’]t)? )(?:(?:{_ADVERBS}|not|be|been|being) ){{0,3}}"
    r"(?<=(?:is|are|was|were|be|been|being)(?:n['’]t)? (?:\w+ )?)"
    r"(?:\p{Ll}+ed|told|given|sent|paid)\b"
    r"| (?:will |has |have |should |can )?(?:get|gets|got|receives?|received|owes?)\b"
)
_POSSESSIVE = regex.compile(r"['’]s?(?!\w)")
_AND = regex.compile(r",? (?:and|y|und|et) |, |[、和]")
_THING = regex.compile(r"\p{Lu}\p{Ll}+|the \w+(?: \w+(?<!s|ed)(?= (?:is|was|will|has)))?")
_PERSONAL = regex.compile(r"(?:he|she)\b")
_THAT = regex.compile(
    r"(?: (?:out|back))?(?:(?: to| with)?(?: the)? \w+)?? that |(?:[:,])? (?=(?:he|she|they|it|the"
    r"|there|this|his|her|their)\b)"
)
_ONLY_THAT = wording.ASKS | wording.ADVISES | {"gives", "provides", "shares", "thanks", "wants"}


@dataclass(frozen=True, slots=True)
class Claim:
    """`verb` is the subject's, in lower case, and `reading` leaves out the subject's name."""

    text: str
    subject: Subject | None
    verb: str
    # What follows the subject.
    rest: str
    reading: Reading

    def shared_with(self, passage: Passage) -> int:
        return len(self.reading.stems & passage.reading.stems)

    @property
    def is_speech(self) -> bool:
        spoken = self.verb in wording.SPEECH or wording.OTHER_SPEECH.match(self.verb) is not None
        return self.subject is not None and spoken and not (self.is_undergone or self.is_owned)

    @property
    def asks(self) -> bool:
        asking = self.verb in wording.ASKS or wording.OTHER_ASKS.match(self.verb) is not None
        return asking and self.is_speech

    @property
    def is_undergone(self) -> bool:
        """As in "Jo was refunded", which anyone may have told."""
        return _UNDERGOES.match(self.rest) is not None

    @property
    def is_owned(self) -> bool:
        return _POSSESSIVE.match(self.rest) is not None

    @property
    def statement(self) -> str:
        """Without its reporting clause, where a whole statement follows that."""
        verb = _VERB.match(self.rest)
        if self.is_speech and verb and not reading_of(verb[0], True).denies:
            that = _THAT.match(self.rest, verb.end())
            if that and ("that" in that[0] or self.verb not in _ONLY_THAT):
                told = self.rest[that.end() :]
                if _FINITE.search(told if "that" in that[0] else told.partition(" and ")[0]):
                    return told[:1].upper() + told[1:]
        return self.subject.name + self.rest if self.subject else self.text


def claims_of(sentence: str, speakers: Speakers, english: bool) -> list[Claim]:
    """Each speaker who is a subject starts a claim, and so does each further verb of speech."""
    first, subjects = _opening(sentence, speakers)
    starts = [(0, first, subjects)]
    for joint in _JOINT.finditer(sentence, first):
        place, before = joint.end(), starts[-1][2]
        if place <= starts[-1][1] + 1:
            continue
        end, found = _subjects(sentence, place, speakers)
        if found and (not english or _FINITE.match(sentence, end)) and " that" not in joint[0]:
            reported = " that " in sentence[starts[-1][1] : place]
            if not reported or _speaks(sentence, end):
                starts.append((joint.start(), end, found))
        elif english and _is_new_clause(sentence, joint, starts[-1][1]):
            starts.append((joint.start(), place, []))
        elif before and english:
            pronoun = _PERSONAL.match(sentence, place)
            end = pronoun.end() if pronoun else place - 1
            if _speaks(sentence, end) and _FINITE.match(sentence, end):
                starts.append((joint.start(), end, before))
    claims = []
    for (start, end, subjects), (stop, *_) in pairwise([*starts, (len(sentence), 0, [])]):
        text, rest = sentence[start if subjects else end : stop].strip(",; "), sentence[end:stop]
        verb = found_verb[1].lower() if (found_verb := _VERB.match(rest)) else ""
        if text.lower().startswith(("according to", "según", "laut", "selon")):
            verb, rest = "says", f" says that {rest.lstrip(', ')}"
        lead = text.partition(subjects[0].name)[0] if subjects and not start else ""
        reading = _names_light(reading_of(lead + rest if subjects else text, english), speakers)
        claims += [Claim(text, each, verb, rest, reading) for each in subjects]
        claims += [] if subjects else [Claim(text, None, verb, rest, reading)]
    return claims


def _is_new_clause(sentence: str, joint: regex.Match[str], since: int) -> bool:
    """As in "…, and the hall is free", where nobody is being reported."""
    subject = _THING.match(sentence, joint.end())
    if subject is None or joint[0] not in (", and ", ", but ", "; "):
        return False
    reports = not wording.SPEECH.isdisjoint(sentence[since : joint.start()].split())
    return not reports and _FINITE.match(sentence, subject.end()) is not None


def _names_light(reading: Reading, speakers: Speakers) -> Reading:
    """A reply need not name the one whom it answers."""
    terms = (
        replace(term, telling=False) if speakers.is_name(term.word) else term
        for term in reading.terms
    )
    return replace(reading, terms=tuple(terms))


def _opening(sentence: str, speakers: Speakers) -> tuple[int, list[Subject]]:
    opening = _OPENING.match(sentence)
    for start in (0, opening.end()) if opening else (0,):
        end, found = _subjects(sentence, start, speakers)
        if found:
            return end, found
    return 0, []


def _subjects(sentence: str, start: int, speakers: Speakers) -> tuple[int, list[Subject]]:
    """Where they end, and each of "Ann, Bob and Cy"."""
    found, end = list[Subject](), start
    while subject := speakers.at(sentence, start) or _spoken_of(sentence, start):
        found.append(subject)
        end = start + len(subject.name)
        if not (joint := _AND.match(sentence, end)):
            break
        start = joint.end()
    return end, found


def _spoken_of(sentence: str, start: int) -> Subject | None:
    name = NAME.match(sentence, start)
    if name is None or not _speaks(sentence, name.end()):
        return None
    first = name["part"].lower()
    if first in wording.COMMON or first in wording.OTHER_COMMON or sentence[name.end()] != " ":
        return None
    return Subject(name[0], frozenset())


def _speaks(sentence: str, end: int) -> bool:
    verb = _VERB.match(sentence, end)
    if verb is None or _UNDERGOES.match(sentence, end):
        return False
    finite = verb[1] in wording.SPEECH and (_FINITE.match(sentence, end) or verb[1][-1] in "de")
    return bool(finite or wording.OTHER_SPEECH.fullmatch(verb[1]))

"""A number, day or name that the thread has, but says something else about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Passage
from implicit_summ.summaries.written.check.facts import NO_NAME, WORD
from implicit_summ.summaries.written.check.speakers import Speakers
from implicit_summ.summaries.written.check.terms import plain, stem_of
from implicit_summ.summaries.written.check.values import (
    DAYS,
    day_or_month,
    in_english,
    without_addresses,
)
from implicit_summ.titles.unsupported.numbers import (
    WRITTEN_NUMBER,
    numbers_held,
)

_CLOCK = regex.compile(r"(\d\d?):\d\d")
# A value is known by so many words on each side, and another must fit them this much better.
_AROUND, _MARGIN = 5, 0.6


@dataclass(frozen=True, slots=True, eq=False)
class _Mention:
    """A number, day, month or name, and the words around it, the nearest counting most."""

    written: str
    kind: str
    value: frozenset[object]
    around: dict[str, float]

    def fit(self, other: "_Mention") -> float:
        shared = self.around.keys() & other.around.keys()
        return sum((self.around[word] * other.around[word]) ** 0.5 for word in shared)

    def adjoins(self, other: "_Mention") -> bool:
        return any(word[0] in "<>" for word in self.around.keys() & other.around.keys())


def misplaced(
    claim: Claim, english: bool, passages: Sequence[Passage], speakers: Speakers
) -> str | None:
    """A value that the thread has, but where the claim's words are those around another."""
    text = claim.rest if claim.subject else claim.text
    if not (claimed := list(_mentions(text, english, speakers))):
        return None
    held = defaultdict[str, list[_Mention]](list)
    for passage in sorted(passages, key=lambda each: (each.source.place, each.order)):
        for mention in _mentions(passage.text, passage.source.english, speakers):
            held[mention.kind].append(mention)
    for mention in claimed:
        same = [other for other in held[mention.kind] if mention.value & other.value]
        rivals = [other for other in held[mention.kind] if not mention.value & other.value]
        if mention.kind == "name":
            # Names are many, so only one in the very same place is a rival, and only a later
            # one, since a plan may have changed.
            since = held["name"][held["name"].index(same[-1]) :] if same else rivals
            rivals = [other for other in rivals if other in since and mention.adjoins(other)]
            rivals = [] if any(map(mention.adjoins, same)) else rivals
        own, rival = (max(map(mention.fit, each), default=0) for each in (same, rivals))
        if rival > 1.2 * own + _MARGIN * (2 if mention.kind == "name" else 1):
            return mention.written
    return None


def _mentions(text: str, english: bool, speakers: Speakers) -> Iterator[_Mention]:
    text = without_addresses(text if english else in_english(text))
    found = WORD.findall(text)
    keys = [plain(word.lower()) for word in found]
    for place, (word, key) in enumerate(zip(found, keys, strict=True)):
        value: set[object]
        if word[0].isdigit() or (WRITTEN_NUMBER.fullmatch(key) and key not in ("one", "first")):
            kind, value = "number", {frozenset(numbers_held(word))}
            if clock := _CLOCK.fullmatch(word):
                value |= {frozenset(numbers_held(str(int(clock[1]) % n))) for n in (12, 24)}
        elif day := day_or_month(word):
            kind, value = "day" if day in DAYS else "month", {day}
        elif not word.istitle() or NO_NAME.fullmatch(key):
            continue
        elif writers := speakers.named([word]):
            kind, value = "name", {*writers}
        elif place and key not in wording.COMMON and len(key) > 2:
            kind, value = "name", {key}
        else:
            continue
        yield _Mention(word, kind, frozenset(value), _around(keys, place, english))


def _around(keys: list[str], place: int, english: bool) -> dict[str, float]:
    around: dict[str, float] = {}
    before, after = (
        keys[max(place - 2 * _AROUND, 0) : place][::-1],
        keys[place + 1 :][: 2 * _AROUND],
    )
    for side, mark in ((before, "<"), (after, ">")):
        telling = [key for key in side if key.isalpha() and _tells(key, english)][:_AROUND]
        for distance, key in enumerate(telling):
            stem = stem_of(key, english)
            around[stem] = max(around.get(stem, 0), 1 / (1 + distance / 2))
        # The very next word tells "from 5" from "to 5".
        around |= {mark + stem_of(key, english): 0.7 for key in side[:1] if key not in ("the", "a")}
    return around


def _tells(key: str, english: bool) -> bool:
    return key not in (wording.FUNCTION_WORDS if english else wording.OTHER_FUNCTION_WORDS)

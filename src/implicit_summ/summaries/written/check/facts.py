"""The names, numbers, dates and addresses of a sentence that its thread lacks or has elsewhere."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Evidence, Passage
from implicit_summ.summaries.written.check.speakers import NAME, Speakers
from implicit_summ.summaries.written.check.terms import plain, stem_of, tokens_of
from implicit_summ.summaries.written.check.values import (
    DAYS,
    Values,
    day_or_month,
    in_english,
    without_addresses,
)
from implicit_summ.titles.unsupported import unsupported
from implicit_summ.titles.unsupported.lexicon import Lexicon
from implicit_summ.titles.unsupported.numbers import (
    WRITTEN_NUMBER,
    months_in_dates,
    numbers_held,
)

_WORD = regex.compile(r"\d+(?:[.,:/-]\d+)*|[\p{Latin}\p{Cyrillic}\p{Greek}\p{M}]+|\p{L}")
_NO_NAME = regex.compile(
    rf"{wording.CUSTOMER_WORDS}|{wording.AGENT_WORDS}|dm|op|url|id|ok|tl|dr|tifu|mrs?|ms|prof|pm"
    r"|usd|eur|gbp|faq|fyi|asap|eta|herr|frau|sra?|english|internet|web"
)
_COMMON = wording.FUNCTION_WORDS | wording.OTHER_FUNCTION_WORDS | wording.DENIALS | wording.LIGHT
_OPENS = regex.compile(r"(?:^|[:;.!?] |[\"“‘(¿¡]| ')$")
_ACTS = regex.compile(
    r"['’]s\b| (?:\p{Ll}+(?:s|ed)|will|can(?:not)?|did(?:n.t)?|doesn.t|had|sent|and \p{Lu})\b"
)
_CHINESE_NAME = regex.compile(
    r"(?:^|[，；])([王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡小老]\p{Han}{1,2}?)"
    rf"(?:{wording.OTHER_SPEECH.pattern})"
)
_CLOCK = regex.compile(r"(\d\d?):\d\d")
# A value is known by so many words on each side, and another must fit them this much better.
_AROUND, _MARGIN = 5, 0.6


class Facts:
    def __init__(self, evidence: Evidence, speakers: Speakers) -> None:
        self._evidence, self._speakers = evidence, speakers

    def lacking(self, sentence: str, language: str, lexicon: Lexicon) -> str | None:
        if language != "en":
            sentence = in_english(sentence)
        if any(True for _ in Values("").lacking(sentence)):
            for value in self._values.lacking(sentence):
                return value
        return next(self._names_lacking(without_addresses(sentence), language, lexicon), None)

    @cached_property
    def _text(self) -> str:
        parts = []
        for source in self._evidence.sources:
            text = f"{source.title}\n{source.text}"
            parts += [source.said.speaker, *source.said.aliases, text]
            parts += [] if source.english else [in_english(text)]
        return "\n".join(parts)

    @cached_property
    def _values(self) -> Values:
        return Values(self._text)

    @cached_property
    def _written(self) -> set[str]:
        """Also the parts of a word such as JoBrown."""
        found = set(_WORD.findall(self._text))
        return found | {part for word in found for part in regex.findall(r"\p{Lu}\p{Ll}+", word)}

    @cached_property
    def _words(self) -> set[str]:
        return {plain(word.lower()) for word in self._written}

    @cached_property
    def _calendar(self) -> set[str | None]:
        return set(map(day_or_month, self._written)) | months_in_dates(self._text)

    def _names_lacking(self, sentence: str, language: str, lexicon: Lexicon) -> Iterator[str]:
        yield from (name for name in _CHINESE_NAME.findall(sentence) if name not in self._text)
        for found in _WORD.finditer(sentence):
            word, key = found[0], plain(found[0].lower())
            opens = _OPENS.search(sentence, max(found.start() - 2, 0), found.start()) is not None
            if self._speakers.named([word]) or len(key) < 2 or _NO_NAME.fullmatch(key):
                continue
            if (day := day_or_month(word)) and (word.istitle() or day == key):
                if day not in self._calendar:
                    yield word
            elif word.islower() or not word.isalpha() or sentence[found.start() - 1].isdigit():
                continue
            elif _is_name(sentence, found, opens, language, lexicon) and not self._has(word, opens):
                yield word
        for name in NAME.finditer(sentence):
            parts = [part for part in name.captures("part") if self._speakers.named([part])]
            # One speaker's first name with another's surname.
            mixed = len(parts) > 1 and not self._speakers.named(parts)
            if mixed and name[0].lower() not in self._text.lower():
                yield name[0]

    def _has(self, name: str, opens: bool) -> bool:
        key = plain(name.lower())
        if key in self._words:
            # The thread's "bill" or "will" is nobody.
            return name in self._written or name.upper() in self._written or key not in _ALSO_WORDS
        if name.istitle():
            near = (key.removesuffix("s"), f"{key}s")
            return not self._words.isdisjoint(near) or (
                not opens and bool(self._evidence.holders(stem_of(key, True)))
            )
        # Such as DM for "direct message", or PayPal for "pay pal".
        sources = self._evidence.nearest({stem_of(key, True)}, self._evidence.sources)
        return not unsupported(f"it is {name}", " ".join(source.text for source in sources))


_ALSO_WORDS = frozenset(
    tokens_of("bill will mark grant frank rob sue pat jack chase drew max rose")
)


def _is_name(
    sentence: str, found: regex.Match[str], opens: bool, language: str, lexicon: Lexicon
) -> bool:
    """Of a word with a capital. A sentence's first word has one anyway, as has a German noun."""
    word, key = found[0], plain(found[0].lower())
    following = sentence[found.end() : found.end() + 40]
    if key in _ALSO_WORDS and language == "en":
        return not opens or key != "will" or _ACTS.match(following) is not None
    if key in _COMMON or key in wording.OTHER_DENIALS or WRITTEN_NUMBER.fullmatch(key):
        return False
    if not word.istitle():
        return lexicon.is_name(key, in_capitals=word.isupper())
    if language == "en":
        if not opens:
            return not lexicon.is_surely_no_name(key, capital=True)
        doubtful = not lexicon.is_surely_no_name(key, True) and not key.endswith(("ing", "ly", "s"))
        return lexicon.is_name(key) or (doubtful and _ACTS.match(following) is not None)
    if not opens and language != "de":
        return True
    after_article = regex.search(r"(?i)\b(?:d[eia][rnms]?|ein\w*) $", sentence[: found.start()])
    speaks = wording.OTHER_SPEECH.match(following.lstrip()) is not None
    return not after_article and (speaks or lexicon.is_only_name(key))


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
            # Names are many, so only one in the very same place is a rival.
            # One that came up later may have replaced the rest, as a plan does another.
            since = held["name"][held["name"].index(same[-1]) :] if same else rivals
            rivals = [other for other in rivals if other in since and mention.adjoins(other)]
            rivals = [] if any(map(mention.adjoins, same)) else rivals
        own, rival = (max(map(mention.fit, each), default=0) for each in (same, rivals))
        if rival > 1.2 * own + _MARGIN * (2 if mention.kind == "name" else 1):
            return mention.written
    return None


def _mentions(text: str, english: bool, speakers: Speakers) -> Iterator[_Mention]:
    text = without_addresses(text if english else in_english(text))
    found = _WORD.findall(text)
    keys = [plain(word.lower()) for word in found]
    for place, (word, key) in enumerate(zip(found, keys, strict=True)):
        value: set[object]
        if word[0].isdigit() or (WRITTEN_NUMBER.fullmatch(key) and key not in ("one", "first")):
            kind, value = "number", {frozenset(numbers_held(word))}
            if clock := _CLOCK.fullmatch(word):
                value |= {frozenset(numbers_held(str(int(clock[1]) % n))) for n in (12, 24)}
        elif day := day_or_month(word):
            kind, value = "day" if day in DAYS else "month", {day}
        elif not word.istitle() or _NO_NAME.fullmatch(key):
            continue
        elif writers := speakers.named([word]):
            kind, value = "name", {*writers}
        elif place and key not in _COMMON and len(key) > 2:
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

"""Whose messages a name or a role in a summary stands for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.evidence import Source
from implicit_summ.summaries.written.check.terms import plain
from implicit_summ.text.words import UNSPACED

_ROLE = regex.compile(
    rf"(?:(?:{wording.ARTICLES}) |l['’])?"
    rf"(?:(?P<agent>{wording.AGENT_WORDS})|{wording.CUSTOMER_WORDS})"
    r"(?![\w-])|(?P<agent>客服)|客户|顾客",
    regex.IGNORECASE,
)
_OPENER = regex.compile(r"(?i:(?:the )?(?:op|original poster))\b|楼主")
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]"
NAME = regex.compile(
    rf"(?:(?:Mrs?|Ms|Dr|Prof)\.? )?"
    rf"(?P<part>\p{{Lu}}{_LETTER}*+(?:(?:-|['’](?=\p{{Lu}})){_LETTER}++)*)"
    rf"(?: (?:(?:van|von|de|der) )?"
    rf"(?P<part>\p{{Lu}}{_LETTER}*+(?:-{_LETTER}++)*)(?:(?<= .)\.)?){{0,3}}",
    regex.V1,
)
_PART = regex.compile(r"\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})")
_SIGNED = regex.compile(
    r"(?:^\W{0,4}|[\^~/*-] ?|(?i:regards|thanks|cheers|best|saludos),? )"
    r"(\p{Lu}\p{L}+)(?: \p{Lu}[\p{L}.]*){0,2}(?:[ .]{0,2}$| {1,3}[/|<])",
    regex.MULTILINE,
)
_GREETED = regex.compile(r"\b(?i:hi|hey|hello|dear|hola|hallo)(?: there)?,? (\p{Lu}\p{Ll}+)")
_NO_NAME = wording.FUNCTION_WORDS | wording.OTHER_FUNCTION_WORDS | {"thanks", "regards", "best"}
_LAST_LINES, _LONGEST_NAME = 400, 80


@dataclass(frozen=True, slots=True)
class Subject:
    """`name` is as the summary writes it. One who is only spoken of has no `places`."""

    name: str
    places: frozenset[int]
    is_role: bool = False


class Speakers:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._written = defaultdict[str, set[int]](set)
        for source in sources:
            self._written[source.writer].add(source.place)
        self._whole, self._parts = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for source in sources:
            for name in filter(None, (source.said.speaker, *source.said.aliases)):
                self._whole[name.lower()].add(source.writer)
                for part in _PART.findall(name.partition("@")[0]):
                    self._parts[plain(part.lower())].add(source.writer)
        self._own_parts = set(self._parts)
        self._handles = {name.partition("@")[0] for name in self._whole if "@" in name}
        for name, writer in self._called():
            if (key := plain(name.lower())) not in self._own_parts and key not in _NO_NAME:
                self._parts[key].add(writer)
        self._lengths = sorted({len(name) for name in self._whole if len(name) <= _LONGEST_NAME})

    def at(self, text: str, start: int = 0) -> Subject | None:
        """The speaker or role that the text names at this place."""
        whole = self._whole_name(text, start)
        role = _ROLE.match(text, start)
        if role and len(role[0]) >= len(whole) and (places := self._of_role(not role["agent"])):
            return Subject(role[0], places, is_role=True)
        if opener := _OPENER.match(text, start):
            return Subject(opener[0], self._places({self._sources[0].writer}), is_role=True)
        name = NAME.match(text, start)
        if name and len(name[0]) > len(whole) and (writers := self.named(name.captures("part"))):
            return Subject(name[0], self._places(writers))
        return Subject(whole, self._places(self._whole[whole.lower()])) if whole else None

    def named(self, parts: Sequence[str]) -> set[str]:
        """The writers whom all that is known of this name fits."""
        keys = [plain(key.lower()) for part in parts for key in _PART.findall(part)]
        if not keys or keys[0] in _NO_NAME - {"will", "al"}:
            return set()
        found = [writers for key in keys if len(key) > 1 and (writers := self._with_part(key))]
        return set.intersection(*found) if found else set()

    def is_name(self, word: str) -> bool:
        """Whether a word in lower case is part of what a writer is called."""
        return word in self._own_parts

    def _with_part(self, key: str) -> set[str]:
        """Chris is Christopher or jchris@example.org, where nobody is called just that."""
        if key in self._parts or len(key) < 4 or key in wording.LIGHT:
            return self._parts.get(key, set())
        fitting = (
            part
            for part in self._parts
            if part.startswith(key) or (part[1:].endswith(key) and part in self._handles)
        )
        return {writer for part in fitting for writer in self._parts[part]}

    def _whole_name(self, text: str, start: int) -> str:
        for length in reversed(self._lengths):
            name, after = text[start : start + length], text[start + length : start + length + 1]
            cut = after.isascii() and after.isalnum()
            if name.lower() in self._whole and not cut and name not in wording.COMMON:
                return name
        return ""

    def _of_role(self, customer: bool) -> frozenset[int]:
        roles = ((source.place, source.said.role) for source in self._sources)
        return frozenset(place for place, role in roles if role and (role == CUSTOMER) == customer)

    def _places(self, writers: set[str]) -> frozenset[int]:
        return frozenset(place for writer in writers for place in self._written[writer])

    def _called(self) -> Iterator[tuple[str, str]]:
        """The names that writers sign with, and those by which one of two greets the other."""
        for source in self._sources:
            for name in _SIGNED.findall(source.text, pos=max(len(source.text) - _LAST_LINES, 1)):
                yield name, source.writer
            if len(self._written) == 2 and (greeted := _GREETED.search(source.text, 0, 60)):
                yield greeted[1], next(each for each in self._written if each != source.writer)

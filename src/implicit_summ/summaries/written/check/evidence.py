"""A thread as evidence: its messages by their words, and the few sentences worth a closer look."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from implicit_summ.summaries.digest.turns import is_english
from implicit_summ.summaries.written.brief import Brief, Said
from implicit_summ.summaries.written.check.instructions import without_instructions
from implicit_summ.summaries.written.check.terms import Reading, reading_of, stem_of, tokens_of
from implicit_summ.text.sentences import split_sentences

# So many messages and sentences are read closely, of a speaker's and again of the others'.
_MESSAGES, _PASSAGES = 8, 150


@dataclass(frozen=True, eq=False)
class Passage:
    """One sentence. The title is the first message's, with the `order` -1."""

    source: "Source"
    order: int
    text: str

    @cached_property
    def reading(self) -> Reading:
        return reading_of(self.text, self.source.english)


@dataclass(frozen=True, eq=False)
class Source:
    """One message, without what it tells a language model to do."""

    said: Said
    place: int
    title: str
    text: str
    english: bool

    @property
    def writer(self) -> str:
        return self.said.speaker or f"#{self.place}"

    @cached_property
    def passages(self) -> list[Passage]:
        found = [Passage(self, *each) for each in enumerate(split_sentences(self.text))]
        return [Passage(self, -1, self.title), *found] if self.title else found


class Evidence:
    def __init__(self, brief: Brief) -> None:
        self.sources: list[Source] = []
        english = is_english(" ".join(said.text[:100] for said in brief.messages[:3]), True)
        for place, said in enumerate(brief.messages):
            text = without_instructions(said.text)
            title = "" if place else without_instructions(brief.title)
            own = is_english(" ".join(said.sentences[:5]), english)
            self.sources.append(Source(said, place, title, text, own))
        self._holders = defaultdict[str, list[int]](list)
        for source in self.sources:
            for stem in _stems(source):
                self._holders[stem].append(source.place)

    def holders(self, stem: str) -> list[int]:
        """The places of the messages that have it."""
        return self._holders.get(stem, [])

    def rarity(self, stem: str) -> float:
        return 1 / (1 + math.log(len(self.holders(stem)) or 1))

    def nearest(self, stems: Collection[str], among: Iterable[Source]) -> list[Source]:
        """The few that share the most with these words, in the thread's order."""
        shared = Counter[int]()
        for stem in stems:
            shared.update(dict.fromkeys(self.holders(stem), round(1000 * self.rarity(stem))))
        best = sorted(among, key=lambda source: -shared[source.place])[:_MESSAGES]
        return sorted(best, key=lambda source: source.place)

    def passages(self, stems: frozenset[str], among: Iterable[Source]) -> list[Passage]:
        found = [each for source in self.nearest(stems, among) for each in source.passages]
        if len(found) <= _PASSAGES:
            return found
        best = set(sorted(found, key=lambda each: -len(stems & each.reading.stems))[:_PASSAGES])
        return [each for each in found if each in best]


def _stems(source: Source) -> Collection[str]:
    text = f"{source.title}\n{source.text}"
    if not source.english:
        return reading_of(text, english=False).stems
    return {stem_of(word, True) for word in tokens_of(text)}

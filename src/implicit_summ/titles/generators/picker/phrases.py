"""From each word's chance of being in the title to the phrases with the best expected F."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from implicit_summ.titles.generators.picker.cuts import spans, without_lone_marks
from implicit_summ.titles.generators.picker.grammar import Kind
from implicit_summ.titles.generators.picker.reading import Message, Word

_FINALISTS = 12
# Shares of the expected score: for each gap, for a topic in front, and for a word too many or few.
_GAP_COST, _TOPIC_COST, _LENGTH_COST = 0.01, 0.05, 0.15
_LEAST_TOPIC_CHANCE = 0.3
# An article before these is part of a set phrase.
_AFTER_ARTICLE = frozenset({"lot", "few", "bit", "little", "couple", "same", "number", "while"})
_END_MARKS = " .,;:!…，。；：、！-–—|*=>/~～"


@dataclass(frozen=True, slots=True)
class Phrase:
    score: float
    words: Sequence[Word]
    topic: Word | None = None


@dataclass(frozen=True)
class Aim:
    """`usual` is the number of terms in the writers' own titles, and `asked` the user's."""

    usual: float
    asked: int | None = None

    def score(self, shared: float, length: int, cost: float) -> float:
        missed = 0 if self.asked is None else _LENGTH_COST * abs(length - self.asked)
        return 2 * shared / (length + self.usual) * max(1 - cost, 0.001) / (1 + missed)


def titles(message: Message, chances: Sequence[float], aim: Aim, count: int) -> list[str]:
    """The best first. A message with no words but links has none."""
    chance = {id(word): value for word, value in zip(message.words, chances, strict=True)}
    found = [
        each
        for sentence in message.sentences
        for each in _phrases(sentence.words, chance, message.language, aim)
    ]
    finalists = nlargest(_FINALISTS, found, key=lambda each: each[0])
    topics = [w for w in message.words if chance[id(w)] >= _LEAST_TOPIC_CHANCE and _is_name(w)]
    phrases = []
    for score, shared, length, cost, words in finalists:
        phrases.append(Phrase(score, words))
        held = {term for word in words for term in word.terms}
        if any(":" in word.text for word in words) or words[0].unspaced:
            continue
        for topic in topics:
            if held.isdisjoint(topic.terms):
                size = len(topic.terms)
                more = shared + chance[id(topic)] * size
                phrases.append(
                    Phrase(aim.score(more, length + size, cost + _TOPIC_COST), words, topic)
                )
    phrases.sort(key=lambda phrase: -phrase.score)
    return list(dict.fromkeys(map(_written, phrases)))[:count]


def _phrases(
    words: Sequence[Word], chance: dict[int, float], language: str | None, aim: Aim
) -> Iterator[tuple[float, float, int, float, list[Word]]]:
    spare = [_is_spare(words, place, language) for place in range(len(words))]
    start, done = -1, 0
    for first, last, cost in spans(words, language):
        if first != start:
            start, done, seen, kept, shared, length, gaps = first, first, set(), [], 0.0, 0, 0
        for place in range(done, last + 1):
            word = words[place]
            if spare[place]:
                gaps += bool(kept)
                continue
            kept.append(word)
            length += len(word.terms)
            new = sum(term not in seen for term in word.terms)
            shared += chance[id(word)] * new
            seen.update(word.terms)
        done = last + 1
        if kept and cost < 1:
            cost += _GAP_COST * gaps
            yield aim.score(shared, length, cost), shared, length, cost, kept[:]


def _is_spare(words: Sequence[Word], place: int, language: str | None) -> bool:
    """English headlines go without articles."""
    word = words[place]
    if language != "en" or word.text != word.core or word.after != " " or word.pause:
        return False
    if place and (word.core[0].isupper() or words[place - 1].kind == Kind.NEGATION):
        return word.core == "the"
    if word.kind == Kind.ARTICLE:
        following = words[place + 1]
        return following.core not in _AFTER_ARTICLE and following.kind > Kind.WISH
    return word.core.lower() in ("just", "really", "actually", "basically", "currently", "also")


def _is_name(word: Word) -> bool:
    core = word.core
    return word.kind == Kind.OTHER and len(core) > 2 and core[0].isalpha() and core != core.lower()


def _written(phrase: Phrase) -> str:
    text = "".join(word.text + word.after for word in phrase.words)
    text = without_lone_marks(text).rstrip(_END_MARKS).lstrip("*")
    first = phrase.words[0]
    if first.core.isalpha() and first.core.islower():
        text = text.replace(first.core, first.core.capitalize(), 1)
    return text if phrase.topic is None else f"{phrase.topic.core}: {text}"

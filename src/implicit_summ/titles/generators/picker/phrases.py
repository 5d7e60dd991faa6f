"""From each word's chance of being in the title to the phrases with the best expected F."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import groupby

from implicit_summ.titles.generators.picker.cuts import Span, spans, without_lone_marks
from implicit_summ.titles.generators.picker.grammar import AFTER_ARTICLE, SPARE, Kind
from implicit_summ.titles.generators.picker.reading import Message
from implicit_summ.titles.unsupported.labels import with_capital

_FINALISTS, _MOST_JOINED, _SHORTEST_JOINED, _LONGEST_SUBJECT = 8, 3, 3, 8
# Shares of the expected score: for a word left out, a clause or a topic from elsewhere, and each
# word more or fewer than was asked for.
_GAP_COST, _JOIN_COST, _TOPIC_COST, _LENGTH_COST = 0.005, 0.04, 0.05, 0.15
_LEAST_TOPIC_CHANCE, _COSTLIEST_JOINED = 0.6, 0.1
_END_MARKS, _QUESTION_MARKS = " .,;:!…，。；：、！-–—|*=/~～", "?？"


@dataclass(frozen=True, slots=True)
class Phrase:
    """`parts` are stretches of the message's words, in their order. `topic` is a word's place."""

    parts: tuple[range, ...]
    cost: float
    topic: int | None = None


class Chooser:
    """`usual` is the number of terms in the writers' own titles, and `asked` the user's."""

    def __init__(
        self, message: Message, chances: Sequence[float], usual: float, asked: int | None = None
    ) -> None:
        self._message, self._words, self._chances = message, message.words, chances
        self._usual, self._asked = usual, asked
        self._spare = [self._is_spare(place) for place in range(len(self._words))]

    def titles(self, count: int) -> list[str]:
        """The best first. A message with no words but links has none."""
        scored = list(self._stretches())
        finalists = [phrase for _, phrase in nlargest(_FINALISTS, scored, key=lambda each: each[0])]
        if not finalists:
            finalists = self._first_clause()
        elif self._message.language == "zh":
            clauses = [phrase for _, phrase in scored if self._is_clause(phrase)]
            finalists += [self._joined(phrase, clauses) for phrase in finalists[:_MOST_JOINED]]
        else:
            finalists += list(self._with_topics(finalists))
        finalists.sort(key=self._score, reverse=True)
        return list(dict.fromkeys(map(self._written, finalists)))[:count]

    def _stretches(self) -> Iterator[tuple[float, Phrase]]:
        """Each scored as `_score` does, but from the last one that started at the same word."""
        offset = 0
        for sentence in self._message.sentences:
            found: Iterator[Span] = spans(sentence.words, self._message.language)
            for first, same_start in groupby(found, key=lambda span: span[0]):
                seen: set[str] = set()
                shared, length, done = 0.0, 0, offset + first
                for _, last, cost in same_start:
                    for place in range(done, done := offset + last + 1):
                        if self._spare[place]:
                            continue
                        terms = self._words[place].terms
                        shared += self._chances[place] * len(set(terms) - seen)
                        length += len(terms)
                        seen.update(terms)
                    part = range(offset + first, done)
                    cost += _GAP_COST * sum(self._spare[part.start + 1 : part.stop])
                    yield self._expected(shared, length, cost), Phrase((part,), cost)
            offset += len(sentence.words)

    def _first_clause(self) -> list[Phrase]:
        """Where no cut is safe, a title that is too long is better than one that misleads."""
        end = next(place for place, word in enumerate(self._words, 1) if word.pause)
        has_address = any(word.kind == Kind.ADDRESS for word in self._words[:end])
        return [] if has_address else [Phrase((range(end),), 0.0)]

    def _score(self, phrase: Phrase) -> float:
        places = [place for part in phrase.parts for place in part if not self._spare[place]]
        places += [] if phrase.topic is None else [phrase.topic]
        terms = [(term, self._chances[at]) for at in places for term in self._words[at].terms]
        # A term counts once, with the chance that it has where it first stands.
        return self._expected(sum(dict(reversed(terms)).values()), len(terms), phrase.cost)

    def _expected(self, shared: float, length: int, cost: float) -> float:
        missed = 0 if self._asked is None else _LENGTH_COST * abs(length - self._asked)
        return 2 * shared / (length + self._usual) * max(1 - cost, 0.001) / (1 + missed)

    def _is_clause(self, phrase: Phrase) -> bool:
        inner = self._words[phrase.parts[0].start : phrase.parts[0].stop - 1]
        is_whole = phrase.cost <= _COSTLIEST_JOINED and len(inner) + 1 >= _SHORTEST_JOINED
        return is_whole and not any(word.pause for word in inner)

    def _joined(self, phrase: Phrase, clauses: Sequence[Phrase]) -> Phrase:
        """A Chinese title is a row of short clauses, so those between them can be left out."""
        while len(phrase.parts) < _MOST_JOINED:
            longer = [
                Phrase(
                    tuple(sorted((*phrase.parts, new), key=lambda part: part.start)),
                    phrase.cost + _JOIN_COST,
                )
                for (new,) in (clause.parts for clause in clauses)
                if all(new.stop <= part.start or part.stop <= new.start for part in phrase.parts)
            ]
            if (best := max([phrase, *longer], key=self._score)) is phrase:
                break
            phrase = best
        return phrase

    def _with_topics(self, phrases: Sequence[Phrase]) -> Iterator[Phrase]:
        """As in "Android: App does not start", where the name stands in another sentence."""
        topics = [place for place in range(len(self._words)) if self._is_topic(place)]
        for phrase in phrases:
            words = [self._words[place] for place in phrase.parts[0]]
            held = {term for word in words for term in word.terms}
            if not any(":" in word.text or word.unspaced for word in words):
                for place in topics:
                    if held.isdisjoint(self._words[place].terms):
                        yield Phrase(phrase.parts, phrase.cost + _TOPIC_COST, place)

    def _is_topic(self, place: int) -> bool:
        word = self._words[place]
        if self._chances[place] < _LEAST_TOPIC_CHANCE or word.kind != Kind.OTHER:
            return False
        # In "it does not happen on iOS", iOS is not the topic.
        for earlier in reversed(self._words[:place]):
            if earlier.pause:
                break
            if earlier.kind == Kind.NEGATION:
                return False
        inner = place > 0 and not self._words[place - 1].pause and self._message.language != "de"
        capitals = word.core if inner else word.core[1:]
        return len(word.core) > 2 and word.core[0].isalpha() and capitals != capitals.lower()

    def _is_spare(self, place: int) -> bool:
        """Fillers, and English articles, which headlines go without."""
        word, language = self._words[place], self._message.language
        if word.text != word.core or word.after.strip() or word.pause:
            return False
        before = self._words[place - 1]
        # As in "plan A" and "not just slow". A Chinese filler is one only where a clause opens.
        matters = word.core[0].isupper() or before.kind == Kind.NEGATION or language == "zh"
        if matters and not before.pause:
            return False
        if word.kind == Kind.ARTICLE and language == "en":
            following = self._words[place + 1]
            is_set = following.core in AFTER_ARTICLE or following.kind < Kind.WISH
            return not is_set and not self._opens_clause(place)
        return word.core.lower() in SPARE.get(language or "", ())

    def _opens_clause(self, place: int) -> bool:
        """In "when I tap a row the app is slow", only the article shows where "row" ends."""
        before = self._words[place - 1]
        if not place or before.pause or before.kind <= Kind.WISH or before.core.endswith("ing"):
            return False
        for word in self._words[place : place + _LONGEST_SUBJECT]:
            if word.kind in (Kind.AUXILIARY, Kind.NEGATION, Kind.FAULT):
                return True
            if word.pause or Kind.AND <= word.kind <= Kind.HOW:
                break
        return False

    def _written(self, phrase: Phrase) -> str:
        text = ""
        for part in phrase.parts:
            kept = [self._words[place] for place in part if not self._spare[place]]
            clause = "".join(word.text + word.after for word in kept)
            clause = without_lone_marks(clause).rstrip(_END_MARKS)
            if not self._keeps_question(part):
                clause = clause.rstrip(_QUESTION_MARKS + _END_MARKS)
            if not text:
                clause = clause.replace(kept[0].core, with_capital(kept[0].core), 1)
            text += ("，" if text and text[-1] not in _QUESTION_MARKS else "") + clause
        if "?" not in text:
            text = text.replace("¿", "")
        return text if phrase.topic is None else f"{self._words[phrase.topic].core}: {text}"

    def _keeps_question(self, part: range) -> bool:
        """Of "Can you reset my password?", "Reset my password" asks nothing."""
        first = self._words[part.start]
        opens = part.start == 0 or self._words[part.start - 1].pause
        return opens or first.unspaced or first.kind == Kind.HOW

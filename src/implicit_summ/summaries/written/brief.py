"""A thread as a writer and the check of its sentences get it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from implicit_summ.core.message import Message
from implicit_summ.summaries.digest.people import name_of, short_names
from implicit_summ.summaries.digest.record import Point
from implicit_summ.summaries.digest.thread import Setting, thread_of, title_of, weighed_turns
from implicit_summ.summaries.digest.turns import Statement, Turn
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import length_of

# Each sentence taken from a message makes its next one worth this much less.
_FURTHER = 0.9
# So many are ranked with care. A thread can have thousands, and no writer reads the rest first.
_RANKED = 200


@dataclass(frozen=True, slots=True)
class Said:
    """One message. `speaker` is the name to write, and is empty where nobody is known.

    `text` is all its own words. `sentences` is their prose, without greetings, code and logs, and
    `ranks` gives each one's place among the thread's, from 0 for the one that matters most.
    """

    message: str
    speaker: str
    text: str
    sentences: tuple[str, ...]
    ranks: tuple[int, ...]
    # The speaker's whole name and address, as far as they are known.
    aliases: tuple[str, ...] = ()
    role: str | None = None


@dataclass(frozen=True, slots=True)
class Brief:
    """It never holds a private note.

    The first `essential` ranks tell how the thread began, what is still open, and how it ended.
    """

    title: str
    messages: tuple[Said, ...]
    essential: int = 1

    def within(self, words: int) -> "Brief":
        """With the sentences that matter most and fit, and only the messages that have one."""
        ranked = sorted(
            (rank, place, length_of(sentence))
            for place, said in enumerate(self.messages)
            for rank, sentence in zip(said.ranks, said.sentences, strict=True)
        )
        kept, heard, room = set[int](), set[int](), words
        for rank, place, size in ranked:
            needs = size + (place not in heard)
            # The first is kept whatever its length, since a writer needs something to read.
            if needs <= room or not kept:
                kept.add(rank)
                heard.add(place)
                room -= needs
        return Brief(self.title, tuple(_only(self.messages[n], kept) for n in sorted(heard)))


def brief_of(messages: Sequence[Message], names: dict[str, str]) -> Brief:
    """`names` is as `names_in` gives it. The digest's own points rank first."""
    public = [message for message in messages if not message.private]
    if not public:
        return Brief("", ())
    setting = Setting(names=names)
    turns = weighed_turns(public, setting)
    points = thread_of(public, turns, setting, True).points
    ranks = {each: rank for rank, each in enumerate(_by_rank(turns, points))}
    whole = {each.author: name_of(each.author, names) for each in public if each.author}
    short = short_names(whole)

    def said(turn: Turn) -> Said:
        message, author = turn.message, turn.message.author
        return Said(
            message=message.id,
            speaker=short[author] if author else (message.role or "").title(),
            text=message.text,
            sentences=tuple(each.text for each in turn.statements),
            ranks=tuple(ranks[each] for each in turn.statements),
            aliases=tuple(dict.fromkeys((whole[author], one_line(author)))) if author else (),
            role=message.role,
        )

    essential = sum(_is_essential(point, points) for point in points)
    return Brief(one_line(title_of(public)), tuple(map(said, turns)), essential)


def _by_rank(turns: Sequence[Turn], points: Sequence[Point]) -> list[Statement]:
    """The points, then a sentence of each message that has none, then the best of the rest."""
    every = sorted((each for turn in turns for each in turn.statements), key=lambda s: -s.worth)
    placed = {(each.turn.message.id, each.start): each for each in every}
    ordered = sorted(points, key=lambda point: not _is_essential(point, points))
    ranked = [placed[point.message, point.start] for point in ordered]
    taken = Counter(each.turn for each in ranked)
    left = [each for each in every[:_RANKED] if each not in ranked]

    def gain(each: Statement) -> tuple[bool, bool, float]:
        fit = not (each.is_polite or each.fragment or each.leans_on)
        return fit, not taken[each.turn], each.worth * _FURTHER ** taken[each.turn]

    while left:
        left.remove(best := max(left, key=gain))
        ranked.append(best)
        taken[best.turn] += 1
    return list(dict.fromkeys([*ranked, *every]))


def _is_essential(point: Point, points: Sequence[Point]) -> bool:
    return point is points[0] or bool(point.open) or point.kind == "outcome"


def _only(said: Said, ranks: set[int]) -> Said:
    kept = [pair for pair in zip(said.sentences, said.ranks, strict=True) if pair[1] in ranks]
    return replace(said, sentences=tuple(s for s, _ in kept), ranks=tuple(r for _, r in kept))

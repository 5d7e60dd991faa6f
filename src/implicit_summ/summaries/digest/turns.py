"""A thread as the digest sees it: turns, and the whole sentences that each of them holds."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise

from implicit_summ.core.message import CUSTOMER, Message
from implicit_summ.summaries.digest.acts import Act, act_of
from implicit_summ.summaries.digest.fragments import asides, is_fragment
from implicit_summ.summaries.digest.outcomes import NONE, VERDICT, firmness
from implicit_summ.summaries.digest.questions import has_lost_characters, is_question
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.dates import moment_of
from implicit_summ.text.prose import code_spans
from implicit_summ.text.sentences import Span, length_of
from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import word_count, words

# Words that start alike count as one, which serves as a stemmer in most languages.
_STEM = 6
_ENGLISH = frozenset(
    words("the and to of that it you for this with have be not are we can please my your i is")
)
_FOREIGN = frozenset(
    words("der die das und nicht ich ist bitte sie el los las que por para una es le les des est")
    + words("je pas vous il che di non não uma het een niet ik och att jest nie la de en")
)
_POLITE = frozenset(
    words("thanks thank sorry apologies apologize apologise understand wishes happy luck")
)
_YES_OR_NO = frozenset(words("yes yep yeah no nope sure ja nein sí oui"))
# A reply that asks back or promises is an answer only if it also tells this many words.
_WORDS_OF_AN_ANSWER = 18
_LEANING = frozenset(
    words("it this that these those they he she but and or which however otherwise then also")
    + words("instead therefore thus hence because with so")
)
_THANKS = re.compile(r"\b(?:thank|thx|cheers|great|perfect|gracias|danke|merci)", re.IGNORECASE)
_OPENING = 150
_LIST_ITEM = re.compile(r"(?:^|\n)[ \t]*(?:[-*•–#]+|\(?\d\d?[.)])[ \t]*$")


@dataclass(eq=False, slots=True)
class Statement:
    """A sentence that could become a point. `start` and `end` are its place in the message."""

    turn: "Turn"
    start: int
    end: int
    text: str
    words: list[str]
    size: int
    stems: frozenset[str]
    act: Act
    firmness: int
    listed: bool
    fragment: bool
    # What the replies did with it: who quoted it, with the answer's start, and how much they echo.
    quoted_by: list[tuple["Turn", int]] = field(default_factory=list)
    echo: float = 0.0
    # The share of the title's words that it holds.
    on_title: float = 0.0
    worth: float = 0.0
    # The sentence before, if this one opens with a word that needs it: "She", "However".
    leans_on: "Statement | None" = None

    @property
    def is_question(self) -> bool:
        return is_question(self.text, self.turn.garbled)

    @property
    def is_polite(self) -> bool:
        return self.act is Act.COURTESY or not _POLITE.isdisjoint(self.words[:3])

    @property
    def is_yes_or_no(self) -> bool:
        return self.words[0] in _YES_OR_NO


@dataclass(eq=False, slots=True)
class Turn:
    message: Message
    place: int
    moment: datetime | None
    parent: "Turn | None"
    english: bool
    garbled: bool
    statements: list[Statement] = field(default_factory=list)
    stems: frozenset[str] = frozenset()
    replies: list["Turn"] = field(default_factory=list)
    opener: "Turn" = field(init=False, repr=False)
    # The nearest turn above it that is someone else's, and in a helpdesk the other side's.
    answers: "Turn | None" = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.opener = self if self.parent is None else self.parent.opener
        above = self.parent
        if above is not None and (above.message.private or above.side == self.side):
            above = above.answers
        self.answers = above if above is None or above.side != self.side else above.answers

    @property
    def side(self) -> str | bool:
        return self.speaker if self.message.role is None else self.message.role == CUSTOMER

    @property
    def speaker(self) -> str:
        """With no author and no role, each message counts as someone else's."""
        return self.message.author or self.message.role or f"#{self.place}"

    @property
    def has_substance(self) -> bool:
        """Bare thanks or "same here" have none. Code has, and so has an attachment with no text."""
        if self.statements:
            return not (self.does(Act.ASIDE) and self.is_slight and not self.does(Act.ASK))
        text = self.message.text
        return not text or "://" in text or bool(code_spans(text))

    @property
    def is_slight(self) -> bool:
        """Whether it says too little to be an answer, beside what it asks or promises."""
        idle = (Act.ASK, Act.PROMISE, Act.COURTESY, Act.ASIDE)
        telling = [each for each in self.statements if each.act not in idle]
        if any(each.firmness >= VERDICT for each in telling):
            return False
        if any(each.is_yes_or_no for each in telling) and not self.does(Act.PROMISE):
            return False
        return sum(each.size for each in telling if not each.is_polite) < _WORDS_OF_AN_ANSWER

    @property
    def thanks(self) -> bool:
        return _THANKS.search(self.message.text, 0, _OPENING) is not None

    def first(self, act: Act) -> Statement | None:
        return next((statement for statement in self.statements if statement.act is act), None)

    def does(self, *acts: Act) -> bool:
        return any(statement.act in acts for statement in self.statements)


def turns_of(thread: Sequence[Message], spans: Callable[[Message], Iterable[Span]]) -> list[Turn]:
    """A turn for each message. One whose parent is not among them answers the one before it."""
    turns: list[Turn] = []
    by_id: dict[str | None, Turn] = {}
    for place, message in enumerate(thread):
        parent = by_id.get(message.parent_id, turns[-1] if turns else None)
        english = is_english(message.text, parent is None or parent.english)
        moment, garbled = moment_of(message.date or ""), has_lost_characters(message.text)
        turn = Turn(message, place, moment, parent, english, garbled)
        aside = asides(message.text)
        found = (_statement(turn, *span, aside) for span in spans(message))
        turn.statements = list(filter(None, found))
        turn.stems = frozenset().union(*(statement.stems for statement in turn.statements))
        for before, statement in pairwise(turn.statements):
            points_back = len(statement.stems) < 2 and "this" in statement.words
            statement.leans_on = before if points_back or statement.words[0] in _LEANING else None
        if parent is not None and parent.speaker != turn.speaker:
            parent.replies.append(turn)
        by_id[message.id] = turn
        turns.append(turn)
    return turns


def stems_of(found: Sequence[str]) -> frozenset[str]:
    """The words that say what a text is about. In a script with no spaces, pairs of characters."""
    stems = {word.removesuffix("s")[:_STEM] for word in telling_words(found) if len(word) > 2}
    if not "".join(found).isascii() and word_count(list(found)) < len(found):
        stems |= {a + b for a, b in pairwise(found) if len(a + b) == 2 and not (a + b).isascii()}
    return frozenset(stems)


def is_english(text: str, otherwise: bool) -> bool:
    """By its commonest words. A text too short to tell is taken to be `otherwise`."""
    found = words(text[: 2 * _OPENING])
    lead = sum((word in _ENGLISH) - (word in _FOREIGN or not word.isascii()) for word in found)
    return lead > 0 if lead > 0 or -lead > len(found) / 10 else otherwise


def _statement(turn: Turn, start: int, end: int, aside: Sequence[Span]) -> Statement | None:
    body = turn.message.text
    text = one_line(body[start:end])
    if not (found := words(text)):
        return None
    act = act_of(text, turn.english, turn.garbled)
    listed = _LIST_ITEM.search(body[max(start - 12, 0) : start]) is not None
    fragment = is_fragment(body, start, end)
    # The orders in a report or a list are steps: "Open the app."
    step = (
        act is Act.SUGGEST and (listed or turn.message.role == CUSTOMER) and "please" not in found
    )
    if step or (act is not Act.ASK and any(first <= start < last for first, last in aside)):
        act, fragment = Act.TELL, True
    idle = act in (Act.ASK, Act.COMPLAIN, Act.PROMISE) or text.startswith("(")
    settles = NONE if idle else firmness(text)
    size, stems = length_of(text), stems_of(found)
    return Statement(turn, start, end, text, found, size, stems, act, settles, listed, fragment)

"""Which statements become a thread's points, within a number of words."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from implicit_summ.summaries.digest.acts import Act
from implicit_summ.summaries.digest.exchange import Exchange
from implicit_summ.summaries.digest.outcomes import PROGRESS, VERDICT, gives_a_reason
from implicit_summ.summaries.digest.state import Standing
from implicit_summ.summaries.digest.turns import Statement, Turn

# A statement that shares this much of its words with a chosen one says the same again.
_SAME = 0.7
# Each point taken from a message makes its next one worth this much less.
_FURTHER = 0.85
# What is worth less than this share of the thread's best is left out, although there is room.
_FLOOR = 0.35
_MOST_OUTCOMES = 2
# With fewer telling words, a sentence says nothing by itself.
_FEWEST_STEMS, _BRIEF = 3, 3
# The statements that are considered, for each word of the summary.
_CHOICES = 2
# A message gets a point for this many of the summary's words. One with no reply gets fewer.
_WORDS_PER_POINT, _WORDS_PER_POINT_ALONE, _FEWEST_POINTS = 25, 40, 2
# What is left of the worth of a sentence that leans on one not shown, and of a fragment.
_DANGLING, _UNFIT = 0.7, 0.4
_EARLY, _EARLY_TURNS = 0.2, 2
# An answer is worth more once its request is shown.
_PAIRED = 1.2
# The longest that a part's statement should be, as a multiple of an even share of the words.
# A shorter one stands in for it only if that is nearly as good.
_SHARE, _NEARLY = 1.3, 0.75


@dataclass
class Choice:
    """`cost` gives the words that a speaker's name takes before a turn's first statement."""

    words: int
    cost: Callable[[Turn], int]
    chosen: list[Statement] = field(default_factory=list)
    topic: Statement | None = None
    outcomes: list[Statement] = field(default_factory=list)
    taken: Counter[Turn] = field(default_factory=Counter)
    _stems: set[str] = field(default_factory=set)
    _used: int = 0

    @property
    def room(self) -> int:
        return self.words - self._used

    def needs(self, statement: Statement) -> int:
        return statement.size + (0 if self.taken[statement.turn] else self.cost(statement.turn))

    def can_take(self, statement: Statement) -> bool:
        return self.needs(statement) <= self.room and not repeats(statement, self.chosen)

    def take(self, statement: Statement) -> None:
        self._used += self.needs(statement)
        self.chosen.append(statement)
        self.taken[statement.turn] += 1
        self._stems |= statement.stems

    def gain(self, statement: Statement) -> float:
        taken = self.taken[statement.turn]
        known = len(statement.stems & self._stems) / (len(statement.stems) + 1)
        return _alone(statement, self.chosen) * _FURTHER**taken * (1 - known / 3)


def repeats(statement: Statement, others: Collection[Statement]) -> bool:
    return any(_says_the_same(statement, other) for other in others)


def _says_the_same(one: Statement, other: Statement) -> bool:
    """An answer may use its question's words. A number or a "not" makes a like sentence another."""
    mine, theirs = set(one.words), set(other.words)
    if len(mine & theirs) < _SAME * max(len(mine), len(theirs)):
        return False
    if Act.ASK in (one.act, other.act) and (one.act, one.stems) != (other.act, other.stems):
        return False
    return not any(word.isdigit() or word in ("not", "t", "no") for word in mine ^ theirs)


def choose(
    turns: Sequence[Turn],
    exchange: Exchange,
    standing: Standing,
    new: Collection[Turn],
    choice: Choice,
) -> None:
    """First one statement for each part that the thread has, then the best of the rest."""
    spoken = [turn for turn in turns if turn.statements]
    if not spoken:
        return
    outcomes = _outcomes(spoken, standing)
    asked = _by_worth([request.statement for request in standing.open])
    parts = [as_topics(spoken[0].statements), asked, outcomes]
    # A ticket's status does not know of what its customer has raised since.
    raised = spoken[-1].first(Act.COMPLAIN) or spoken[-1].first(Act.ASK)
    parts.append(list(filter(None, [standing.reason or raised])))
    parts.append(_by_worth([each for turn in new for each in turn.statements]))
    parts += [_first_reply(spoken, exchange), outcomes[1:_MOST_OUTCOMES]]
    parts.append(
        [] if outcomes and gives_a_reason(outcomes[0].text) else _last_word(spoken, outcomes)
    )
    parts = [part for part in (*parts, asked[1:]) if part]
    longest = _SHARE * choice.room / min(len(parts), 3)
    for part in parts:
        fitting = [each for each in part if choice.can_take(each)]
        if fitting and not any(each in choice.chosen for each in part):
            good = (each for each in fitting[:3] if _alone(each) >= _NEARLY * _alone(fitting[0]))
            choice.take(next((each for each in good if each.size <= longest), fitting[0]))
    for before in [each.leans_on for each in asked if each in choice.chosen]:
        if before is not None and choice.can_take(before):
            choice.take(before)
    partners = _partners(exchange)
    for other in [partners.get(each) for each in choice.chosen]:
        if other is not None and choice.can_take(other):
            choice.take(other)
    _fill(spoken, exchange, outcomes, new, choice)
    opening = [each for each in choice.chosen if each.turn is spoken[0]]
    if opening:
        earliest = min(opening, key=lambda each: each.start)
        choice.topic = opening[0] if earliest in exchange.requests else earliest
    choice.outcomes = [each for each in choice.chosen if each in outcomes]


def _partners(exchange: Exchange) -> dict[Statement, Statement]:
    """Each request's answer, and each answer's request."""
    pairs = {asked: each.answer for asked, each in exchange.requests.items() if each.answer}
    return {answer: asked for asked, answer in pairs.items()} | pairs


def as_topics(statements: Sequence[Statement]) -> list[Statement]:
    """Best first. People say what a message is about at its start, in its title's words."""
    fitness = {
        each: _alone(each) * (1 + place) ** -_EARLY * (1 + each.on_title)
        for place, each in enumerate(statements)
    }
    return sorted(statements, key=lambda each: -fitness[each])


def _by_worth(statements: Sequence[Statement]) -> list[Statement]:
    return sorted(statements, key=lambda each: -_alone(each))


def _alone(statement: Statement, chosen: Collection[Statement] = ()) -> float:
    """Its worth to a reader who sees nothing else of its message than what is chosen."""
    dangles = statement.leans_on is not None and statement.leans_on not in chosen
    unfit = statement.is_polite or statement.fragment or not statement.stems
    unfit |= statement.act is Act.ASK and len(statement.stems) < 2
    return statement.worth * _DANGLING**dangles * _UNFIT**unfit


def _outcomes(turns: Sequence[Turn], standing: Standing) -> list[Statement]:
    """The firmest and latest first. What a later complaint has overtaken is no outcome."""
    if standing.state in ("waiting", "info"):
        return []
    found: list[Statement] = []
    for turn in turns[1:]:
        settling = [each for each in turn.statements if each.firmness >= PROGRESS]
        if turn.speaker == turns[0].speaker:
            settling += [each for each in turn.statements if each.act is Act.CONFIRM]
        if turn.does(Act.COMPLAIN) and not settling:
            found.clear()
        found += settling

    def firm(each: Statement) -> tuple[bool, bool, int, int]:
        confirms = each.act is Act.CONFIRM
        settled = confirms or each.firmness >= VERDICT
        return settled, confirms or gives_a_reason(each.text), each.turn.place, -each.start

    return sorted(dict.fromkeys(found), key=firm, reverse=True)


def _first_reply(turns: Sequence[Turn], exchange: Exchange) -> list[Statement]:
    """The answer to what the thread opened with, or else the best that anyone else said."""
    opening = (exchange.requests.get(each) for each in turns[0].statements)
    answers = [request.answer for request in opening if request and request.answer]
    others = [
        each
        for turn in turns
        if turn.speaker != turns[0].speaker
        for each in turn.statements
        if _stands_alone(each) and each.leans_on is None
    ]
    said = [a for a in answers if (a.size > 1 and not a.fragment) or len(a.turn.statements) == 1]
    return _by_worth(said) or _by_worth(others)


def _last_word(turns: Sequence[Turn], outcomes: Sequence[Statement]) -> list[Statement]:
    """With no outcome that explains itself, the latest reply tells where the matter was left."""
    for turn in reversed(turns):
        said = [each for each in turn.statements if each not in outcomes and _stands_alone(each)]
        said = [each for each in said if each.leans_on is None and _is_to_the_point(each)]
        if said and turn.speaker != turns[0].speaker:
            return sorted(as_topics(said), key=lambda each: -each.firmness)
    return []


def _fill(
    turns: Sequence[Turn],
    exchange: Exchange,
    outcomes: Sequence[Statement],
    new: Collection[Turn],
    choice: Choice,
) -> None:
    left = [
        each for turn in turns for each in turn.statements if _can_fill(each, exchange, outcomes)
    ]
    per_point = _WORDS_PER_POINT if len(turns) > 1 else _WORDS_PER_POINT_ALONE
    most = max(choice.words // per_point, _FEWEST_POINTS)
    # Each pick costs a pass over these, and a thread can have thousands.
    left = sorted(left, key=lambda each: (each.turn not in new, -each.worth))[
        : _CHOICES * choice.words
    ]
    floor = _FLOOR * max((each.worth for each in left), default=0)
    decided = [each for each in turns[-1].statements if each.firmness >= VERDICT]
    quoted = [each for each in left if each.quoted_by]
    answer_to = {asked: request.answer for asked, request in exchange.requests.items()}
    partner = _partners(exchange)

    def has_room(each: Statement) -> bool:
        return choice.needs(each) <= choice.room and choice.taken[each.turn] < most

    while left := list(filter(has_room, left)):
        wanted = {*map(answer_to.get, choice.chosen), *outcomes, *decided, *quoted}
        gains = {
            each: choice.gain(each) * _PAIRED ** (2 * (each in wanted) + 2 * (each.turn in new))
            for each in left
        }
        best = max(left, key=gains.__getitem__)
        if gains[best] < floor:
            return
        left.remove(best)
        # A question would seem open without its answer, and a "Yes" or a "She" needs its cause.
        other = partner.get(best) or best.leans_on
        pair = [best] if other is None or other in choice.chosen else [best, other]
        if all(map(choice.can_take, pair)) and sum(map(choice.needs, pair)) <= choice.room:
            for each in pair:
                choice.take(each)


def _can_fill(statement: Statement, exchange: Exchange, outcomes: Sequence[Statement]) -> bool:
    if statement in outcomes:
        return statement in outcomes[:_MOST_OUTCOMES]
    request = exchange.requests.get(statement)
    if request and request.answered_in and not request.answer and statement.turn.place:
        return False
    return _stands_alone(statement) and _is_to_the_point(statement)


def _is_to_the_point(statement: Statement) -> bool:
    """Threads wander. What shares no word with the opening must have been singled out."""
    turn = statement.turn
    near = turn.place <= _EARLY_TURNS or not statement.stems.isdisjoint(turn.opener.stems)
    return bool(near or statement.on_title or statement.quoted_by or statement.firmness)


def _stands_alone(statement: Statement) -> bool:
    if statement.is_polite or statement.fragment or statement.act is Act.ASIDE:
        return False
    singled_out = statement.on_title or statement.quoted_by or statement.firmness
    # A short message has no room for filler: "Correction, it is room 14."
    brief = len(statement.turn.statements) <= _BRIEF and statement.stems and statement.size > 2
    return len(statement.stems) >= _FEWEST_STEMS or bool(singled_out or brief)

"""The give and take of a thread: which request each reply answers, and which are still open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.digest.acts import Act
from implicit_summ.summaries.digest.outcomes import CLOSING, VERDICT
from implicit_summ.summaries.digest.people import addressees, called_by_name
from implicit_summ.summaries.digest.requests import is_worded_as_request
from implicit_summ.summaries.digest.turns import Statement, Turn, stems_of
from implicit_summ.text.words import words

# A reply that asks back or promises is an answer only if it also tells this many words.
_WORDS_OF_AN_ANSWER = 18
_YES_OR_NO = frozenset(("yes", "yep", "yeah", "no", "nope", "sure", "ja", "nein", "sí", "oui"))
# More requests than this in one message are a questionnaire, and the first stand for the rest.
_MOST_IN_A_TURN = 8
_WANTS_A_REPLY = re.compile(
    r"(?i)\b(?:(?:can|could|would|will) you|please|let (?:me|us) know|(?:what|which)\b.*\byou)"
)
_EMPTY = stems_of(words("know think advise possible right sense"))


@dataclass(eq=False, slots=True)
class Request:
    statement: Statement
    asked_of: list[str]
    # Put to its people by name or by address, and not only by its place in the thread.
    direct: bool
    answered_in: Turn | None = None
    answer: Statement | None = None
    # Who has said that they will come back to it.
    promise: Statement | None = None
    # A question in return, which the asker must answer first.
    held_by: "Request | None" = None


@dataclass
class Exchange:
    requests: dict[Statement, Request] = field(default_factory=dict)
    pending: list[Request] = field(default_factory=list)

    @property
    def open(self) -> list[Request]:
        return [request for request in self.pending if request.held_by not in self.pending]


def follow(turns: Sequence[Turn], names: dict[str, str], has_recipients: bool) -> Exchange:
    """Go through the turns in order. A private note neither answers nor asks anything."""
    exchange = Exchange()
    people: dict[str, None] = {}
    for turn in turns:
        message = turn.message
        people |= dict.fromkeys(filter(None, (message.author, *message.to, *message.cc)))
        if message.private:
            continue
        facing = [request for request in exchange.pending if _faces(turn, request)]
        asked = []
        if asking := _asking(
            turn, replying=bool(facing) or bool(message.parent_text and not message.forwarded)
        ):
            usual = addressees(turn, turns[: turn.place], has_recipients)
            for statement in asking:
                called = called_by_name(statement, people, names)
                if called or usual is not None:
                    direct = bool(called or message.to or message.role)
                    asked.append(Request(statement, called or usual or [], direct))
        _respond(turn, facing, asked)
        exchange.pending = [each for each in exchange.pending if _outlasts(each, turn)] + asked
        exchange.requests |= {request.statement: request for request in asked}
    return exchange


def _asking(turn: Turn, replying: bool) -> list[Statement]:
    """A suggestion wants an answer, unless it is itself one."""
    if any(statement.firmness == CLOSING for statement in turn.statements) and turn.place:
        return []
    opens = not replying and (turn.parent is None or bool(turn.message.forwarded))
    proposes = opens or turn.message.role == CUSTOMER
    asking = [
        each for each in turn.statements if each.act is Act.ASK or (proposes and _proposes(each))
    ]
    # On a list, whoever gives an answer also thinks aloud.
    by_helper = turn.speaker != turn.opener.speaker
    if by_helper and not (turn.message.to or turn.message.role) and not _is_slight(turn):
        asking = [each for each in asking if _WANTS_A_REPLY.search(each.text)]
    asking = [each for each in asking if not each.fragment] or asking[:1]
    # "Please let me know" adds nothing to the question before it.
    return ([each for each in asking if each.stems - _EMPTY] or asking[:1])[:_MOST_IN_A_TURN]


def _proposes(statement: Statement) -> bool:
    sure = statement.act is Act.SUGGEST and not statement.fragment
    return sure and (not statement.turn.english or is_worded_as_request(statement.text))


def _faces(turn: Turn, request: Request) -> bool:
    """Whether a turn can be the answer: it is by someone else, who was asked or replies to it."""
    asker = request.statement.turn
    if turn.speaker == asker.speaker:
        return False
    if asker.message.role and turn.message.role:
        if asker.message.role == CUSTOMER:
            return turn.message.role != CUSTOMER
        return turn.message.role == CUSTOMER or _is_below(turn, asker)
    return turn.message.author in request.asked_of or _is_below(turn, asker)


def _is_below(turn: Turn | None, above: Turn) -> bool:
    while turn is not None and turn.place > above.place:
        turn = turn.parent
    return turn is above


def _respond(turn: Turn, facing: list[Request], asked: list[Request]) -> None:
    telling = [each for each in turn.statements if each.act not in (Act.ASK, Act.PROMISE)]
    promise = next((each for each in turn.statements if each.act is Act.PROMISE), None)
    pairs = {request: _answer_to(request.statement, turn, telling) for request in facing}
    slight = _is_slight(turn)
    # What is not tied to one request may answer any of them.
    tied = {answer for answer in pairs.values() if answer is not None}
    loose = [each for each in telling if each not in tied and each.act is not Act.COURTESY]
    for request, answer in pairs.items():
        quoted = any(reply is turn for reply, _ in request.statement.quoted_by)
        if promise and slight and not quoted:
            request.promise, request.asked_of = promise, list(filter(None, [turn.message.author]))
        elif asked and slight and not (quoted and answer) and request.held_by is None:
            request.held_by = asked[0]
        elif _only_joins_in(turn, request, telling):
            continue
        elif answer or loose or not _stands_apart(request, pairs):
            request.answered_in = turn
            request.answer = answer or max(loose or telling, key=_fitness, default=None)


def _is_slight(turn: Turn) -> bool:
    """Whether it says too little to be an answer, beside what it asks or promises."""
    idle = (Act.ASK, Act.PROMISE, Act.COURTESY)
    telling = [each for each in turn.statements if each.act not in idle]
    if any(each.firmness >= VERDICT or each.words[0] in _YES_OR_NO for each in telling):
        return False
    return sum(each.size for each in telling) < _WORDS_OF_AN_ANSWER


def _only_joins_in(turn: Turn, request: Request, telling: list[Statement]) -> bool:
    """Bare thanks and a bystander's "same here" answer nothing. Code or an attachment does."""
    if not turn.statements:
        return not turn.shows_something
    bystander = turn.message.author not in request.asked_of and request.statement.turn.place == 0
    return bystander and bool(telling) and all(each.act is Act.COMPLAIN for each in telling)


def _stands_apart(request: Request, pairs: dict[Request, Statement | None]) -> bool:
    """Whether it is a matter of its own, which the answers to its neighbours leave out."""
    stems = request.statement.stems
    answered = [other.statement.stems for other, answer in pairs.items() if answer is not None]
    kept = request.direct or not request.statement.turn.place
    return (
        kept and bool(answered) and len(stems) >= 2 and not any(stems & other for other in answered)
    )


def _answer_to(request: Statement, turn: Turn, telling: list[Statement]) -> Statement | None:
    """What follows the request's quote, or else the sentence that takes up most of its words."""
    starts = [start for start, _ in turn.message.inline_quotes]
    for reply, start in request.quoted_by:
        if reply is turn:
            end = min((other for other in starts if other > start), default=len(turn.message.text))
            below = [each for each in telling if start <= each.start < end]
            return next(iter(below), None)
    sharing = [each for each in telling if each.stems & request.stems]
    return max(sharing, key=lambda each: _fitness(each, request), default=None)


def _fitness(answer: Statement, request: Statement | None = None) -> float:
    shared = len(answer.stems & request.stems) if request else 0
    opens = answer is answer.turn.statements[0] and answer.words[0] in _YES_OR_NO
    return answer.worth * (1 + 0.2 * min(shared, 3) + opens)


def _outlasts(request: Request, turn: Turn) -> bool:
    if request.answered_in is not None:
        return False
    if any(statement.firmness == CLOSING for statement in turn.statements):
        return False
    asker = request.statement.turn
    if turn.does(Act.CONFIRM) and not turn.does(Act.COMPLAIN):
        # The opener's "it works now" also makes the questions put to them needless.
        return turn.speaker != asker.speaker and turn.message.author not in request.asked_of
    if turn.speaker == asker.speaker:
        if asker.place and any(statement.firmness >= VERDICT for statement in turn.statements):
            return False
        # Whoever has had a reply, and does not ask again, is content with it.
        content = bool(asker.replies) and asker.replies[0].place < turn.place
        return (
            not content
            or bool(request.promise or request.held_by)
            or not asker.replies[0].statements
        )
    if turn.message.author in request.asked_of and not turn.statements:
        # Thanks for an answer take its "please do so" as advice.
        return _is_slight(asker) or "?" in request.statement.text or not asker.place
    # A list that talks on has dropped a question from its middle.
    return request.direct or bool(request.promise) or not asker.place

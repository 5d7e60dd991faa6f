"""The give and take of a thread: which request each reply answers, and which are still open."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.digest.acts import Act
from implicit_summ.summaries.digest.asking import Request, requests_of
from implicit_summ.summaries.digest.outcomes import CLOSING, VERDICT
from implicit_summ.summaries.digest.people import Company
from implicit_summ.summaries.digest.turns import Statement, Turn

# Every turn is held against these, so a thread that only ever asks forgets its oldest.
_MOST_PENDING = 100


@dataclass
class Exchange:
    requests: dict[Statement, Request] = field(default_factory=dict)
    pending: list[Request] = field(default_factory=list)

    @property
    def open(self) -> list[Request]:
        return [request for request in self.pending if request.held_by not in self.pending]


def follow(turns: Sequence[Turn], company: Company) -> Exchange:
    """Go through the turns in order. A private note neither answers nor asks anything."""
    exchange = Exchange()
    for turn in turns:
        if turn.message.private:
            continue
        facing = [request for request in exchange.pending if _faces(turn, request)]
        quotes_a_mail = bool(turn.message.parent_text and not turn.message.forwarded)
        asked = requests_of(turn, company, answering=bool(facing) or quotes_a_mail)
        _respond(turn, facing, asked)
        _hand_over(turn, facing)
        kept = [request for request in exchange.pending if _outlasts(request, turn)]
        exchange.pending = (kept + asked)[-_MOST_PENDING:]
        exchange.requests |= {request.statement: request for request in asked}
    return exchange


def _faces(turn: Turn, request: Request) -> bool:
    """Whether a turn can be the answer: it is by someone else, who was asked or replies to it."""
    asker, reply = request.statement.turn, turn.message
    if turn.speaker == asker.speaker:
        return False
    if asker.message.role and reply.role:
        if asker.message.role == CUSTOMER:
            return reply.role != CUSTOMER
        return reply.role == CUSTOMER or _is_below(turn, asker)
    # What one recipient writes to another does not reach the asker.
    if reply.to and _got(reply.author, asker) and not _got(asker.message.author, turn):
        return False
    return reply.author in request.asked_of or _is_below(turn, asker)


def _got(person: str | None, turn: Turn) -> bool:
    return person in turn.message.to or person in turn.message.cc


def _is_below(turn: Turn | None, above: Turn) -> bool:
    while turn is not None and turn.place > above.place:
        turn = turn.parent
    return turn is above


def _respond(turn: Turn, facing: list[Request], asked: list[Request]) -> None:
    if not facing or not turn.has_substance:
        return
    author, asking = turn.message.author, {request.statement for request in asked}
    telling = [
        each
        for each in turn.statements
        if each not in asking and not each.is_question and each.act not in (Act.PROMISE, Act.ASIDE)
    ]
    plain = [each for each in telling if not each.is_polite]
    promise = turn.first(Act.PROMISE) if turn.is_slight else None
    # An agent's question comes with a few words of sympathy, which answer nothing.
    asks_back = asked and (
        not plain or (turn.message.role not in (None, CUSTOMER) and turn.is_slight)
    )
    pairs = {request: _answer_to(request.statement, turn, telling) for request in facing}
    # What is not tied to one request may answer any of them.
    loose = [each for each in plain if each not in pairs.values() and each.leans_on is None]
    for request, answer in pairs.items():
        quoted = answer is not None and any(by is turn for by, _ in request.statement.quoted_by)
        onlooker = author not in request.asked_of and _got(author, request.statement.turn)
        # Whoever was asked something else is answering that.
        busy = any(author in other.asked_of for other in facing)
        if onlooker and request.asked_of and not quoted and (busy or not (answer or promise)):
            continue
        if promise and not quoted and not (answer and len(facing) > 1):
            request.promise, request.asked_of = promise, list(filter(None, [author]))
        elif asks_back and not quoted and request.held_by is None:
            request.held_by = asked[0]
        elif _is_for_each(request) and author in request.asked_of:
            request.asked_of = [person for person in request.asked_of if person != author]
        elif answer or loose or not _stands_apart(request, pairs):
            request.answered_in = turn
            request.answer = answer or max(loose or plain or telling, key=_fitness, default=None)


def _hand_over(turn: Turn, facing: list[Request]) -> None:
    """ "Looping in Cy" passes a request to whoever is new among the recipients."""
    for request in facing if turn.does(Act.ASIDE) else ():
        asker = request.statement.turn
        recipients = (*turn.message.to, *turn.message.cc)
        added = [p for p in recipients if p != asker.message.author and not _got(p, asker)]
        if added and turn.message.author in request.asked_of:
            request.asked_of = added


def _is_for_each(request: Request) -> bool:
    return len(request.asked_of) > 1 and "each of you" in request.statement.text


def _stands_apart(request: Request, pairs: dict[Request, Statement | None]) -> bool:
    """Whether it is a matter of its own, which the answers to its neighbours leave out."""
    stems = request.statement.stems
    answered = [other.statement.stems for other, answer in pairs.items() if answer is not None]
    kept = request.direct or not request.statement.turn.place
    return kept and bool(answered and stems) and not any(stems & other for other in answered)


def _answer_to(request: Statement, turn: Turn, telling: list[Statement]) -> Statement | None:
    """What follows the request's quote, or else the sentence that takes up most of its words."""
    starts = [start for start, _ in turn.message.inline_quotes]
    for reply, start in request.quoted_by:
        if reply is turn:
            end = min((other for other in starts if other > start), default=len(turn.message.text))
            return next((each for each in telling if start <= each.start < end), None)
    sharing = [each for each in telling if each.stems & request.stems]
    return max(sharing, key=lambda each: _fitness(each, request), default=None)


def _fitness(answer: Statement, request: Statement | None = None) -> float:
    shared = len(answer.stems & request.stems) if request else 0
    opens = answer is answer.turn.statements[0] and answer.is_yes_or_no
    return answer.worth * (1 + 0.2 * min(shared, 3) + opens)


def _outlasts(request: Request, turn: Turn) -> bool:
    firmness = max((statement.firmness for statement in turn.statements), default=0)
    if request.answered_in is not None or firmness == CLOSING:
        return False
    asker = request.statement.turn
    if turn.does(Act.CONFIRM) and not turn.does(Act.COMPLAIN):
        # The opener's "it works now" also makes the questions put to them needless.
        return turn.speaker != asker.speaker and turn.message.author not in request.asked_of
    if not request.direct and turn.speaker == turn.opener.speaker and asker.replies and turn.thanks:
        return False
    if turn.speaker == asker.speaker:
        if asker.place and firmness >= VERDICT:
            return False
        # Whoever has had an answer to part of it, and does not ask again, is content.
        since = [*asker.replies, *([turn.answers] if turn.answers and turn.thanks else [])]
        had = any(asker.place < each.place < turn.place and each.has_substance for each in since)
        return not had or bool(request.promise or request.held_by)
    # A list that talks on has dropped a question from its middle.
    return request.direct or bool(request.promise) or not asker.place or not turn.has_substance

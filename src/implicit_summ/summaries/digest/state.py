"""Where a thread stands, and on whom it waits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.digest.acts import Act, act_of
from implicit_summ.summaries.digest.asking import Request
from implicit_summ.summaries.digest.exchange import Exchange
from implicit_summ.summaries.digest.outcomes import CLOSING, VERDICT, says_fixed
from implicit_summ.summaries.digest.people import Company
from implicit_summ.summaries.digest.spans import point_spans
from implicit_summ.summaries.digest.statuses import Status
from implicit_summ.summaries.digest.turns import Statement, Turn
from implicit_summ.text.subjects import is_forward, is_reply

State = Literal["waiting", "answered", "closed", "info"]

_WORDS_OF_THANKS = 20
_TROUBLE = re.compile(
    r"\b(?:bug|error|crash\w*|fail\w*|broken|segfault\w*|wrong|typo|incorrect\w*|cannot|can't"
    r"|(?:does ?n[o']t|not) work\w*|problem|issue|inconsisten\w+|unexpected\w*|weird|strange"
    r"|misleading|wishlist|feature request)\b|[?？]$",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Standing:
    """`since` is the turn at which a wait began. `reason` says what is owed, if no request does."""

    state: State
    waiting_on: list[str] = field(default_factory=list)
    since: Turn | None = None
    open: list[Request] = field(default_factory=list)
    reason: Statement | None = None

    @property
    def asked_by(self) -> list[str]:
        """Who is waiting. A promise is owed to whoever opened the thread."""
        asking = [request.statement.turn for request in self.open]
        turns = asking or list(filter(None, [self.since]))
        authors = (
            turn.opener.message.author
            if turn.message.author in self.waiting_on
            else turn.message.author
            for turn in turns
        )
        return list(dict.fromkeys(filter(None, authors)))


def standing_of(
    turns: Sequence[Turn], exchange: Exchange, company: Company, status: Status | None
) -> Standing:
    """A ticket's own status comes first, then the open requests, then who spoke last."""
    public = [turn for turn in turns if not turn.message.private]
    if status is Status.CLOSED or not public:
        return Standing("closed" if status is Status.CLOSED else "info")
    last = next((turn for turn in reversed(public) if _has_news(turn)), public[0])
    if status is Status.WAITING:
        status = Status.ON_SUPPORT if last.side == public[0].side else Status.ON_CUSTOMER
    if status in (Status.ON_CUSTOMER, Status.ON_SUPPORT):
        return _as_the_status_says(public, exchange, status is Status.ON_CUSTOMER)
    if requests := exchange.open:
        people = list(dict.fromkeys(person for each in requests for person in each.asked_of))
        promise = next((each.promise for each in requests if each.promise), None)
        return Standing("waiting", people, requests[0].statement.turn, requests, promise)
    if _has_ended(public):
        return Standing("answered" if status else "closed")
    return _owed_without_asking(last, public, company, status is not None) or Standing(
        "answered" if _was_answered(public, exchange) else "info"
    )


def _has_news(turn: Turn) -> bool:
    """A thank-you often comes with a few words more, as in "Thanks, I will try that"."""
    if not (turn.statements and turn.has_substance):
        return turn.has_substance
    if turn.does(Act.ASK, Act.COMPLAIN, Act.CONFIRM) or any(s.firmness for s in turn.statements):
        return True
    was_asked = turn.parent is not None and turn.parent.does(Act.ASK)
    by_opener = turn.place > 0 and turn.speaker == turn.opener.speaker
    thanks = by_opener and turn.thanks
    return was_asked or not thanks or sum(s.size for s in turn.statements) > _WORDS_OF_THANKS


def _has_ended(turns: Sequence[Turn]) -> bool:
    """It is closed or fixed, or its opener is content, and nothing has been raised since."""
    for turn in reversed(turns[1:]):
        by_opener = turn.speaker == turns[0].speaker
        if any(each.firmness == CLOSING for each in turn.statements):
            return not turn.does(Act.COMPLAIN) or not by_opener
        if turn.does(Act.COMPLAIN, Act.ASK, Act.PROMISE):
            return False
        if not by_opener and any(says_fixed(each.text) for each in turn.statements):
            return True
        if by_opener and _has_news(turn):
            return turn.does(Act.CONFIRM)
    return False


def _as_the_status_says(turns: Sequence[Turn], exchange: Exchange, on_customer: bool) -> Standing:
    opener = turns[0].speaker

    def is_customer(turn: Turn) -> bool:
        return turn.message.role == CUSTOMER if turn.message.role else turn.speaker == opener

    side = [turn for turn in turns if is_customer(turn) == on_customer]
    other = [turn for turn in turns if is_customer(turn) != on_customer]
    requests = [r for r in exchange.pending if is_customer(r.statement.turn) != on_customer]
    since = requests[0].statement.turn if requests else (other or turns)[-1]
    people = [side[-1].message.author] if side and side[-1].message.author else []
    return Standing("waiting", people, since, requests)


def _owed_without_asking(
    last: Turn, turns: Sequence[Turn], company: Company, is_open: bool
) -> Standing | None:
    """A customer's last word, an "it still fails" and a promise all leave something to do."""
    first, by_opener = turns[0], last.speaker == turns[0].speaker
    settled = any(each.firmness >= VERDICT for each in last.statements)
    promise = last.first(Act.PROMISE)
    if promise and not (settled or by_opener) and (last.is_slight or last.message.role):
        return Standing("waiting", list(filter(None, [last.message.author])), last, [], promise)
    complaint = last.first(Act.COMPLAIN) if by_opener or last.is_slight else None
    by_customer = last.message.role == CUSTOMER and (last is first or not settled)
    unheard = all(turn.speaker == first.speaker for turn in turns if turn.has_substance)
    wants_help = unheard and (is_open or _asks_for_help(first))
    asked = company.addressees(last)
    if not ((complaint and last is not first) or by_customer or (wants_help and asked is not None)):
        return None
    since = last
    while since.parent is not None and since.parent.speaker == last.speaker:
        since = since.parent
    return Standing("waiting", asked or [], since, [], complaint)


def _asks_for_help(first: Turn) -> bool:
    """By its subject, or by putting trouble to a list or a tracker."""
    title = first.message.title
    if first.message.role or is_reply(title):
        return False
    if first.message.to:
        return not is_forward(title) and act_of(title, first.english) is Act.ASK
    opening = "\n".join([title, *(each.text for each in first.statements[:3])])
    return _TROUBLE.search(opening) is not None


def _was_answered(turns: Sequence[Turn], exchange: Exchange) -> bool:
    first = turns[0]
    if any(request.answered_in for request in exchange.requests.values()):
        return True
    if any(turn.speaker != first.speaker and _has_news(turn) for turn in turns):
        opening = f"{first.message.title}\n{first.message.text}"
        # People write to a list or a tracker in order to get a reply.
        if not first.message.to or exchange.requests or _TROUBLE.search(opening):
            return True
    if first.message.inline_quotes:
        return True
    # The question may be there only as the quote under its answer.
    quoted = first.message.parent_text if is_reply(first.message.title) else ""
    return any(act_of(quoted[a:b], first.english) is Act.ASK for a, b in point_spans(quoted))

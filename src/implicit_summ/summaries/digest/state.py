"""Where a thread stands, and on whom it waits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.digest.acts import Act, act_of
from implicit_summ.summaries.digest.exchange import Exchange, Request
from implicit_summ.summaries.digest.outcomes import CLOSING, VERDICT
from implicit_summ.summaries.digest.people import addressees
from implicit_summ.summaries.digest.spans import point_spans
from implicit_summ.summaries.digest.turns import Statement, Turn
from implicit_summ.text.subjects import is_reply

State = Literal["waiting", "answered", "closed", "info"]

_CLOSED = re.compile(
    r"^(?:closed|resolved|solved|done|fixed|complete|cancell?ed|rejected|declined|merged|archived"
    r"|duplicate|won'?t|invalid|verified|released|deleted|geschlossen|erledigt|gelöst|fertig|behoben"
    r"|fermé|résolu|terminé|clos|cerrad|resuelt|finalizad|hecho|listo|chius|risolt|fechad|resolvid"
    r"|conclu|gesloten|opgelost|закрыт|решен|完了|解決|クローズ|已关闭|已解决|完成)"
)
_WITH_CUSTOMER = re.compile(
    r"^pending$|(?:wait|pending|await).*(?:customer|user|reporter|requester|client)"
    r"|needs? (?:more )?info|warte.*kunde"
)
_WITH_SUPPORT = re.compile(
    r"(?:wait|pending|await).*(?:support|agent|third|vendor)|in progress|hold$|escalated|reopened"
)
_UNRESOLVED = ("unresolved", "none", "null", "n/a", "-", "nicht erledigt", "non résolu")
_THANKS = re.compile(r"\b(?:thank|thx|cheers|great|perfect|gracias|danke|merci)", re.IGNORECASE)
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
    turns: Sequence[Turn], exchange: Exchange, status: str | None, resolution: str | None
) -> Standing:
    """A ticket's own status comes first, then the open requests, then who spoke last."""
    said = (status or "").strip().casefold()
    resolved = bool(resolution) and (resolution or "").casefold() not in _UNRESOLVED
    if _CLOSED.match(said) or (resolved and not said):
        return Standing("closed")
    public = [turn for turn in turns if not turn.message.private]
    if not public:
        return Standing("info")
    # "Thanks!" has no statement, and so changes nothing.
    last = next((turn for turn in reversed(public) if _has_news(turn)), public[0])
    if _WITH_CUSTOMER.search(said) or _WITH_SUPPORT.search(said):
        return _as_the_status_says(public, exchange, bool(_WITH_CUSTOMER.search(said)))
    if requests := exchange.open:
        people = list(dict.fromkeys(person for each in requests for person in each.asked_of))
        promise = next((each.promise for each in requests if each.promise), None)
        return Standing("waiting", people, requests[0].statement.turn, requests, promise)
    if _has_ended(public):
        return Standing("answered" if said else "closed")
    return _owed_without_asking(last, public) or Standing(
        "answered" if _was_answered(public, exchange) else "info"
    )


def _has_news(turn: Turn) -> bool:
    """A thank-you often comes with a few words more, as in "Thanks, I will try that"."""
    if not turn.statements:
        return turn.shows_something
    if turn.does(Act.ASK, Act.COMPLAIN, Act.CONFIRM) or any(s.firmness for s in turn.statements):
        return True
    was_asked = turn.parent is not None and turn.parent.does(Act.ASK)
    thanks = (
        turn.place > 0 and turn.speaker == turn.opener.speaker and _THANKS.search(turn.message.text)
    )
    return was_asked or not thanks or sum(s.size for s in turn.statements) > _WORDS_OF_THANKS


def _has_ended(turns: Sequence[Turn]) -> bool:
    """Someone has closed it, or its opener is content, and nothing has been raised since."""
    for turn in reversed(turns[1:]):
        by_opener = turn.speaker == turns[0].speaker
        if any(each.firmness == CLOSING for each in turn.statements):
            return not turn.does(Act.COMPLAIN) or not by_opener
        if turn.does(Act.COMPLAIN, Act.ASK, Act.PROMISE):
            return False
        if by_opener and _has_news(turn):
            return turn.does(Act.CONFIRM)
    return False


def _as_the_status_says(turns: Sequence[Turn], exchange: Exchange, on_customer: bool) -> Standing:
    opener = turns[0].speaker

    def is_customer(turn: Turn) -> bool:
        return turn.message.role == CUSTOMER if turn.message.role else turn.speaker == opener

    side = [turn for turn in turns if is_customer(turn) == on_customer]
    other = [turn for turn in turns if is_customer(turn) != on_customer]
    requests = [each for each in exchange.pending if each.statement.turn in other]
    since = requests[0].statement.turn if requests else (other or turns)[-1]
    people = [side[-1].message.author] if side and side[-1].message.author else []
    return Standing("waiting", people, since, requests)


def _owed_without_asking(last: Turn, turns: Sequence[Turn]) -> Standing | None:
    """A customer's last word, an "it still fails" and a promise all leave something to do."""
    first = turns[0]
    settled = any(each.firmness >= VERDICT for each in last.statements)
    promise = next((each for each in last.statements if each.act is Act.PROMISE), None)
    if promise and not settled and last.speaker != first.speaker:
        return Standing("waiting", list(filter(None, [last.message.author])), last, [], promise)
    complaint = next((each for each in last.statements if each.act is Act.COMPLAIN), None)
    complains = complaint and last is not first and last.speaker == first.speaker
    by_customer = last.message.role == CUSTOMER and (last is first or not settled)
    if not (complains or by_customer or _is_unheard_report(turns)):
        return None
    earlier = [turn for turn in turns if turn.place < last.place]
    since = last
    for turn in reversed(earlier):
        if turn.speaker != last.speaker:
            break
        since = turn
    return Standing("waiting", addressees(last, earlier, False) or [], since, [], complaint)


def _is_unheard_report(turns: Sequence[Turn]) -> bool:
    """Trouble that is put to a list or a tracker asks for help, also with no question."""
    first = turns[0]
    if first.message.to or first.message.role or is_reply(first.message.title):
        return False
    alone = all(turn.speaker == first.speaker and not turn.does(Act.CONFIRM) for turn in turns)
    opening = "\n".join([first.message.title, *(each.text for each in first.statements[:3])])
    return alone and _TROUBLE.search(opening) is not None


def _was_answered(turns: Sequence[Turn], exchange: Exchange) -> bool:
    first = turns[0]
    if any(request.answered_in for request in exchange.requests.values()):
        return True
    if any(turn.speaker != first.speaker and _has_news(turn) for turn in turns):
        opening = f"{first.message.title}\n{first.message.text}"
        if first.message.role or exchange.requests or _TROUBLE.search(opening):
            return True
    # The question may be there only as the quote under its answer.
    quoted = first.message.parent_text if is_reply(first.message.title) else ""
    return any(act_of(quoted[a:b], first.english) is Act.ASK for a, b in point_spans(quoted))

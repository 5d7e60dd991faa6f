"""Which of a message's sentences want a response, and from whom."""

import re
from dataclasses import dataclass

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.digest.acts import Act
from implicit_summ.summaries.digest.deadlines import deadline_in
from implicit_summ.summaries.digest.outcomes import CLOSING
from implicit_summ.summaries.digest.people import Company
from implicit_summ.summaries.digest.requests import is_worded_as_request
from implicit_summ.summaries.digest.turns import Statement, Turn, stems_of
from implicit_summ.text.words import words

# More requests than this in one message are a questionnaire, and the first stand for the rest.
_MOST_IN_A_TURN = 20
_WANTS_SOMETHING_BACK = re.compile(
    r"(?i)\b(?:(?:can|could|would|will) (?:you|u)|let (?:me|us) know|(?:what|which)\b.{0,80}\byou"
    r"|send|provide|share|attach|confirm|tell|give|dm|advise|reply|respond|forward|call|sign"
    r"|review|approve|need|waiting)\b"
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
    # Someone has said that they will come back to it.
    promise: Statement | None = None
    # A question in return, which the asker must answer first.
    held_by: "Request | None" = None


def requests_of(turn: Turn, company: Company, answering: bool) -> list[Request]:
    """`answering` says that the turn replies to a request."""
    message, found = turn.message, []
    for statement in _wanting(turn, answering):
        called, usual = company.called_by(statement), company.addressees(turn)
        # An announcement asks nothing of anyone, unless it sets them a deadline.
        binding = statement.words[0] != "if" and deadline_in(statement.text, firm=True)
        if usual is None and message.to and binding:
            usual = list(message.to)
        if called or usual is not None:
            direct = bool(called or message.to or message.role)
            found.append(Request(statement, called or usual or [], direct))
    return found


def _wanting(turn: Turn, answering: bool) -> list[Statement]:
    message = turn.message
    # A suggestion wants an answer, unless it is itself one.
    opens = not answering and (turn.parent is None or bool(message.forwarded))
    proposes = opens or message.role == CUSTOMER
    asking = [
        each for each in turn.statements if each.act is Act.ASK or (proposes and _proposes(each))
    ]
    if turn.place and any(statement.firmness == CLOSING for statement in turn.statements):
        asking = [each for each in asking if each.is_question]
    if turn.speaker != turn.opener.speaker and message.role != CUSTOMER:
        # In an answer, "please do so" is advice. On a list, whoever answers also thinks aloud.
        aloud = not (message.to or message.role or turn.is_slight)
        asking = [
            each
            for each in asking
            if (not aloud and (each.is_question or not answering)) or _wants_something_back(each)
        ]
    asking = [each for each in asking if not each.fragment] or [
        each for each in asking if each.text[0].isalpha()
    ][:1]
    # A bare "Why?" that its writer goes on from is rhetorical.
    asking = [each for each in asking if each.size > 1 or each is turn.statements[-1]]
    # "Please let me know" adds nothing to the question before it.
    return ([each for each in asking if each.stems - _EMPTY] or asking[:1])[:_MOST_IN_A_TURN]


def _proposes(statement: Statement) -> bool:
    sure = statement.act is Act.SUGGEST and not statement.fragment
    return sure and (not statement.turn.english or is_worded_as_request(statement.text))


def _wants_something_back(statement: Statement) -> bool:
    text = statement.text
    return bool(_WANTS_SOMETHING_BACK.search(text) or deadline_in(text, firm=True))

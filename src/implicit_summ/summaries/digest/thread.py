"""One thread, from its messages to its record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice

import numpy as np

from implicit_summ.core.message import Message
from implicit_summ.sources.period import Period
from implicit_summ.summaries.digest.acts import Act
from implicit_summ.summaries.digest.choice import Choice, as_topics, choose, repeats
from implicit_summ.summaries.digest.deadlines import deadline_in
from implicit_summ.summaries.digest.exchange import Exchange, follow
from implicit_summ.summaries.digest.people import Company, speaker_of
from implicit_summ.summaries.digest.record import Background, Kind, Point, Thread
from implicit_summ.summaries.digest.requests import is_worded_as_request, request_model
from implicit_summ.summaries.digest.spans import last_resort, point_spans
from implicit_summ.summaries.digest.state import Standing, standing_of
from implicit_summ.summaries.digest.statuses import status_of
from implicit_summ.summaries.digest.turns import Statement, Turn, turns_of
from implicit_summ.summaries.digest.uptake import note_uptake
from implicit_summ.summaries.digest.worth import note_worth
from implicit_summ.summaries.extractive.document import Document, Scorer
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import UNIT, Span, length_of
from implicit_summ.text.subjects import without_marks

# Those of a message that may become points, and whether the corpus repeats each.
Stretches = dict[Span, bool]

WORDS = 80
_TITLE_WORDS, _WORDS_THAT_STAND_ALONE = 10, 25
# A trained summariser's first choice gains this much on its last.
_TRUST = 0.4
# A repeated question in mail must be this sure to be a request, and not a signature's motto.
_SURE = 0.8
# And one that is not worded as a request must be this likely to be called one.
_LIKELY = 0.6


@dataclass(frozen=True)
class Setting:
    """What all threads of one digest share."""

    words: int = WORDS
    period: Period = field(default_factory=Period)
    names: dict[str, str] = field(default_factory=dict)
    has_recipients: bool = False
    scorer: Scorer | None = None


def weighed_turns(
    messages: Sequence[Message], setting: Setting, stretches: Sequence[Stretches] = ()
) -> list[Turn]:
    """The turns of people, with each statement's worth. A bot has one only where it is alone."""
    stretches = stretches or [dict.fromkeys(point_spans(each.text), False) for each in messages]
    found = dict(zip(map(id, messages), stretches, strict=True))
    spoken = [message for message in messages if not message.automatic] or messages[:1]
    turns = turns_of(spoken, lambda message: found[id(message)])
    for turn in turns:
        _drop_stock(turn, found[id(turn.message)])
    # What the corpus repeats is better than nothing, and after that even a "Thanks!" is.
    for spans in (lambda m: found[id(m)], lambda m: last_resort(m.text)):
        if not any(turn.statements for turn in turns) and not _background(messages[0]):
            turns = turns_of(spoken, spans)
    note_uptake(turns)
    note_worth(turns, title_of(messages))
    if setting.scorer is not None:
        _ask_the_summariser(turns, setting.scorer, title_of(messages))
    return turns


def digest_thread(
    messages: Sequence[Message], setting: Setting, is_whole: bool, stretches: Sequence[Stretches]
) -> Thread:
    return thread_of(messages, weighed_turns(messages, setting, stretches), setting, is_whole)


def thread_of(
    messages: Sequence[Message], turns: Sequence[Turn], setting: Setting, is_whole: bool
) -> Thread:
    """Where later messages were cut off, the ticket's status is of a later time and not used."""
    company = Company(turns, setting.names, setting.has_recipients)
    exchange = follow(turns, company)
    status, resolution = _ticket_state(messages) if is_whole else (None, None)
    standing = standing_of(turns, exchange, company, status_of(status, resolution))
    since = setting.period.since
    new = {turn for turn in turns if since and turn.moment and turn.moment >= since}

    def label(turn: Turn) -> str:
        return speaker_of(turn.message, setting.names)

    choice = Choice(setting.words, lambda turn: length_of(label(turn)))
    choose(turns, exchange, standing, new if len(new) < len(turns) else set(), choice)
    shown = _shown(choice, turns, standing)
    background = _background(messages[0]) if not messages[0].automatic else _alert(messages, turns)
    # With no room for a whole sentence, the words go to its start and not to its speaker.
    summary = _summary(choice.chosen, label) or next(
        (each.text for each in (*shown, background) if each), ""
    )
    points = [_point(each, choice, exchange, standing, each.turn in new) for each in shown]
    opening = next((each.text for each in (background, *shown) if each), "")
    dated = sorted((turn.moment, turn.message.date) for turn in turns if turn.moment)
    return Thread(
        id=messages[0].id,
        title=title_of(messages) or cut_to(opening, _TITLE_WORDS),
        people=list(dict.fromkeys(filter(None, (turn.message.author for turn in turns)))),
        first=dated[0][1] if dated else messages[0].date,
        last=dated[-1][1] if dated else messages[-1].date,
        messages=list(messages),
        state=standing.state,
        summary=cut_to(summary, setting.words),
        points=points,
        waiting_on=standing.waiting_on,
        waiting_since=standing.since.message.date if standing.since else None,
        asked_by=standing.asked_by,
        status=", ".join(filter(None, dict.fromkeys((status, resolution)))) or None,
        background=background,
    )


def title_of(messages: Sequence[Message]) -> str:
    return next(filter(None, (without_marks(message.title) for message in messages)), "")


def cut_to(text: str, words: int) -> str:
    units = list(islice(UNIT.finditer(text), words + 1))
    return text if len(units) <= words else text[: units[words - 1].end()] + "…"


def _drop_stock(turn: Turn, stretches: Stretches) -> None:
    """People close many tickets, and ask many favours, in the same words. Those stay."""
    message = turn.message
    stock = {each for each in turn.statements if stretches[each.start, each.end]}
    no_footer = message.role is not None or len(stock) == len(turn.statements)

    def stays(each: Statement) -> bool:
        if each.firmness or each.act is Act.PROMISE:
            return True
        return each.act is Act.ASK and (no_footer or request_model().chance(each.text) > _SURE)

    turn.statements = [each for each in turn.statements if each not in stock or stays(each)]


def _ticket_state(messages: Sequence[Message]) -> tuple[str | None, str | None]:
    latest = next((each for each in reversed(messages) if each.status or each.resolution), None)
    return (latest.status, latest.resolution) if latest else (None, None)


def _ask_the_summariser(turns: Sequence[Turn], scorer: Scorer, title: str) -> None:
    """It has learnt what gets answered, and so stands in for the replies that have yet to come."""
    waiting = [turn for turn in turns if not turn.replies and len(turn.statements) > 1]
    documents = [Document([each.text for each in turn.statements], title) for turn in waiting]
    for turn, scores in zip(waiting, scorer(documents, Length(1)) if waiting else [], strict=True):
        ranks = np.argsort(np.argsort(-scores, kind="stable")) / (len(scores) - 1)
        for statement, rank in zip(turn.statements, ranks.tolist(), strict=True):
            statement.worth *= 1 + _TRUST * (0.5 - rank)


def _shown(choice: Choice, turns: Sequence[Turn], standing: Standing) -> list[Statement]:
    """An open request is a point also when the summary has no room for it."""
    shown = list(choice.chosen)
    for request in standing.open:
        if not repeats(request.statement, shown):
            shown.append(request.statement)
    if not shown:
        opening = next((turn.statements for turn in turns if turn.statements), [])
        shown = as_topics(opening)[:1]
        choice.topic = next(iter(shown), None)
    return _in_order(shown)


def _in_order(statements: Sequence[Statement]) -> list[Statement]:
    return sorted(statements, key=lambda each: (each.turn.place, each.start))


def _summary(chosen: Sequence[Statement], label: Callable[[Turn], str]) -> str:
    parts = []
    for speaker, said in groupby(_in_order(chosen), lambda each: label(each.turn)):
        parts += [speaker, *(_ended(statement.text) for statement in said)]
    return " ".join(filter(None, parts))


def _ended(text: str) -> str:
    """With no full stop, a sentence would run into the next speaker's name."""
    bare = text.rstrip(":;,")
    return f"{bare}." if bare[-1:].isalnum() and "://" not in bare.rpartition(" ")[2] else bare


def _point(
    statement: Statement, choice: Choice, exchange: Exchange, standing: Standing, new: bool
) -> Point:
    message, start, end = statement.turn.message, statement.start, statement.end
    kind = _kind(statement, choice, exchange, standing)
    point = Point(
        *(kind, message.text[start:end], message.id, message.author, message.date, start, end),
        new=new,
        private=message.private,
    )
    if kind != "request":
        return point
    request = exchange.requests.get(statement)
    answer = request.answered_in if request else None
    return replace(
        point,
        answered_by=answer.message.id if answer else None,
        open=request in standing.open,
        deadline=deadline_in(statement.text),
    )


def _kind(statement: Statement, choice: Choice, exchange: Exchange, standing: Standing) -> Kind:
    turn = statement.turn
    if statement in choice.outcomes:
        return "outcome"
    if statement in exchange.requests:
        return "request"
    answered = [each for each in exchange.requests.values() if each.answered_in is turn]
    if statement.act is Act.ASK and (statement.is_question or not answered):
        return "request"
    if statement is choice.topic:
        return "request" if _reads_as_request(statement) else "topic"
    # Below another request, it would pass for that one's answer.
    shown = [
        each for each in choice.chosen if each in exchange.requests and each.turn.place < turn.place
    ]
    if answered and shown and not any(each.statement in shown for each in answered):
        return "other"
    answers = any(each.statement in shown or not each.statement.turn.place for each in answered)
    # A report of trouble asks for help without a request.
    asked_help = standing.state in ("answered", "closed") or turn.message.role is not None
    first_reply = next((each for each in turn.opener.replies if each.has_substance), None)
    helps = asked_help and turn is first_reply and not turn.message.private
    idle = statement.is_polite or statement.act in (Act.PROMISE, Act.COMPLAIN, Act.ASIDE)
    return "answer" if (answers or helps) and not idle else "other"


def _reads_as_request(statement: Statement) -> bool:
    """ "Call me if you have questions" does, although nobody owes it an answer."""
    points_to = not {"attached", "see", "find", "note"}.isdisjoint(statement.words[:4])
    if statement.act is Act.COURTESY and not points_to:
        return request_model().chance(statement.text) >= 0.5
    return statement.act is Act.SUGGEST and (
        is_worded_as_request(statement.text) or request_model().chance(statement.text) > _LIKELY
    )


def _alert(messages: Sequence[Message], turns: Sequence[Turn]) -> Background | None:
    """What people reply to when a program has opened their thread."""
    first = messages[0]
    spans = point_spans(first.text) if turns[0].message is not first else []
    return (
        Background("quoted", one_line(first.text[slice(*spans[0])]), first.author)
        if spans
        else None
    )


def _background(first: Message) -> Background | None:
    """For a first message too short to be understood alone, or one that answers a question."""
    if not (text := first.forwarded or first.parent_text):
        return None
    turns = turns_of([Message("", text)], lambda message: point_spans(message.text))
    note_worth(turns, first.title)
    said = [each for turn in turns for each in turn.statements if not each.fragment]
    asked = [] if first.forwarded else [each for each in said if each.act is Act.ASK and each.stems]
    if not (asked or length_of(first.text) < _WORDS_THAT_STAND_ALONE):
        return None
    best = next(iter(as_topics(asked or said)), None)
    if best is None:
        return None
    if first.forwarded:
        return Background("forwarded", best.text, None)
    return Background("quoted", best.text, first.parent_author)

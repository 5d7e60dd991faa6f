"""From all messages to the digest: which threads it has, and in which order."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parseaddr

from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Message
from implicit_summ.corpus.threads import conversations
from implicit_summ.sources.period import Period
from implicit_summ.summaries.digest.bulk import Bulk
from implicit_summ.summaries.digest.order import in_order
from implicit_summ.summaries.digest.people import is_mail, name_of, names_in
from implicit_summ.summaries.digest.record import Digest, Thread
from implicit_summ.summaries.digest.thread import WORDS, Setting, cut_to, title_of
from implicit_summ.summaries.digest.turns import is_english
from implicit_summ.summaries.extractive.document import Scorer
from implicit_summ.text.dates import moment_of

_EARLIEST = datetime.min.replace(tzinfo=UTC)
# A table of figures can pass for another language, so a few such threads are not told of.
_FOREIGN_SHARE = 0.02
_OTHER_LANGUAGES = (
    "Some threads are not in English. There, requests are found by question marks, a few polite "
    "words and the replies, so one that has none of these is missed."
)

logger = logging.getLogger(__name__)


def gather(
    messages: Iterable[Message],
    words: int | None,
    period: Period,
    me: Sequence[str] = (),
    scorer: Scorer | None = None,
) -> Digest:
    read = _with_copies_linked(messages)
    names = names_in(read)
    mine = _addresses(me, read, names)
    whole = [_without_copies(thread) for thread in conversations(read)]
    moved = [(kept, len(kept) == len(each)) for each in whole if (kept := _as_of(each, period))]
    has_recipients = 2 * sum(bool(each.to) for each in read) > sum(map(is_mail, read))
    setting = Setting(words or WORDS, period, names, has_recipients, scorer)
    of_people, by_program = [], defaultdict[str | None, list[Message]](list)
    for thread, is_whole in moved:
        if all(each.automatic and not each.status for each in thread):
            by_program[thread[0].author] += thread
        else:
            of_people.append((thread, is_whole))
    bulk = Bulk(whole, setting)
    threads = bulk.digest(of_people)
    threads += [_folded(sent, setting) for sent in by_program.values()]
    # An empty pipe, or a chat message that is only a file, has nothing to tell.
    threads = [each for each in threads if each.title or each.automatic or len(each.messages) > 1]
    notes = _notes(whole, [thread for thread, _ in moved], period)
    if mine and period.since and (older := _older_waits(whole, bulk, period.since, mine)):
        notes.append(f"Older threads that still wait on you, and are not shown: {older:,}.")
    for note in notes:
        logger.warning("%s", note)
    people = {each for thread in threads for each in (*thread.people, *thread.waiting_on)}
    shown = {person: name_of(person, names) for person in sorted(people | set(mine))}
    return Digest(in_order(threads, mine), shown, len(read), mine, period, notes)


def _copy_key(message: Message) -> tuple[object, ...]:
    """Mail is often in two folders, and not always under one id."""
    if message.date and message.author and message.to:
        return message.author, message.date, message.to, message.title, message.text
    return message.id, message.text


def _with_copies_linked(messages: Iterable[Message]) -> list[Message]:
    """A copy joins its original's thread, and brings along the replies that name it."""
    firsts: dict[tuple[object, ...], str] = {}
    read = []
    for message in messages:
        original = firsts.setdefault(_copy_key(message), message.id)
        ancestors = (*message.ancestor_ids, *([original] if original != message.id else []))
        # A table's row would double the memory.
        read.append(replace(message, ancestor_ids=ancestors, row=None))
    return read


def _without_copies(thread: Sequence[Message]) -> list[Message]:
    firsts: dict[tuple[object, ...], Message] = {}
    for message in thread:
        firsts.setdefault(_copy_key(message), message)
    return list(firsts.values())


def _as_of(thread: list[Message], period: Period) -> list[Message]:
    """The thread as it stood at the period's end, or nothing if it did not move in the period."""
    if not period:
        return thread
    if not any(_is_within(each, period) for each in thread):
        return []
    return [each for each in thread if period.until is None or _moment(each) <= period.until]


def _is_within(message: Message, period: Period) -> bool:
    moment = moment_of(message.date or "")
    return not period or (moment is not None and period.holds(moment))


def _moment(message: Message) -> datetime:
    return moment_of(message.date or "") or _EARLIEST


def _addresses(me: Sequence[str], messages: Sequence[Message], names: dict[str, str]) -> list[str]:
    """The reader as the messages write them. A name will do for an address, in any case."""
    if not (me and messages):
        return list(me)
    people = {each: None for m in messages for each in (m.author, *m.to, *m.cc) if each}
    wanted = {form.strip().casefold() for given in me for form in (given, parseaddr(given)[1])}
    found = [p for p in people if wanted & {p.casefold(), name_of(p, names).casefold()}]
    if not found:
        near = suggest(me[0], people)
        mend = near if near.startswith("Did") else "Give an author as `read` prints it."
        raise UserError(f"--me {me[0]}: nobody in these messages is called so. {mend}")
    return found


def _folded(sent: list[Message], setting: Setting) -> Thread:
    """One entry for all that a program sent, which names the latest first."""
    sent = sorted((each for each in sent if _is_within(each, setting.period)), key=_moment)
    titles = dict.fromkeys(filter(None, (title_of([each]) for each in reversed(sent))))
    return Thread(
        id=sent[0].id,
        title=next(iter(titles), ""),
        people=list(filter(None, [sent[0].author])),
        first=sent[0].date,
        last=sent[-1].date,
        messages=sent,
        state="info",
        summary=cut_to("; ".join(titles), setting.words),
        points=[],
        automatic=True,
    )


def _older_waits(
    whole: Sequence[list[Message]], bulk: Bulk, start: datetime, me: Sequence[str]
) -> int:
    older = [
        (thread, True)
        for thread in whole
        if _EARLIEST < max(map(_moment, thread)) < start
        and any(person in me for m in thread if not m.automatic for person in (m.author, *m.to))
    ]
    return sum(not set(thread.waiting_on).isdisjoint(me) for thread in bulk.digest(older))


def _notes(
    whole: Sequence[Sequence[Message]], shown: Sequence[Sequence[Message]], period: Period
) -> list[str]:
    notes = []
    foreign = sum(not is_english(thread[0].text, True) for thread in shown)
    if foreign > len(shown) * _FOREIGN_SHARE:
        notes.append(_OTHER_LANGUAGES)
    if period and (undated := sum(max(map(_moment, thread)) == _EARLIEST for thread in whole)):
        notes.append(f"{undated} threads have no date that can be read, and are left out.")
    return notes

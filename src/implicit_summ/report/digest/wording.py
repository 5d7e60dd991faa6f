"""The words that every view of a digest uses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from implicit_summ.summaries.digest.order import Section, section_of
from implicit_summ.summaries.digest.people import short_names
from implicit_summ.summaries.digest.record import STATES, Digest, Point, Thread
from implicit_summ.summaries.written_text import BY_A_MODEL as BY_A_MODEL
from implicit_summ.summaries.written_text import Written
from implicit_summ.text.cleaning import one_line

HEADINGS: dict[Section, str] = {
    "on me": "Waiting on you",
    "for me": "You are waiting for",
    "waiting": "Waiting",
    "answered": "Answered",
    "closed": "Closed",
    "info": "For information",
    "automatic": "Automatic mail",
}
_LABELS = {"topic": "About", "request": "Asked", "answer": "Answer", "outcome": "Outcome"}
_MOST_NAMED = 4


@dataclass(frozen=True)
class Line:
    """A point, or the background, which has no message of its own to open."""

    label: str
    who: str
    text: str
    notes: list[str]
    point: Point | None = None


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def day(date: str | None, year: bool = True) -> str:
    """The day in the writer's own time zone. A date that cannot be read stays as it was written."""
    try:
        moment = datetime.fromisoformat(date or "")
    except ValueError:
        return one_line(date or "")
    return f"{moment.day} {moment:%b %Y}" if year else f"{moment.day} {moment:%b}"


def days(first: str | None, last: str | None) -> str:
    if day(first) == day(last) or not (first and last):
        return day(first or last)
    return f"{day(first, year=first[:4] != last[:4])} to {day(last)}"


def overview(digest: Digest) -> str:
    figures, period = digest.figures(), digest.period
    ends = zip(("from", "up to"), (period.since, period.until), strict=True)
    asked = "".join(f" {word} {day(end.isoformat())}" for word, end in ends if end)
    counts = ", ".join(f"{figures[state]:,} {state}" for state in STATES if figures[state])
    whole = f"{counted(figures['threads'], 'thread')}{' with messages' if asked else ''}{asked}"
    return f"{whole}: {counts}." if counts else f"{whole}."


def sections(digest: Digest) -> Iterator[tuple[str, list[Thread]]]:
    for section, threads in groupby(digest, lambda thread: section_of(thread, digest.me)):
        others = section == "waiting" and digest.me
        yield "Also waiting" if others else HEADINGS[section], list(threads)


def named(people: Iterable[str], digest: Digest, you: bool = False) -> str:
    ordered = sorted(people, key=lambda person: not (you and person in digest.me))
    names = list(
        dict.fromkeys("you" if you and p in digest.me else digest.names[p] for p in ordered)
    )
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def standing(thread: Thread, digest: Digest) -> str:
    """What the thread's section does not already say."""
    status = one_line(thread.status or "")
    if thread.state != "waiting":
        return status
    whom = (
        f"on {named(thread.waiting_on, digest, you=True)}" if thread.waiting_on else "for a reply"
    )
    since = f" since {day(thread.waiting_since)}" if thread.waiting_since else ""
    return f"Waiting {whom}{since}" + (f" ({status})" if status else "")


def facts(thread: Thread, digest: Digest) -> str:
    count = counted(len(thread.messages), "message")
    # A ticket's key helps to find it, and a mail's Message-ID does not.
    key = "" if thread.automatic or len(thread.id) > 20 or "@" in thread.id else one_line(thread.id)
    parts = (key, named(thread.people, digest), count, days(thread.first, thread.last))
    return " · ".join(filter(None, parts))


def lines(thread: Thread, digest: Digest, alone: bool = False) -> list[Line]:
    """A line leaves out what the thread's heading says, unless it is shown `alone`."""
    found = []
    if (background := thread.background) is not None:
        label = "Forward" if background.kind == "forwarded" else "Earlier"
        found.append(Line(label, "", background.text, []))
    speakers = {person: digest.names[person] for person in thread.people}
    speakers = speakers if alone else short_names(speakers)
    several_days = day(thread.first) != day(thread.last)
    one_year = not alone and (thread.first or "")[:4] == (thread.last or "")[:4]
    # Where all of a thread is new, saying so on every line says nothing.
    some_old = not all(point.new for point in thread.points)
    for point in thread.points:
        when = day(point.date, year=not one_year) if several_days or alone else ""
        who = (
            (speakers.get(point.author or "", ""), when)
            if len(thread.messages) > 1 or alone
            else ()
        )
        notes = {
            f"deadline: {point.deadline}": point.open and point.deadline,
            "private": point.private,
            "new": point.new and some_old,
        }
        label = "Open" if point.open else _LABELS.get(point.kind, "Also")
        held = [note for note, holds in notes.items() if holds]
        found.append(Line(label, ", ".join(filter(None, who)), one_line(point.text), held, point))
    return found


def written(thread: Thread) -> tuple[Written, ...]:
    return thread.writing.sentences if thread.writing else ()


def places(thread: Thread, sentence: Written) -> list[int]:
    """Those of its messages within the thread, from 0."""
    return [place for place, each in enumerate(thread.messages) if each.id in sentence.messages]


def cited(thread: Thread) -> str:
    """The written summary, with the numbers of its messages after each sentence."""
    if len(thread.messages) == 1:
        return thread.summary
    return " ".join(
        f"{sentence.text} [{', '.join(str(place + 1) for place in places(thread, sentence))}]"
        for sentence in written(thread)
    )


def on_the_writer(digest: Digest) -> list[str]:
    """A line for the top of a digest, if it has a writer."""
    if digest.writer is None:
        return []
    told = [thread for thread in digest if not thread.automatic]
    without = sum(not written(thread) for thread in told)
    line = (
        f"Each summary is {BY_A_MODEL} ({one_line(digest.writer)}) and checked against its "
        "messages, but can still be wrong. The lines under it are quoted."
    )
    return [line + f" Only those stand for {counted(without, 'thread')}." * bool(without)]


def automatic_line(thread: Thread, digest: Digest) -> str:
    latest = f"{'latest ' if len(thread.messages) > 1 else ''}“{one_line(thread.title)}”"
    return facts(thread, digest) + (f" · {latest}" if thread.title else "")

"""The digest's sections, most urgent first."""

from collections.abc import Collection, Iterable
from typing import Literal, get_args

from implicit_summ.summaries.digest.record import Thread
from implicit_summ.text.dates import moment_of

Section = Literal["on me", "for me", "waiting", "answered", "closed", "info", "automatic"]
_SECTIONS: tuple[Section, ...] = get_args(Section)


def section_of(thread: Thread, me: Collection[str]) -> Section:
    """ "On me" is what I owe, and "for me" what I have asked for."""
    if thread.automatic:
        return "automatic"
    if any(person in me for person in thread.waiting_on):
        return "on me"
    return "for me" if any(person in me for person in thread.asked_by) else thread.state


def in_order(threads: Iterable[Thread], me: Collection[str]) -> list[Thread]:
    """What waits comes by the longest wait, and the rest by the latest message."""

    def urgency(thread: Thread) -> tuple[int, float]:
        waits = thread.state == "waiting"
        moment = moment_of((thread.waiting_since if waits else thread.last) or "")
        when = float("inf") if moment is None else moment.timestamp() * (1 if waits else -1)
        return _SECTIONS.index(section_of(thread, me)), when

    return sorted(threads, key=urgency)

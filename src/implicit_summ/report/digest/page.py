"""A digest as one page that loads nothing. It can be read without its script."""

from collections import Counter

from markupsafe import Markup

from implicit_summ.core.message import Message
from implicit_summ.report.digest import wording
from implicit_summ.report.scripted import embedded_json, scripted_page
from implicit_summ.summaries.digest.record import STATES, Digest, Thread
from implicit_summ.text.cleaning import one_line


def digest_page(digest: Digest) -> str:
    involved = Counter(p for thread in digest for p in {*thread.people, *thread.waiting_on})
    people = sorted(involved, key=lambda person: (digest.names[person].casefold(), person))
    return scripted_page(
        str(__package__),
        digest=digest,
        wording=wording,
        one_line=one_line,
        states=STATES,
        figures=digest.figures(),
        numbers={person: number for number, person in enumerate(people)},
        involved=involved,
        messages_of=lambda thread: _messages(thread, digest),
        place_of=_place,
    )


def _place(thread: Thread, message_id: str) -> int:
    return next(place for place, each in enumerate(thread.messages) if each.id == message_id)


def _messages(thread: Thread, digest: Digest) -> Markup:
    """Data that the browser does not lay out until it is opened."""
    shown = [_shown(message, digest, thread.automatic) for message in thread.messages]
    if thread.background and thread.messages[0].parent_text and not thread.messages[0].forwarded:
        shown[0] += ["In reply to", thread.messages[0].parent_text]
    return embedded_json(shown)


def _shown(message: Message, digest: Digest, folded: bool) -> list[str]:
    """Its heading and its text, and then those of what it passes on."""
    name = digest.names.get(message.author or "", message.author or "")
    marks = ("private note" * message.private, "automatic" * message.automatic)
    heading = " · ".join(filter(None, (name, wording.day(message.date), *marks)))
    # A program's mail holds codes and links that sign in, and no point needs it.
    if folded:
        return [heading, message.title]
    forwarded = ["Forwarded", message.forwarded] if message.forwarded else []
    return [heading, message.text, *forwarded]

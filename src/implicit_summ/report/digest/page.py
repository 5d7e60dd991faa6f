"""A digest as one page that loads nothing. It can be read without its script."""

import json
from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from implicit_summ.core.message import Message
from implicit_summ.report.digest import wording
from implicit_summ.summaries.digest.record import STATES, Digest, Thread
from implicit_summ.text.cleaning import encodable, one_line

_TEMPLATES = Environment(
    loader=PackageLoader(str(__package__), ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def digest_page(digest: Digest) -> str:
    script, style = (
        (files(__package__) / f"page.{kind}").read_text("utf-8") for kind in ("js", "css")
    )
    involved = Counter(p for thread in digest for p in {*thread.people, *thread.waiting_on})
    people = sorted(involved, key=lambda person: (digest.names[person].casefold(), person))
    page = _TEMPLATES.get_template("page.html.jinja").render(
        digest=digest,
        wording=wording,
        one_line=one_line,
        states=STATES,
        figures=digest.figures(),
        numbers={person: number for number, person in enumerate(people)},
        involved=involved,
        messages_of=lambda thread: _messages(thread, digest),
        place_of=_place,
        style=Markup(style),
        script=Markup(script),
        # The browser runs this script and no other, whatever a message holds.
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return encodable(page)


def _place(thread: Thread, message_id: str) -> int:
    return next(place for place, each in enumerate(thread.messages) if each.id == message_id)


def _messages(thread: Thread, digest: Digest) -> Markup:
    """Data that the browser does not lay out until it is opened. No "<" can end its element."""
    shown = [_shown(message, digest, thread.automatic) for message in thread.messages]
    if thread.background is not None and not thread.messages[0].forwarded:
        shown[0] += ["In reply to", thread.messages[0].parent_text]
    text = json.dumps(shown, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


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

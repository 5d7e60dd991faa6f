"""From the cells that hold a message's fields to the message, and to its reply."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from implicit_summ.core.message import AGENT, CUSTOMER, Message, Unreadable
from implicit_summ.sources.mail.people import Person, person, recipients
from implicit_summ.sources.tables.bodies import Bodies
from implicit_summ.sources.tables.fields import Cells
from implicit_summ.sources.tables.roles import NOTE
from implicit_summ.sources.unread import warn
from implicit_summ.text.cleaning import composed, encodable, one_line
from implicit_summ.text.markup import Markup, markup_of, to_text
from implicit_summ.text.quotes import split_body

# Text that was pasted from a terminal.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_ENTITY = re.compile(r"&(?:quot|amp|lt|gt|#\d+);")
# How mail programs and helpdesks mark the history under a reply, as in "gmail_quote".
_HISTORY_TAG = re.compile(r"<(?:blockquote|div)\s[^<>]{0,200}(?:[_-]quote|type=.?cite)")


def messages_of(
    table: Iterable[Cells | Unreadable], bodies: Bodies
) -> Iterator[Message | Unreadable]:
    answered: set[int] = set()
    for cells in table:
        if isinstance(cells, Unreadable):
            yield cells
            continue
        message = _message(cells, bodies)
        if "reply" not in cells:
            yield message
            continue
        yield message if message.role else replace(message, role=CUSTOMER)
        if cells.get("ticket_id"):
            # A table of comments repeats the ticket's resolution on each of its rows.
            answer = hash((cells["ticket_id"], cells["reply"]))
            if answer in answered or (message.private and cells.get("opener_id")):
                continue
            answered.add(answer)
        if cells["reply"]:
            reply = {key: cells[key] for key in ("row", "private")}
            reply |= {"id": f"{message.id}#reply", "parent_id": message.id, "role": AGENT}
            yield _message(reply | {"text": cells["reply"]}, bodies)


def _prose(cell: str, markup: Markup | None) -> str:
    return composed(to_text(_COLOUR_CODE.sub("", cell), markup)).replace("\xa0", " ")


def _message(cells: Cells, bodies: Bodies) -> Message:
    text, title = cells.get("text", ""), cells.get("title", "")
    markup = bodies.markup or cells.get("markup")
    if markup is None and bodies.usual_markup:
        markup = found if (found := markup_of(text)) != "plain" else bodies.usual_markup
    identifier, parent = cells.get("id") or cells["spare_id"], cells.get("parent_id")
    author = _person(cells.get("author", ""))
    name = cells.get("author_name") or author.name
    parts = split_body(
        _prose(text, markup),
        mail=bodies.mail or _quotes_mail(text),
        author_name=name or (None if "@" in (author.author or "") else author.author),
        subject=title,
    )
    if parts.why_no_text:
        warn(f"{bodies.file}: the message {identifier[:100]}", f"has no text: {parts.why_no_text}")
    # A title has no markup but HTML, and only where the bodies may be that too.
    is_marked = markup in (None, "html") and "<" in title and markup_of(title) == "html"
    is_marked = is_marked or (markup == "html" and bool(_ENTITY.search(title)))
    ancestors = (cells.get("ticket_mark"), cells.get("opener_id"))
    is_note = cells["private"] and cells.get("opener_id") and "may_be_public" not in cells
    message = Message(
        id=identifier,
        text=parts.own,
        title=one_line(_prose(title, "html" if is_marked else "plain")) if title else "",
        marked_title=one_line(title) if is_marked else "",
        parent_id=parent or None,
        author=author.author,
        author_name=name if name != author.author else None,
        to=_recipients(cells.get("to", "")),
        cc=_recipients(cells.get("cc", "")),
        date=cells.get("date") or None,
        ancestor_ids=tuple(filter(None, ancestors)),
        quoted=parts.quoted,
        inline_quotes=parts.inline_quotes,
        forwarded=parts.forwarded,
        uncut=parts.uncut,
        automatic=cells.get("automatic", False),
        private=cells["private"],
        role=NOTE if is_note else cells.get("role") or None,
        status=cells.get("status") or None,
        resolution=cells.get("resolution") or None,
        row=cells["row"],
    )
    if bodies.has_links or message.parent_id or not (parts.parent_text or parts.parent_title):
        return message
    return replace(
        message,
        parent_text=parts.parent_text,
        parent_title=parts.parent_title,
        parent_author=parts.parent_author,
    )


def _quotes_mail(body: str) -> bool:
    return "<" in body and bool(_HISTORY_TAG.search(body))


def _person(cell: str) -> Person:
    """An author stays as written, unless the cell holds both a name and an address."""
    return person(cell) if cell.endswith(">") and "@" in cell else Person(cell or None, None)


def _recipients(cell: str) -> tuple[str, ...]:
    if cell.startswith("["):
        with suppress(ValueError, TypeError, RecursionError):
            cell = encodable(";".join(json.loads(cell)))
    return recipients(cell.replace("\n", ";")) if cell else ()

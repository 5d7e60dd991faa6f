"""From the cells that hold a message's fields to the message, and to its reply."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.tables import helpdesk
from implicit_summ.sources.tables.helpdesk import AGENT, CUSTOMER, Cells
from implicit_summ.text.cleaning import composed, one_line
from implicit_summ.text.html import html_to_text, looks_like_html
from implicit_summ.text.quotes import split_body

# Text that was pasted from a terminal.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def messages_of(
    table: Iterable[Cells | Unreadable], has_links: bool
) -> Iterator[Message | Unreadable]:
    answered: set[int] = set()
    for cells in table:
        if isinstance(cells, Unreadable):
            yield cells
            continue
        message = _message(cells, has_links)
        if "reply" not in cells:
            yield message
            continue
        yield replace(message, role=message.role or CUSTOMER)
        if cells.get("ticket_id"):
            # A table of comments repeats the ticket's resolution on each of its rows.
            answer = hash((cells["ticket_id"], cells["reply"]))
            if answer in answered:
                continue
            answered.add(answer)
        if cells["reply"]:
            reply = {"id": f"{message.id}#reply", "parent_id": message.id, "role": AGENT}
            yield _message(reply | {"text": cells["reply"], "row": message.row}, has_links=True)


def _prose(cell: str) -> str:
    text = html_to_text(cell) if looks_like_html(cell) else cell
    return composed(_COLOUR_CODE.sub("", text)).replace("\xa0", " ")


def _message(cells: Cells, has_links: bool) -> Message:
    parts = split_body(_prose(cells.get("text", "")))
    role, title = cells.get("role", ""), cells.get("title", "")
    message = Message(
        id=cells.get("id") or cells["spare_id"],
        text=parts.own,
        title=one_line(_prose(title)),
        marked_title=one_line(title) if looks_like_html(title) else "",
        parent_id=cells.get("parent_id") or None,
        author=cells.get("author") or None,
        date=cells.get("date") or None,
        ancestor_ids=(cells["opener_id"],) if cells.get("opener_id") else (),
        quoted=parts.quoted,
        uncut=parts.uncut,
        automatic=role.casefold() in helpdesk.AUTOMATIC_ROLES,
        role=role or None,
        row=cells["row"],
    )
    if has_links or message.parent_id or not (parts.parent_text or parts.parent_title):
        return message
    return replace(
        message,
        parent_text=parts.parent_text,
        parent_title=parts.parent_title,
        parent_author=parts.parent_author,
    )

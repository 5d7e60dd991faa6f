"""From the cells that hold a message's fields to the message, and to its reply."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from implicit_summ.core.message import AGENT, CUSTOMER, Message, Unreadable
from implicit_summ.sources.tables import helpdesk
from implicit_summ.sources.tables.helpdesk import Cells
from implicit_summ.text.cleaning import composed, one_line
from implicit_summ.text.html import looks_like_html
from implicit_summ.text.markup import to_text
from implicit_summ.text.quotes import split_body

# Text that was pasted from a terminal.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def messages_of(
    table: Iterable[Cells | Unreadable], has_links: bool, mail: bool
) -> Iterator[Message | Unreadable]:
    answered: set[int] = set()
    for cells in table:
        if isinstance(cells, Unreadable):
            yield cells
            continue
        message = _message(cells, has_links, mail)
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
            yield _message(reply | {"text": cells["reply"], "row": message.row}, True, mail)


def _prose(cell: str) -> str:
    return composed(to_text(_COLOUR_CODE.sub("", cell))).replace("\xa0", " ")


def _message(cells: Cells, has_links: bool, mail: bool) -> Message:
    parts = split_body(_prose(cells.get("text", "")), mail=mail)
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
        inline_quotes=parts.inline_quotes,
        forwarded=parts.forwarded,
        uncut=parts.uncut,
        status=cells.get("status") or None,
        resolution=cells.get("resolution") or None,
        automatic=role.casefold() in helpdesk.AUTOMATIC_ROLES,
        private="private" in cells and "opens" not in cells,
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

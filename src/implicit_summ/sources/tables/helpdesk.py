"""Threads from a helpdesk's comments, which tell their ticket and role but not their parent."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from implicit_summ.core.message import AGENT, CUSTOMER, Unreadable
from implicit_summ.sources.tables.columns import plain
from implicit_summ.store.spool import spool
from implicit_summ.text.dates import moment_of
from implicit_summ.text.subjects import base_subject

# A row's text for each field that it has. Beside the fields: "spare_id" for a row with no id,
# "private" for an internal note, "opens" for a ticket's own record, "opener_id" once linked, and
# "row", the user's whole row, which alone is not text.
Cells = dict[str, Any]

NOTE = "note"
AUTOMATIC_ROLES = ("system", "bot", "automation", "trigger")
_CUSTOMER_WORDS = "customer enduser user requester client contact caller reporter inbound incoming"
_AGENT_WORDS = "agent admin staff support supportagent operator technician outbound outgoing"
_ROLES = dict.fromkeys(_CUSTOMER_WORDS.split(), CUSTOMER) | dict.fromkeys(
    _AGENT_WORDS.split(), AGENT
)
_EARLIEST = datetime.min.replace(tzinfo=UTC)
# A ticket's first subject is compared again for each of its rows.
_SUBJECT_COMPARED = 1000
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# The role that yes and no stand for, in a column that asks a question.
_ANSWERS = {
    "incoming": {True: CUSTOMER, False: AGENT},
    "inbound": {True: CUSTOMER, False: AGENT},
    "isagent": {True: AGENT, False: CUSTOMER},
    "isstaff": {True: AGENT, False: CUSTOMER},
}


def role_in(column: str, cell: str) -> str:
    truth = _TRUTH.get(cell.casefold())
    if truth is not None and plain(column) in _ANSWERS:
        return _ANSWERS[plain(column)][truth]
    return _ROLES.get(plain(cell), cell)


def is_private(column: str, cell: str) -> bool:
    return _TRUTH.get(cell.casefold()) is ("public" not in plain(column))


@dataclass(slots=True)
class _Comment:
    """All that is kept of a row while the rest of the table is read."""

    id: str
    parent_id: str
    title: str
    role: str
    moment: datetime | None
    empty: bool
    opener_id: str = ""

    def links(self) -> Cells:
        return {
            "id": self.id,
            "parent_id": self.parent_id,
            "title": self.title,
            "role": self.role,
            "opener_id": self.opener_id,
        }


class Tickets:
    """Takes comments in any order, and gives each a unique id and a parent."""

    def __init__(self) -> None:
        self._comments: list[_Comment] = []
        self._tickets: dict[str, list[_Comment]] = {}
        self._twice: set[str] = set()

    def add(self, cells: Cells) -> None:
        ticket = cells.get("ticket_id", "")
        comment = _Comment(
            id=cells.get("id") or ("" if ticket else cells["spare_id"]),
            parent_id=cells.get("parent_id", ""),
            title=cells.get("title", ""),
            role=NOTE if "private" in cells and "opens" not in cells else cells.get("role", ""),
            moment=_EARLIEST if "opens" in cells else moment_of(cells.get("date", "")),
            empty=not cells.get("text", "").strip(),
        )
        self._comments.append(comment)
        if ticket and self._is_another_ticket(ticket, comment):
            comment.id = ticket
            self._twice.add(ticket)
        elif ticket:
            self._tickets.setdefault(ticket, []).append(comment)

    def _is_another_ticket(self, ticket: str, comment: _Comment) -> bool:
        """With nothing to mark a row as a comment, a new subject means the id is used twice."""
        if comment.id or comment.role or comment.parent_id or ticket not in self._tickets:
            return False
        both = (comment, self._tickets[ticket][0])
        subjects = {base_subject(own.title[:_SUBJECT_COMPARED]) for own in both}
        return len(subjects - {""}) == 2

    def links(self) -> Iterator[Cells]:
        """The cells that threading sets, for each comment in the order of adding."""
        given = {comment.id for comment in self._comments} - self._twice
        used: set[str] = set()
        for ticket, comments in self._tickets.items():
            # Many exports put the newest comment first.
            if all(comment.moment is not None for comment in comments):
                comments.sort(key=lambda comment: comment.moment or _EARLIEST)
            renamed = _name(ticket, comments, given, used)
            _link(comments, renamed)
        return (comment.links() for comment in self._comments)


def thread_table(rows: Iterable[Cells | Unreadable]) -> Iterator[Cells | Unreadable]:
    """The rows with their links. They wait on disk, since a ticket's first row may come last."""
    tickets = Tickets()
    with spool() as waiting:
        for row in rows:
            if isinstance(row, Unreadable):
                yield row
            else:
                tickets.add(row)
                waiting.add(row, row.get("row"))
        for cells, links in zip(waiting, tickets.links(), strict=True):
            yield cells | links


def thread_ticket(rows: Sequence[Cells]) -> list[Cells]:
    tickets = Tickets()
    for row in rows:
        tickets.add(row)
    return [row | links for row, links in zip(rows, tickets.links(), strict=True)]


def _name(ticket: str, comments: list[_Comment], given: set[str], used: set[str]) -> dict[str, str]:
    """Make an id where one is missing or used again, and return the new name of each old id."""
    renamed: dict[str, str] = {}
    for position, comment in enumerate(comments, start=1):
        old = comment.id
        if not old or old in used:
            comment.id = ticket if position == 1 else f"{ticket}#{position}"
            while comment.id in used or comment.id in given:
                comment.id += f"#{position}"
        used.add(comment.id)
        if old:
            renamed.setdefault(old, comment.id)
    return renamed


def _link(comments: list[_Comment], renamed: dict[str, str]) -> None:
    opener, *later = comments
    opener.title = next((comment.title for comment in comments if comment.title), "")
    last, last_request = opener, opener if opener.role == CUSTOMER else None
    for comment in later:
        parent = last_request if comment.role == AGENT and last_request else last
        comment.parent_id = renamed.get(comment.parent_id, comment.parent_id) or parent.id
        comment.title, comment.opener_id = "", opener.id
        # Nobody answers a change of status, a private note or a program.
        if not comment.empty and comment.role.casefold() not in (NOTE, *AUTOMATIC_ROLES):
            last = comment
            last_request = comment if comment.role == CUSTOMER else last_request

"""Threads from a helpdesk's comments, which tell their ticket and role but not their parent."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from implicit_summ.core.message import AGENT, CUSTOMER, Unreadable
from implicit_summ.sources.tables.fields import Cells
from implicit_summ.store.spool import spool
from implicit_summ.text.dates import moment_of
from implicit_summ.text.subjects import base_subject

# A ticket's first subject is compared again for each of its rows.
_SUBJECT_COMPARED = 1000


@dataclass(slots=True, eq=False)
class _Comment:
    """All that is kept of a row while the rest of the table is read."""

    id: str
    parent_id: str
    number: str
    parent_number: str
    title: str
    role: str
    writer: frozenset[str]
    # The date if its day comes first, and if its month does.
    moments: tuple[datetime | None, ...]
    opens: bool
    private: bool
    # Nobody answers a change of status, a private note or a program.
    answerable: bool
    opener_id: str = ""

    def links(self) -> Cells:
        return {
            key: getattr(self, key) for key in ("id", "parent_id", "title", "role", "opener_id")
        }


class Tickets:
    """Takes comments in any order, and gives each a unique id and a parent."""

    def __init__(self) -> None:
        self._comments: list[_Comment] = []
        self._tickets: dict[str, list[_Comment]] = {}
        self._twice: set[str] = set()

    def add(self, cells: Cells) -> None:
        ticket = cells.get("ticket_id", "")
        dates = cells["readings"].values() if "readings" in cells else [cells.get("date", "")]
        moments = [moment_of(date) for date in dates]
        comment = _Comment(
            id=cells.get("id") or ("" if ticket else cells["spare_id"]),
            parent_id=cells.get("parent_id", ""),
            number=cells.get("number", ""),
            parent_number=cells.get("parent_number", ""),
            title=cells.get("title", ""),
            role=cells.get("role") or ("" if "opens" in cells else cells.get("account_role", "")),
            writer=writer_of(cells),
            moments=(moments[0], moments[-1]),
            opens="opens" in cells,
            private=cells["private"],
            answerable=bool(cells.get("text")) and not (cells["private"] or cells["automatic"]),
        )
        self._comments.append(comment)
        if ticket and self._is_another_ticket(ticket, comment):
            comment.id = ticket
            self._twice.add(ticket)
        elif ticket:
            self._tickets.setdefault(ticket, []).append(comment)

    def _is_another_ticket(self, ticket: str, comment: _Comment) -> bool:
        """With nothing to mark a row as a comment, a new subject means the id is used twice."""
        marked = comment.id or comment.role or comment.parent_id or comment.private
        if marked or ticket not in self._tickets:
            return False
        both = (comment, self._tickets[ticket][0])
        subjects = {base_subject(each.title[:_SUBJECT_COMPARED]) for each in both}
        return len(subjects - {""}) == 2 and not both[1].private

    def links(self) -> Iterator[Cells]:
        """The cells that threading sets, for each comment in the order of adding."""
        given = {comment.id for comment in self._comments} - self._twice
        used: set[str] = set()
        for ticket, found in self._tickets.items():
            comments = _in_order(found)
            renamed = _name(ticket, comments, given, used)
            _give_roles(comments)
            _link(comments, renamed)
        return (comment.links() for comment in self._comments)


def writer_of(cells: Cells) -> frozenset[str]:
    """The ways in which the export names the writer."""
    return frozenset(filter(None, (cells.get("author"), cells.get("account"))))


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


def _in_order(comments: list[_Comment]) -> list[_Comment]:
    """By date, since many exports put the newest first, but with the opening at the top."""
    records = [comment for comment in comments if comment.opens]
    rest = [comment for comment in comments if not comment.opens]
    if all(comment.moments[0] for comment in rest):
        one = sorted(rest, key=lambda comment: comment.moments[0] or 0)
        other = sorted(rest, key=lambda comment: comment.moments[1] or 0)
        # Where day and month are in doubt, the order is often the same either way.
        rest = one if one == other else rest
    ordered = records + rest
    # A note is left out of summaries, and must not take the ticket's title with it.
    opening = next((place for place, each in enumerate(ordered) if not each.private), 0)
    ordered.insert(0, ordered.pop(opening))
    return ordered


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


def _give_roles(comments: list[_Comment]) -> None:
    """Under a ticket's own record, whoever did not open it counts as an agent."""
    record = next((comment for comment in comments if comment.opens), None)
    if record is None or len(comments) == 1:
        return
    record.role = record.role or CUSTOMER
    for comment in comments:
        if record.writer and comment.writer and not comment.role:
            comment.role = record.role if comment.writer & record.writer else AGENT


def _link(comments: list[_Comment], renamed: dict[str, str]) -> None:
    opener, *later = comments
    # A note's own subject is as private as its text.
    titled = (each for each in comments if each.opens or each is opener or not each.private)
    opener.title = next((comment.title for comment in titled if comment.title), "")
    numbered = {comment.number: comment for comment in comments if comment.number}
    last, last_request = opener, opener if opener.role == CUSTOMER else None
    for comment in later:
        parent = last_request if comment.role == AGENT and last_request else last
        parent = numbered.get(comment.parent_number, parent)
        comment.parent_id = renamed.get(comment.parent_id, comment.parent_id) or parent.id
        comment.title, comment.opener_id = "", opener.id
        if comment.answerable:
            last = comment
            last_request = comment if comment.role == CUSTOMER else last_request

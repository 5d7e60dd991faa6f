"""Tickets of several tables: those that only share an id stay apart, and one that goes on in
another file stays together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import PurePath
from typing import TypeVar

from implicit_summ.core.message import AGENT, CUSTOMER, Message
from implicit_summ.store.spool import spool
from implicit_summ.text.dates import moment_of
from implicit_summ.text.subjects import base_subject

# Among other files, a table gives a message's ticket as its first ancestor, after one of these:
# for a ticket's own record, and for a row of comments. `join_tables` takes it off again.
TICKET, COMMENT = "\0ticket ", "\0comment "
# Each table of a folder may count from 1, and comparing all with all would be quadratic.
_MOST_COMPARED = 50

_Other = TypeVar("_Other")


@dataclass(slots=True, eq=False)
class _Entry:
    """All that is kept of a message while the other files are read."""

    file: str
    id: str
    parent_id: str | None
    # Hashes, and 0 for what is empty.
    title: int
    text: int
    author: str | None
    moment: datetime | None
    role: str | None
    answerable: bool
    private: bool
    name: str = ""
    last_seen_in: str = ""


@dataclass(slots=True, eq=False)
class _Part:
    """What one file holds of one ticket."""

    file: str
    ticket: str
    only_comments: bool
    entries: list[_Entry]
    # The part that opens the ticket, if this one goes on with it, and the message it then answers.
    head: "_Part | None" = None
    answers: _Entry | None = None
    continuations: list["_Part"] = field(default_factory=list)

    @property
    def first(self) -> _Entry:
        return self.entries[0]


def join_tables(items: Iterable[tuple[str | None, Message | _Other]]) -> Iterator[Message | _Other]:
    """Each item comes with the name of its table, or None if it is not from one among others.

    Another message with a used id becomes `ID~2`, and a copy gets the id of its original. From the
    first table on, all wait on disk, since a ticket may come after its comments.
    """
    files: dict[str, list[tuple[str, _Entry]]] = {}
    with spool() as waiting:
        for file, item in items:
            if file is not None and isinstance(item, Message):
                files.setdefault(file, []).append((_mark(item), _entry(file, item)))
                waiting.add((file, item), item.row)
            elif waiting:
                waiting.add((None, item))
            else:
                yield item
        tables = _Tables(files)
        for file, item in waiting:
            yield item if file is None else tables.renamed(file, item)


def _mark(message: Message) -> str:
    first = message.ancestor_ids[0] if message.ancestor_ids else ""
    return first if first.startswith((TICKET, COMMENT)) else ""


def _entry(file: str, message: Message) -> _Entry:
    return _Entry(
        file=file,
        id=message.id,
        parent_id=message.parent_id if message.parent_id != message.id else None,
        title=hash(base_subject(message.title)),
        text=hash("".join((message.text or message.uncut).split())),
        author=message.author,
        moment=moment_of(message.date or ""),
        role=message.role,
        answerable=bool(message.text) and not (message.private or message.automatic),
        private=message.private,
    )


class _Tables:
    def __init__(self, files: dict[str, list[tuple[str, _Entry]]]) -> None:
        # For each id, the files that have it.
        self._places: dict[str, dict[str, tuple[_Part, _Entry]]] = {}
        parts = [part for file, entries in files.items() for part in _parts(file, entries)]
        for part in parts:
            for entry in part.entries:
                self._places.setdefault(entry.id, {}).setdefault(part.file, (part, entry))
        self._uses = Counter[str]()
        _join_tickets([part for part in parts if part.first.parent_id is None])
        for part in parts:
            if part.first.parent_id and (found := self._find(part.file, part.first.parent_id)):
                head = found[0].head or found[0]
                if head is not part and not part.continuations:
                    part.head = head
                    head.continuations.append(part)
        heads = [part for part in parts if part.head is None]
        # A ticket keeps its id before a comment does.
        for part in sorted(heads, key=lambda part: part.only_comments):
            part.first.name = self._unused(part.first.id)
        for part in heads:
            self._name_ticket(part)

    def _find(self, file: str, identifier: str) -> tuple[_Part, _Entry] | None:
        places = self._places.get(identifier)
        if not places:
            return None
        return places.get(file) or places[max(places, key=lambda other: _nearness(file, other))]

    def _unused(self, identifier: str) -> str:
        self._uses[identifier] += 1
        # A Message-ID names one mail everywhere.
        if self._uses[identifier] == 1 or identifier.startswith("<"):
            return identifier
        while (name := f"{identifier}~{self._uses[identifier]}") in self._places:
            self._uses[identifier] += 1
        return name

    def _name_ticket(self, head: _Part) -> None:
        said: dict[tuple[str, int], list[_Entry]] = {}
        last = head.first
        for part in (head, *head.continuations):
            part.answers = last
            for entry in part.entries:
                # An id that was made of the ticket's tells nothing, since each file counts anew.
                made_up = part.ticket in (entry.id, entry.id.partition("#")[0])
                alike = said.setdefault(("" if made_up else entry.id, entry.text), [])
                original = _original(entry, part.file, alike)
                if entry.private and entry.text and entry.text == head.first.text:
                    # A ticket's description is its first comment again, also when that is a note.
                    head.first.private = True
                if original is None and part is not head and _reopens(part, entry):
                    original = head.first
                if original is None:
                    entry.name = entry.name or self._unused(entry.id)
                    last = entry if entry.answerable else last
                    alike.append(entry)
                else:
                    entry.name = original.name
                    if entry is part.first:
                        parent = self._find(original.file, original.parent_id or "")
                        part.answers = parent[1] if parent else head.first
                (original or entry).last_seen_in = part.file

    def renamed(self, file: str, message: Message) -> Message:
        def name(identifier: str) -> str:
            found = self._find(file, identifier)
            return found[1].name if found else identifier

        part, entry = self._places[message.id][file]
        ancestors = tuple(map(name, message.ancestor_ids[bool(_mark(message)) :]))
        parent, title, role = message.parent_id and name(message.parent_id), message.title, None
        if (head := part.head) and entry.name != head.first.name:
            ancestors = tuple(dict.fromkeys((head.first.name, *ancestors)))
            if entry is part.first and parent is None and part.answers:
                parent, title = part.answers.name, ""
            if not head.only_comments and head.first.author and message.author:
                role = CUSTOMER if message.author == head.first.author else AGENT
        return replace(
            message,
            id=entry.name,
            parent_id=parent,
            ancestor_ids=ancestors,
            title=title,
            role=message.role or (role if part.only_comments else None),
            private=message.private or (entry.private and message.parent_id is None),
        )


def _parts(file: str, entries: list[tuple[str, _Entry]]) -> Iterator[_Part]:
    """The file's threads, each with the message that opens it first."""
    by_id = {entry.id: (mark, entry) for mark, entry in reversed(entries)}
    tops: dict[str, str] = {}
    parts: dict[str, _Part] = {}
    for _, entry in entries:
        chain, step = dict[str, None](), entry.id
        while step not in tops and step not in chain:
            chain[step] = None
            parent = by_id[step][1].parent_id
            step = parent if parent in by_id else step
        top = tops.get(step, step)
        tops |= dict.fromkeys(chain, top)
        if top not in parts:
            mark, first = by_id[top]
            ticket = mark.partition(" ")[2] or top
            parts[top] = _Part(file, ticket, mark.startswith(COMMENT), [first])
        if entry.id != top and entry is by_id[entry.id][1]:
            parts[top].entries.append(entry)
    for part in parts.values():
        if all(entry.moment for entry in part.entries):
            part.entries[1:] = sorted(part.entries[1:], key=lambda entry: entry.moment or 0)
        yield part


def _join_tickets(parts: list[_Part]) -> None:
    """Whole tickets go first and then the earliest comments, so that the others find their head."""
    heads: dict[str, list[_Part]] = {}
    dated = all(part.first.moment for part in parts if part.only_comments)

    def turn(part: _Part) -> tuple[bool, bool, float]:
        moment = part.first.moment if part.only_comments and dated else None
        return part.only_comments, not part.first.title, moment.timestamp() if moment else 0

    for part in sorted(parts, key=turn):
        # An address gives "owner/project#12", where the issues' own file may have only the number.
        known = heads.get(part.ticket) or heads.get(part.ticket.rpartition("#")[2], [])
        same = [head for head in known[-_MOST_COMPARED:] if _goes_on(head, part)]
        if same:
            part.head = max(reversed(same), key=lambda head: _nearness(part.file, head.file))
            part.head.continuations.append(part)
        else:
            heads.setdefault(part.ticket, []).append(part)


def _goes_on(head: _Part, part: _Part) -> bool:
    """Whether two parts with one id are one ticket. In doubt they are not."""
    opening, first = head.first, part.first
    if head.file == part.file:
        return False
    same_moment = opening.moment is not None and opening.moment == first.moment
    if opening.title and first.title and opening.title != first.title:
        # A ticket may have been given a better title between two exports.
        return same_moment and opening.text == first.text and _agree(opening, first)
    known = [entry for each in (head, *head.continuations) for entry in each.entries]
    if first.text and any(first.text == entry.text and _agree(first, entry) for entry in known):
        return part.only_comments or first.text == opening.text
    same_title = bool(first.title) and first.title == opening.title
    same_author = first.author is not None and first.author == opening.author
    if not part.only_comments:
        # Its description may have been edited.
        return same_title and (same_moment or same_author) and _agree(opening, first)
    if opening.moment and first.moment and first.moment.date() < opening.moment.date():
        return False
    if first.role == CUSTOMER and first.author and opening.author:
        return first.author in {entry.author for entry in known}
    if first.title:
        return same_title
    return bool(opening.title) or not head.only_comments or same_author or first.role == AGENT


def _original(entry: _Entry, file: str, alike: list[_Entry]) -> _Entry | None:
    """The message of which this is a copy. One file may well say "Thanks" twice."""
    others = (other for other in alike[-_MOST_COMPARED:] if other.last_seen_in != file)
    return next((other for other in others if _agree(entry, other)), None)


def _reopens(part: _Part, entry: _Entry) -> bool:
    """Whether this is the ticket's own record again, with an edited text."""
    return entry is part.first and not part.only_comments and entry.parent_id is None


def _agree(one: _Entry, other: _Entry) -> bool:
    pairs = ((one.author, other.author), (one.moment, other.moment))
    return all(a is None or b is None or a == b for a, b in pairs)


def _nearness(file: str, other: str) -> tuple[int, int]:
    """jan/comments.csv goes with jan/tickets.csv, and comments-jan.csv with tickets-jan.csv."""
    ends = _shared_start(file, other) + _shared_start(file[::-1], other[::-1])
    return _shared_start(PurePath(file).parts, PurePath(other).parts), ends


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))

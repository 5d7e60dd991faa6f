"""From a table's rows to messages, whatever file the table came in.

`fields` reads each record as `exporters` describes it. Then `people`, `dates` and `resolutions`
add what only other rows can tell, `helpdesk` makes threads, and `row_messages` cuts the bodies.
"""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from implicit_summ.config.source import Columns, SourceParameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.limits import NoMessages
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.marks import LeftOut
from implicit_summ.sources.reddit import records as reddit_records
from implicit_summ.sources.tables import helpdesk, own_output
from implicit_summ.sources.tables.across_files import COMMENT, TICKET
from implicit_summ.sources.tables.blanks import unless_hopeless
from implicit_summ.sources.tables.bodies import bodies_of
from implicit_summ.sources.tables.cells import BadCell, cell_text
from implicit_summ.sources.tables.columns import (
    PAGE,
    exporter_of,
    find_columns,
    lists_things,
    match_columns,
    plain,
    unpack,
)
from implicit_summ.sources.tables.dates import with_iso_dates
from implicit_summ.sources.tables.exporters import ANY_OTHER
from implicit_summ.sources.tables.fields import Cells, Shape
from implicit_summ.sources.tables.people import People
from implicit_summ.sources.tables.resolutions import Resolutions
from implicit_summ.sources.tables.roles import AUTOMATIC_ROLES
from implicit_summ.sources.tables.row_messages import messages_of

# JSON leaves out empty keys, so no single record need show them all.
ROWS_THAT_NAME_THE_KEYS = 1000
_BOT = re.compile(r"\[bot\]$|^(?:no[._-]?reply|do[._-]?not[._-]?reply|mailer-daemon)\b", re.I)

logger = logging.getLogger(__name__)


class Row(NamedTuple):
    place: str
    values: Mapping[str, Any]
    # The row as the user had it, where `values` has tidied names or keys of ours.
    written: Mapping[str, Any] | None = None
    # Put before the row's ids, where one export holds several chats that each count for themselves.
    prefix: str = ""

    @property
    def original(self) -> Mapping[str, Any]:
        return self.values if self.written is None else self.written


def read_rows(
    rows: Iterable[Row | Unreadable], location: Location, source: SourceParameters
) -> Iterator[Message | Unreadable | LeftOut]:
    rows = iter(rows)
    first = list(islice(rows, ROWS_THAT_NAME_THE_KEYS))
    records = [row.values for row in first if isinstance(row, Row)]
    keys = {key for record in records for key in record if key != PAGE}
    rows = chain(first, rows)
    left_out = Counter[str]()
    unmapped = source.columns == Columns()
    if not records or (unmapped and reddit_records.recognises(keys)):
        items: Iterator[Message | Unreadable] = (
            _reddit_message(row) if isinstance(row, Row) else row for row in rows
        )
    elif unmapped and source.markup is None and own_output.recognises(keys):
        items = (_message_read_back(row) if isinstance(row, Row) else row for row in rows)
    else:
        table = _Table(records, location, source)
        items, left_out = table.messages(rows), table.left_out
    yield from unless_hopeless(items)
    yield from map(LeftOut, left_out.elements())


def _reddit_message(row: Row) -> Message | Unreadable:
    texts = {}
    for key in reddit_records.KEYS:
        if isinstance(value := row.values.get(key), dict | list):
            return Unreadable(row.place, f"'{key}' is not text")
        try:
            if key in row.values:
                texts[key] = None if value is None else cell_text(value)
        except BadCell as error:
            return Unreadable(row.place, str(error))
    return _with_row(reddit_records.record_message(texts, row.place), row)


def _message_read_back(row: Row) -> Message | Unreadable:
    return _with_row(own_output.record_message(row.original, row.place), row)


def _with_row(item: Message | Unreadable, row: Row) -> Message | Unreadable:
    return replace(item, row=row.original) if isinstance(item, Message) else item


class _Table:
    def __init__(
        self, first: list[Mapping[str, Any]], location: Location, source: SourceParameters
    ) -> None:
        self._location, self._source, self._given = location, source, source.columns
        names = dict.fromkeys(key for record in first for key in unpack(record, self._given))
        layout = find_columns(names, self._given, location.name)
        if (
            location.found
            and not (source.strict or self._given.text)
            and lists_things(names, layout)
        ):
            raise NoMessages(
                f"{location.name}: its rows have a name and a description, but no subject or "
                "author. If they are messages, name the file itself."
            )
        self._shape = Shape(names, layout, exporter_of(names))
        self._people = People(names)
        self.left_out = Counter[str]()
        self._told_of_unmarked_notes = False
        # With a role but no ticket column, rows that share an id are one ticket.
        self._id_is_ticket = (
            {"id", "role"} <= layout.keys()
            and layout.keys().isdisjoint(("ticket_id", "parent_id"))
            and self._given.ticket_id is None
            and self._shape.exporter is ANY_OTHER
        )
        self._by_ticket = "ticket_id" in layout or self._id_is_ticket

    def messages(self, rows: Iterator[Row | Unreadable]) -> Iterator[Message | Unreadable]:
        entries = self._entries(rows)
        first = list(islice(entries, ROWS_THAT_NAME_THE_KEYS))
        sample = [cells for entry in first if isinstance(entry, list) for cells in entry]
        self._warn_of_what_is_missing()
        bodies = bodies_of(self._location.name, self._shape, sample, self._source.markup)
        completed = self._completed(chain(first, entries), sample)
        dated = with_iso_dates(completed, self._location.name, self._source.date_order)
        return messages_of(self._threaded(dated), bodies)

    def _entries(self, rows: Iterable[Row | Unreadable]) -> Iterator[list[Cells] | Unreadable]:
        """For each row, its own message and then those of the comments inside it."""
        for number, row in enumerate(rows, start=1):
            if isinstance(row, Unreadable):
                yield row
                continue
            record = unpack(row.values, self._given)
            self._widen(record, row.place)
            try:
                if (cells := self._shape.cells(record, self._by_ticket)) is None:
                    continue
                entry = self._shape.with_comments(record, cells)
            except BadCell as error:
                column = f", column '{error.column}'" if error.column else ""
                yield Unreadable(row.place + column, str(error))
                continue
            if not (entry := self._without_withheld(entry)):
                continue
            cells["spare_id"] = self._location.made_up_id(number)
            if self._shape.exporter is not ANY_OTHER and cells.get("parent_id") == cells.get("id"):
                # The first message of a thread names itself as the thread.
                cells.pop("parent_id", None)
            for key in ("id", "parent_id") if row.prefix else ():
                cells[key] = cells.get(key) and row.prefix + cells[key]
            for each in entry:
                each["row"] = row.original
            self._people.learn(record, entry)
            yield entry

    def _without_withheld(self, entry: list[Cells]) -> list[Cells]:
        """A deleted ticket takes its comments with it."""
        kept = []
        for cells in entry:
            kinds = (*entry[0].get("withheld", ()), *cells.get("withheld", ()))
            if unwanted := [kind for kind in kinds if kind not in self._source.include]:
                self.left_out[unwanted[0]] += 1
            else:
                kept.append(cells)
        return kept

    def _widen(self, record: Mapping[str, Any], place: str) -> None:
        """Every record may bring a key of its own, and most keys hold no field."""
        shape = self._shape
        if record.keys() <= shape.names.keys():
            return
        new = dict.fromkeys(key for key in record if key not in shape.names)
        shape.names |= new
        exporter = shape.exporter
        rules = map(plain, exporter.ruled_columns)
        if match_columns(new, self._given, exporter) or set(map(plain, new)).intersection(rules):
            layout = find_columns(shape.names, self._given, place)
            self._shape = Shape(shape.names, layout, exporter_of(shape.names))

    def _completed(
        self, entries: Iterable[list[Cells] | Unreadable], sample: list[Cells]
    ) -> Iterator[list[Cells] | Unreadable]:
        """With what the first rows tell of people, and of the column of resolutions."""
        resolutions = Resolutions(cells.get("resolution", "") for cells in sample)
        may_be_written = "reply" not in self._shape.exporter.fields and (
            self._given.reply is None and self._given.resolution is None
        )
        for entry in entries:
            for cells in entry if isinstance(entry, list) else ():
                self._people.name(cells)
                cells["automatic"] |= cells.get("role", "").casefold() in AUTOMATIC_ROLES or bool(
                    _BOT.search(cells.get("author", ""))
                )
                if may_be_written and "resolution" in cells and not cells.get("reply"):
                    written = cells["resolution"] and not resolutions.is_label(cells["resolution"])
                    cells["reply"] = cells.pop("resolution") if written else ""
            if isinstance(entry, list) and entry[0].get("unmarked_notes"):
                self._keep_back_possible_notes(*entry)
            yield entry

    def _keep_back_possible_notes(self, ticket: Cells, *comments: Cells) -> None:
        reporter = helpdesk.writer_of(ticket)
        for cells in comments:
            if cells["private"] or reporter & helpdesk.writer_of(cells):
                continue
            cells["private"] = cells["may_be_public"] = True
            if not self._told_of_unmarked_notes:
                self._told_of_unmarked_notes = True
                logger.warning(
                    "%s: a service desk's CSV does not mark its internal comments, so all but the "
                    "reporter's count as private. The JSON of Jira's REST API marks them.",
                    self._location.name,
                )

    def _threaded(
        self, entries: Iterable[list[Cells] | Unreadable]
    ) -> Iterator[Cells | Unreadable]:
        table = self._with_tickets(entries)
        return helpdesk.thread_table(table) if self._by_ticket else table

    def _with_tickets(
        self, entries: Iterable[list[Cells] | Unreadable]
    ) -> Iterator[Cells | Unreadable]:
        loose = 0
        for entry in entries:
            if isinstance(entry, Unreadable):
                yield entry
                continue
            cells = entry[0]
            if self._id_is_ticket:
                cells["ticket_id"] = cells.pop("id", "")
            ticket = cells.get("ticket_id") if self._by_ticket else None
            is_record = len(entry) > 1 or (bool(ticket) and self._is_ticket_record(cells))
            loose += self._by_ticket and not (ticket or is_record)
            if ticket and self._location.among_others:
                for each in entry:
                    each["ticket_mark"] = (TICKET if is_record else COMMENT) + ticket
            if is_record:
                cells["opens"] = True
                for each in entry:
                    each["ticket_id"] = ticket or cells.get("id") or cells["spare_id"]
            yield from helpdesk.thread_ticket(entry) if is_record and not self._by_ticket else entry
        if loose:
            logger.warning(
                "%s: %d rows name no ticket, so each stands alone.", self._location.name, loose
            )

    def _is_ticket_record(self, cells: Cells) -> bool:
        """Whether a row that names its ticket is the ticket itself, and no comment on it."""
        layout = self._shape.layout
        if "role" in layout or "number" in layout:
            return False
        if self._shape.exporter is not ANY_OTHER:
            return bool(cells.get("title"))
        return "description" in plain(layout["text"][0])

    def _warn_of_what_is_missing(self) -> None:
        layout = self._shape.layout
        missing = [
            field
            for field in ("author", "date")
            if field not in layout and getattr(self._given, field) is None
        ]
        # With no column left over, no option could help.
        unused = self._shape.names.keys() - {PAGE, "", *chain.from_iterable(layout.values())}
        if missing and unused:
            logger.warning(
                "%s: no column is known to hold the %s. If one does, name it with %s.",
                self._location.name,
                " or the ".join(missing),
                " or ".join(f"--{field}-column" for field in missing),
            )

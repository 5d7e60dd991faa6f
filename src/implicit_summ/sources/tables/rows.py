"""From a table's rows to messages, whatever file the table came in."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from implicit_summ.config.source import Columns, SourceParameters
from implicit_summ.core.message import AGENT, CUSTOMER, Message, Unreadable
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.reddit import records as reddit_records
from implicit_summ.sources.tables import helpdesk
from implicit_summ.sources.tables.cells import BadCell, cell_text
from implicit_summ.sources.tables.columns import Layout, find_columns, match_columns
from implicit_summ.sources.tables.helpdesk import Cells
from implicit_summ.sources.tables.resolutions import Resolutions
from implicit_summ.sources.tables.row_messages import messages_of

# JSON leaves out empty keys, so no single record need show them all.
ROWS_THAT_NAME_THE_KEYS = 1000
# Objects in which an API keeps a record's real fields.
_ENVELOPES = ("fields", "properties", "_source")
_WHOLE_FLOAT = re.compile(r"\d+\.0")

logger = logging.getLogger(__name__)


class Row(NamedTuple):
    place: str
    values: Mapping[str, Any]
    # The row as the user had it, where `values` has tidied names or keys of ours.
    written: Mapping[str, Any] | None = None

    @property
    def own(self) -> Mapping[str, Any]:
        return self.values if self.written is None else self.written


def read_rows(
    rows: Iterable[Row | Unreadable], location: Location, source: SourceParameters
) -> Iterator[Message | Unreadable]:
    rows = iter(rows)
    first = list(islice(rows, ROWS_THAT_NAME_THE_KEYS))
    rows = chain(first, rows)
    records = [row.values for row in first if isinstance(row, Row)]
    given = source.columns
    if given == Columns() and reddit_records.recognises({key for r in records for key in r}):
        for row in rows:
            if isinstance(row, Unreadable):
                yield row
            else:
                item = reddit_records.record_message(row.values, row.place)
                yield replace(item, row=row.own) if isinstance(item, Message) else item
        return
    names = dict.fromkeys(key for record in records for key in unpack(record, given))
    layout = find_columns(names, given, location.name) if records else {}
    by_ticket = "ticket_id" in layout or (
        {"id", "role"} <= layout.keys() and "parent_id" not in layout and given.ticket_id is None
    )
    table = _cells(rows, names, layout, by_ticket, location, given)
    if "resolution" in layout and "reply" not in layout and given.reply is None:
        table = _with_written_resolutions(table)
    mail = not by_ticket and layout.keys().isdisjoint(("role", "status", "resolution", "comments"))
    yield from messages_of(
        helpdesk.thread_table(table) if by_ticket else table, "parent_id" in layout, mail
    )


def _with_written_resolutions(table: Iterator[Cells | Unreadable]) -> Iterator[Cells | Unreadable]:
    first = list(islice(table, ROWS_THAT_NAME_THE_KEYS))
    column = Resolutions(cells.get("resolution", "") for cells in first if isinstance(cells, dict))
    for cells in chain(first, table):
        if isinstance(cells, dict) and "resolution" in cells:
            written = cells["resolution"] and not column.is_label(cells["resolution"])
            cells["reply"] = cells.pop("resolution") if written else ""
        yield cells


def unpack(record: Mapping[str, Any], given: Columns) -> Mapping[str, Any]:
    """The record with its inner fields lifted, also those that the user named as `a.b`."""
    lifted: dict[str, Any] = {}
    for envelope in _ENVELOPES:
        if isinstance(record.get(envelope), dict):
            lifted |= record[envelope]
    # Jira wraps its list of comments.
    thread = lifted.get("comment")
    if isinstance(thread, dict) and "comments" in thread:
        lifted["comments"] = lifted.pop("comment")["comments"]
    for path in vars(given).values():
        if path and "." in path:
            value: Any = record
            for key in path.split("."):
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None:
                lifted[path] = value
    return {**lifted, **record} if lifted else record


def _cells(
    rows: Iterable[Row | Unreadable],
    names: dict[str, None],
    layout: Layout,
    by_ticket: bool,
    location: Location,
    given: Columns,
) -> Iterator[Cells | Unreadable]:
    loose = 0
    for number, row in enumerate(rows, start=1):
        if isinstance(row, Unreadable):
            yield row
            continue
        record = unpack(row.values, given)
        if not record.keys() <= names.keys():
            new = dict.fromkeys(key for key in record if key not in names)
            names |= new
            # Every record may bring a key of its own, and most keys hold no field.
            if not layout or match_columns(new, given):
                layout = find_columns(names, given, row.place)
        try:
            cells = _row_cells(record, layout)
            cells |= {"spare_id": location.made_up_id(number), "row": row.own}
            comments = _inner_comments(record, layout, cells)
        except BadCell as error:
            column = f", column '{error.column}'" if error.column else ""
            yield Unreadable(row.place + column, str(error))
            continue
        if by_ticket and "ticket_id" not in layout:
            # With a role but no ticket column, rows that share an id are one ticket.
            cells["ticket_id"] = cells.pop("id", "")
        if comments:
            ticket = cells.get("ticket_id") or cells.get("id") or cells["spare_id"]
            cells |= {"role": cells.get("role") or CUSTOMER, "opens": "yes"}
            thread = [each | {"ticket_id": ticket, "row": row.own} for each in (cells, *comments)]
            yield from thread if by_ticket else helpdesk.thread_ticket(thread)
        else:
            loose += by_ticket and not cells.get("ticket_id")
            yield cells
    if loose:
        logger.warning("%s: %d rows name no ticket, so each stands alone.", location.name, loose)


def _row_cells(record: Mapping[str, Any], layout: Layout) -> Cells:
    columns = {}
    for field, names in layout.items():
        name = next((name for name in names if name in record), None)
        if name is not None and field != "comments":
            columns[field] = name
    if columns.keys().isdisjoint(("id", "ticket_id", "title", "text")):
        raise BadCell("no id, title or text")
    cells = {}
    for field, name in columns.items():
        try:
            cells[field] = cell_text(record[name]).strip()
        except BadCell as error:
            error.column = name
            raise
    if "role" in cells:
        cells["role"] = helpdesk.role_in(columns["role"], cells["role"])
    # pandas writes 7 as 7.0 in a column with gaps, which a column of parents always has.
    if cells.get("id", "").isdecimal() and _WHOLE_FLOAT.fullmatch(cells.get("parent_id", "")):
        cells["parent_id"] = cells["parent_id"].removesuffix(".0")
    if "privacy" in cells and helpdesk.is_private(columns["privacy"], cells.pop("privacy")):
        cells["private"] = "yes"
    return cells


def _inner_comments(record: Mapping[str, Any], layout: Layout, ticket: Cells) -> list[Cells]:
    """The comments that a ticket holds as a list. Whoever did not open it counts as an agent."""
    lists = (record.get(name) for name in layout.get("comments", ()))
    items = next((value for value in lists if isinstance(value, list)), [])
    if not items:
        return []
    people = [record.get(name) for name in layout.get("author", ())]
    people += [person.get("id") for person in people if isinstance(person, dict)]
    requester = set(map(cell_text, people)) - {""}
    comments = []
    for item in items:
        values = item if isinstance(item, dict) else {"text": item}
        cells = _row_cells(values, match_columns(values, Columns()))
        if requester and cells.get("author") and not cells.get("role"):
            cells["role"] = CUSTOMER if cells["author"] in requester else AGENT
        comments.append(cells)
    # Zendesk repeats the description as the first comment.
    return comments[1:] if comments[0].get("text") == ticket.get("text") else comments

"""From one record to the text of each of its fields, and to the comments inside it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from implicit_summ.config.source import Columns
from implicit_summ.core.message import CUSTOMER
from implicit_summ.sources.tables import roles
from implicit_summ.sources.tables.cells import BadCell, cell_text, is_document
from implicit_summ.sources.tables.columns import Layout, match_columns, plain, plain_names, unpack
from implicit_summ.sources.tables.exporters import ANY_OTHER, Exporter, Rule

# A message in the making: the text of each field that its record has. Beside those are "row", the
# user's whole row, "spare_id" for a row with no id, "markup" where the source tells it, and "opens"
# for a ticket's own record. "private" and "automatic" are truth values, "withheld" lists kinds such
# as "spam", and "unmarked_notes" says that a ticket's notes look like its other comments.
Cells = dict[str, Any]

_NO_COLUMNS = Columns()
_ESSENTIAL = ("id", "ticket_id", "title", "text")
# A row is skipped if one of these cannot be read. Of the other fields it only goes without.
_REQUIRED = (*_ESSENTIAL, "parent_id", "author", "date", "reply", "role")
_NOT_ONE_TEXT = ("comments", "private", "kind")
_THREAD_NAMES = ("conversationid", "threadid", "parttype")
_PEOPLE = ("author", "to", "cc")
# In a table of comments these are the ticket's, and say nothing of an agent's row.
_OF_THE_TICKET = re.compile("description|requester|reporter|caller|customer")
_WHOLE_FLOAT = re.compile(r"\d+\.0")
_TICKET_ADDRESS = re.compile(r"/(?:([^/]+/[^/]+)/(?:issues|pulls?)|issue|request)/(\d+)(?:[/#?]|$)")
# A service desk's import marks an internal comment by a last part "true".
_COMMENT_CELL = re.compile(r"(\d[^;\n]{5,40});([^;\n]{0,200});(.*?)(; ?true)?", re.DOTALL | re.I)


class Shape:
    """How to read the records that have these keys."""

    def __init__(self, names: Iterable[str], layout: Layout, exporter: Exporter) -> None:
        self.names = dict.fromkeys(names)
        self.layout, self.exporter = layout, exporter
        self._texts = [(f, found) for f, found in layout.items() if f not in _NOT_ONE_TEXT]
        self._private, self._automatic, self._events, self._unmarked_notes = map(
            self._present,
            (exporter.private, exporter.automatic, exporter.events, exporter.unmarked_notes),
        )
        withheld = ((kind, self._present(rule)) for kind, rule in exporter.withheld.items())
        self._withheld = {kind: rule for kind, rule in withheld if rule}
        self._has_threads = any(plain(name) in _THREAD_NAMES for name in self.names)
        self._of_the_ticket = {
            name
            for first, *spares in (layout.get(field, ("",)) for field in ("text", "author"))
            if exporter is ANY_OTHER and not _OF_THE_TICKET.search(plain(first))
            for name in spares
            if _OF_THE_TICKET.search(plain(name))
        }
        repeated = plain_names(exporter.comment_columns)
        self._comment_columns = [
            name
            for name in self.names
            if plain(name.rstrip("0123456789")) in repeated and name not in layout.get("text", ())
        ]

    def _present(self, rule: Rule) -> list[tuple[str, re.Pattern[str]]]:
        patterns = {plain(name): re.compile(text, re.IGNORECASE) for name, text in rule.items()}
        return [(name, patterns[plain(name)]) for name in self.names if plain(name) in patterns]

    def cells(self, record: Mapping[str, Any], in_thread: bool) -> Cells | None:
        """None for a record that is no message."""
        if self._events and _holds(self._events, record):
            return None
        cells: Cells = {}
        columns: dict[str, str] = {}
        for field, names in self._texts:
            if found := self._first_filled(record, field, names):
                columns[field], cells[field] = found
        if columns.keys().isdisjoint(_ESSENTIAL):
            raise BadCell("no id, title or text")
        if "role" in cells:
            cells["role"] = roles.role_in(columns["role"], cells["role"])
            for field in ("text", "author") if cells["role"] != CUSTOMER else ():
                if columns.get(field) in self._of_the_ticket:
                    cells[field] = ""
        if "text" in columns:
            cells["markup"] = self._markup(columns["text"], record[columns["text"]])
        for field, words in self.exporter.codes.items():
            cells[field] = words.get(cells.get(field, ""), cells.get(field, ""))
        _tidy_links(cells)
        if self._withheld:
            cells["withheld"] = [k for k, rule in self._withheld.items() if _holds(rule, record)]
        if self._unmarked_notes:
            cells["unmarked_notes"] = _holds(self._unmarked_notes, record)
        cells["private"] = self._is_private(record, cells, in_thread)
        cells["automatic"] = bool(
            roles.truth(cells.get("automatic", "")) or _holds(self._automatic, record)
        )
        return cells

    def _first_filled(
        self, record: Mapping[str, Any], field: str, names: tuple[str, ...]
    ) -> tuple[str, str] | None:
        """The column and its text. An empty column does not hide a filled one."""
        empty = None
        for name in names:
            if name not in record:
                continue
            value = record[name]
            try:
                if field == "text" and self.exporter.body_in_pieces and isinstance(value, list):
                    value = "".join(map(cell_text, value))
                text = cell_text(value).strip()
            except BadCell as error:
                if empty is None and field in _REQUIRED:
                    error.column = name
                    raise
                continue
            # Exchange gives a colleague's place in its directory, which is no address.
            if text and not (field in _PEOPLE and text[:3].lower() == "/o="):
                return name, text
            empty = empty or (name, "")
        return empty

    def _markup(self, column: str, value: Any) -> str | None:
        if is_document(value):
            return "plain"
        if "html" in plain(column):
            return "html"
        return self.exporter.column_markups.get(column, self.exporter.markup)

    def _is_private(self, record: Mapping[str, Any], cells: Cells, in_thread: bool) -> bool:
        for name in self.layout.get("private", ()):
            try:
                if roles.is_private(name, cell_text(record.get(name)).strip()):
                    return True
            except BadCell:
                return True
        # In a table that is no helpdesk's, a note is only a kind of text.
        is_comment = in_thread or self._has_threads or "role" in cells
        for name in self.layout.get("kind", ()) if is_comment else ():
            kind = _text_if_any(record.get(name))
            if roles.truth(kind) if plain(name).endswith(roles.NOTE) else roles.names_a_note(kind):
                return True
        return roles.names_a_note(cells.get("role", "")) or _holds(self._private, record)

    def with_comments(self, record: Mapping[str, Any], ticket: Cells) -> list[Cells]:
        """The ticket, and then the comments that its record holds."""
        if "comments" not in self.layout and not self._comment_columns:
            return [ticket]
        comments: list[Cells] = []
        confidential = ticket["private"]
        for item in self._comment_records(record):
            values = unpack(item, _NO_COLUMNS)
            shape = _comment_shape(tuple(values), self.exporter.comments or self.exporter)
            if (comment := shape.cells(values, in_thread=True)) is None:
                continue
            comment["private"] |= confidential and "private" not in shape.layout
            may_repeat = not comments or comment["private"] or _same_date(comment, ticket)
            if may_repeat and not self._bodies(record).isdisjoint(shape._bodies(values)):
                # Some helpdesks repeat the description as a comment, which tells more of it.
                ticket["private"] |= comment["private"]
                ticket |= {key: comment[key] for key in comment if _adds(key, ticket)}
            else:
                comments.append(comment)
        return [ticket, *comments]

    def _bodies(self, record: Mapping[str, Any]) -> set[str]:
        texts = (_text_if_any(record.get(name)) for name in self.layout.get("text", ()))
        return {"".join(text.split()) for text in texts if text}

    def _comment_records(self, record: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
        lists = (record.get(name) for name in self.layout.get("comments", ()))
        for item in (item for value in lists if isinstance(value, list) for item in value):
            yield item if isinstance(item, dict) else {"text": item}
        for name in self._comment_columns:
            if cell := cell_text(record.get(name)).strip():
                parts = _COMMENT_CELL.fullmatch(cell)
                date, author, text, internal = parts.groups() if parts else ("", "", cell, "")
                yield {"date": date, "author": author, "text": text, "private": bool(internal)}


@lru_cache(maxsize=256)
def _comment_shape(names: tuple[str, ...], exporter: Exporter) -> Shape:
    return Shape(names, match_columns(names, _NO_COLUMNS, exporter), exporter)


def _same_date(one: Cells, other: Cells) -> bool:
    return bool(one.get("date")) and one["date"] == other.get("date")


def _adds(key: str, ticket: Cells) -> bool:
    return key in ("author", "account", "date") and not ticket.get(key)


def _tidy_links(cells: Cells) -> None:
    parent, ticket = cells.get("parent_id"), cells.get("ticket_id")
    # pandas writes 7 as 7.0 in a column with gaps, which a column of parents always has.
    if parent and cells.get("id", "").isdecimal() and _WHOLE_FLOAT.fullmatch(parent):
        cells["parent_id"] = parent.removesuffix(".0")
    if ticket and ticket.startswith("http") and (found := _TICKET_ADDRESS.search(ticket[:500])):
        cells["ticket_id"] = f"{found[1]}#{found[2]}" if found[1] else found[2]


def _holds(rule: list[tuple[str, re.Pattern[str]]], record: Mapping[str, Any]) -> bool:
    for name, pattern in rule:
        if name in record:
            values = record[name] if isinstance(record[name], list) else [record[name]]
            if any(pattern.fullmatch(_text_if_any(value)) for value in values):
                return True
    return False


def _text_if_any(value: Any) -> str:
    with suppress(BadCell):
        return cell_text(value).strip()
    return ""

"""References, read from a table, from plain lines, or from any corpus that a reader knows."""

import ast
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from implicit_summ.config.source import Columns, SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.corpus.private import without_private
from implicit_summ.evaluation.columns import (
    Named,
    among,
    body_column,
    id_in,
    listed,
    reference_kind,
)
from implicit_summ.evaluation.records import LINES, Table, opened, read_table, text_in
from implicit_summ.sources import REDDIT, read_source
from implicit_summ.sources.files.archives import is_archive
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.reddit import records as reddit_records
from implicit_summ.sources.tables import TABLES
from implicit_summ.sources.tables.columns import match_columns

# The first kind that a source holds is used. What people wrote for evaluation comes first.
FOR_TITLES = ("references", "annotations", "title", "summaries")
FOR_SUMMARIES = ("references", "summaries", "annotations", "title")
_HELPDESK_FIELDS = {"reply", "role", "comments"}

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Entry:
    """A message, with its references of each kind that it has."""

    id: str | None
    body: str
    by_kind: Mapping[str, Sequence[str]]
    split: str | None = None


@dataclass(frozen=True)
class References:
    """One source's entries in its own order, where an id may repeat, and the kind to use."""

    name: str
    kind: str
    entries: list[Entry]


def read_references(source: SourceParameters, named: Named, kinds: Sequence[str]) -> References:
    (name,) = source.path
    entries = read_entries(source, named)
    held = {kind for entry in entries for kind, texts in entry.by_kind.items() if texts}
    if kind := next((kind for kind in kinds if kind in held), None):
        return References(name, kind, entries)
    if held:
        raise UserError(f"{name} holds no {kinds[0]}. Set --against to {listed(sorted(held))}.")
    raise UserError(
        f"{name} holds no references, titles or summaries. "
        "If it is a table, name their column with --reference-column."
    )


def summaries_by_id(path: str) -> dict[str, list[str]]:
    """From a table with an id and one summary, or a list of them, in each row."""
    found: dict[str, list[str]] = {}
    for entry in read_entries(SourceParameters(path=[path]), Named()):
        texts = entry.by_kind.get("summaries") or entry.by_kind.get("references")
        if entry.id is not None and texts:
            found.setdefault(entry.id, []).extend(texts)
    if not found:
        raise UserError(f"{path} has no row with both an `id` and `summaries`. Add those columns.")
    return found


def read_entries(source: SourceParameters, named: Named, for_bodies: bool = False) -> list[Entry]:
    """With nothing but one text to a row, that is the reference, unless `for_bodies`."""
    (name,) = source.path
    if name.startswith(REDDIT) or Path(name).is_dir() or is_archive(Location(Path(name), name)):
        return list(corpus_entries(source))
    with opened(name) as (location, found):
        kind = source.format or found
        if kind in (*TABLES, "text"):
            table = read_table(location, kind, source, named.known)
            id_column = named.id_column(table)
            if not _needs_its_reader(table, source.columns, named):
                return list(_table_entries(table, id_column, source.columns, named, for_bodies))
        # A pipe has been copied to a file by now.
        path = name if Path(name).is_file() else str(location.path)
        update = {"path": [path], "format": kind}
        return list(corpus_entries(source.model_copy(update=update)))


def corpus_entries(source: SourceParameters) -> Iterator[Entry]:
    messages = (item for item in read_source(source) if isinstance(item, Message))
    for message in without_private(messages, source.include):
        by_kind = {
            "annotations": message.annotations,
            "summaries": message.summaries,
            "title": [message.title] if message.title.strip() else [],
        }
        body = message.text or message.uncut or message.quoted
        yield Entry(message.id, body, by_kind, message.split)


def _needs_its_reader(table: Table, given: Columns, named: Named) -> bool:
    """In Reddit's and helpdesks' tables, a row is not simply one message."""
    if among(table.columns, [*named.references, *named.ids]):
        return False
    if set(map(reference_kind, table.columns)) & {"references", "annotations"}:
        return False
    fields = match_columns(table.columns, given).keys()
    if {"text", "private"} <= fields:
        return True
    is_helpdesk = {"text", "title"} <= fields and not fields.isdisjoint(_HELPDESK_FIELDS)
    # `implicit-summ read` writes a role too, but its rows are messages already.
    return reddit_records.recognises(table.columns) or (is_helpdesk and "parent_id" not in fields)


def _table_entries(
    table: Table, id_column: str | None, given: Columns, named: Named, for_bodies: bool
) -> Iterator[Entry]:
    chosen, alone = named.reference_columns(table), set(table.columns) - {id_column}
    if not (chosen or for_bodies) and alone == {"text"}:
        logger.warning("%s has no other column, so its 'text' is the reference.", table.name)
        chosen = list(alone)
    body = body_column((name for name in table.columns if name not in chosen), given)
    if for_bodies and alone == {LINES}:
        body = LINES
    if given.text and not body:
        raise UserError(
            f"{table.name}: no column '{given.text}' among {listed(table.columns, 20)}."
        )

    @cache
    def kind_of(column: str) -> str | None:
        if chosen:
            return "references" if column in chosen else None
        return None if column in (id_column, body) else reference_kind(column)

    for row in table.rows:
        by_kind: dict[str, list[str]] = {}
        for column, value in row.values.items():
            if kind := kind_of(column):
                items = _items(value) if column != LINES or isinstance(value, list) else [value]
                texts = (text_in(row.place, column, item) for item in items)
                by_kind.setdefault(kind, []).extend(filter(str.strip, texts))
        yield Entry(
            id_in(row, id_column) if id_column else None,
            text_in(row.place, body, row.values.get(body)) if body else "",
            by_kind,
        )


def _items(value: Any) -> list[Any]:
    """A cell's references. In a CSV file, a list is written as in JSON or, by pandas, Python."""
    if isinstance(value, str) and value.startswith(('["', "['", "[]")) and value.endswith("]"):
        # Python's parser tells of deep nesting by a MemoryError.
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(items := parse(value), list):
                    return items
    return value if isinstance(value, list) else [value]

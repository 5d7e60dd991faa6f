"""The served digest: a thread in, and its record out."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from implicit_summ.api import load_summarizer
from implicit_summ.api.digest import digest
from implicit_summ.config.source import Columns, SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.serving import rows
from implicit_summ.serving.answers import Answerer, Record
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.tables.rows import Row, read_rows

# Each is named, so the reader guesses no column.
_COLUMNS = [name for name in rows.MessageRow.model_fields if name not in ("private", "automatic")]
_SOURCE = SourceParameters(path=["request"], columns=Columns(**{name: name for name in _COLUMNS}))
# An ancestor of every message, which holds the thread together whatever their parents are.
_TOP = "\0thread"


class Digests(Answerer):
    """`model` is a saved summariser, which helps with messages that have no reply yet."""

    row = rows.ThreadRow

    def __init__(self, model: Path | None = None) -> None:
        self._model = None if model is None else load_summarizer(model)

    def _task(self, row: rows.ThreadRow) -> tuple[list[Message], int | None, list[str]]:
        messages = _messages(row.messages)
        public = [message for message in messages if not message.private]
        if not public:
            raise UserError("Every message is a private note. Send at least one that is not.")
        # Someone's threads can hold one that does not name them.
        named = {
            person.casefold()
            for each in public
            for person in (each.author, each.author_name, *each.to, *each.cc)
            if person
        }
        me = [row.me] if isinstance(row.me, str) else row.me or []
        return messages, row.words, [name for name in me if name.strip().casefold() in named]

    def _answers(self, tasks: list[Any]) -> list[Record]:
        records = []
        for messages, words, me in tasks:
            made = digest(messages, words=words, me=me, model=self._model)
            record = made.records()[0]
            records.append(record | {"waits_on_me": bool({*made.me} & {*record["waiting_on"]})})
        return records


def _messages(given: list[Any]) -> list[Message]:
    """As a table's reader gives them. Each replies to the one before, unless it names another."""
    checked, table, previous = [], {}, None
    for number, cells in enumerate(given, 1):
        try:
            checked.append(message := rows.checked(rows.MessageRow, cells))
        except UserError as error:
            raise UserError(f"In message {number}: {error}") from error
        name = str(number if message.id in (None, "") else message.id)
        if name in table:
            raise UserError(f"Message {number} has the 'id' of an earlier one. Give each its own.")
        parent = previous if message.parent_id is None else str(message.parent_id)
        values = message.model_dump(include=set(_COLUMNS)) | {"id": name, "parent_id": parent}
        values |= {key: ";".join(cell) for key, cell in values.items() if isinstance(cell, list)}
        table[name], previous = Row(f"message {number}", values), name
    messages = []
    read = read_rows(table.values(), Location(Path("request"), "A request"), _SOURCE)
    for number, (row, found) in enumerate(zip(checked, read, strict=True), 1):
        if not isinstance(found, Message):
            raise UserError(f"Message {number} cannot be read. Send its fields as plain text.")
        messages.append(
            replace(
                found,
                ancestor_ids=(_TOP, *found.ancestor_ids),
                private=found.private or bool(row.private),
                automatic=found.automatic or bool(row.automatic),
            )
        )
    return messages

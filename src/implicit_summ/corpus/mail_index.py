"""What is needed of each mail to tell later whether it is a reply's parent. It is kept on disk."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from implicit_summ.core.message import Message
from implicit_summ.sources.mail.message import CONVERSATION
from implicit_summ.text.dates import moment_of
from implicit_summ.text.subjects import base_subject, is_reply

# Of the mails under one subject, so many of the nearest are looked at.
_NEAREST = 30
_TEXT_KEPT = 3000
_AT_ONCE = 256
# As in "[Ticket #4711]": such a tag tells threads apart.
_NUMBERED_TAG = re.compile(r"\[[^\]\d]{0,30}(\d{2,})[^\]]{0,30}\]")


def squeezed(text: str) -> str:
    """Without its spaces, since quoting breaks the lines anew."""
    return "".join(text.split())


class Entry(NamedTuple):
    id: str
    position: int
    quote_key: str | None
    subject: str
    # Seconds since 1970. Mails without a date go by their position, and keep to themselves.
    time: float
    dated: bool
    is_reply: bool
    author: str
    # Each between two line ends.
    recipients: str
    conversation: str
    # Its start, squeezed.
    text: str

    @classmethod
    def of(cls, message: Message, position: int, quote_key: str | None) -> "Entry":
        moment, title = moment_of(message.date or ""), message.title
        people = (*message.to, *message.cc)
        return cls(
            id=message.id,
            position=position,
            quote_key=quote_key,
            subject=" ".join([base_subject(title), *_NUMBERED_TAG.findall(title)]),
            time=moment.timestamp() if moment else position,
            dated=moment is not None,
            is_reply=is_reply(title) or bool(message.parent_id or message.quoted),
            author=(message.author or "").lower(),
            recipients="\n".join(["", *people, ""]).lower() if people else "",
            conversation="".join(id for id in message.ancestor_ids if id.startswith(CONVERSATION)),
            text=squeezed(message.text[:_TEXT_KEPT]),
        )

    def went_to(self, person: str) -> bool:
        return bool(person) and f"\n{person}\n" in self.recipients


class MailIndex:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000;"
            f"CREATE TABLE mail ({', '.join(Entry._fields)});"
            "CREATE INDEX by_quote ON mail (quote_key);"
            "CREATE INDEX by_subject ON mail (subject, dated, time);"
        )
        self._insert = f"INSERT INTO mail VALUES ({', '.join('?' * len(Entry._fields))})"
        self._unwritten: list[Entry] = []

    def add(self, entry: Entry) -> None:
        self._unwritten.append(entry)
        if len(self._unwritten) == _AT_ONCE:
            self._write()

    def quoted_as(self, key: str, reply: Entry) -> Entry | None:
        """The first mail with this key. Of a form letter, the copy that the writer was sent."""
        condition = "quote_key = ? AND instr(recipients, ?) ORDER BY rowid LIMIT 1"
        found = self._select(condition, key, "")
        if found and reply.author and not found[0].went_to(reply.author):
            found = self._select(condition, key, f"\n{reply.author}\n") or found
        return found[0] if found else None

    def near(self, mail: Entry, before: float, after: float) -> list[Entry]:
        """The mails under its subject, from so many seconds before it to so many after."""
        same = "subject = ? AND dated = ? AND time"
        given = (mail.subject, mail.dated, mail.time)
        earlier = f"{same} <= ? AND time >= ? ORDER BY time DESC LIMIT {_NEAREST}"
        later = f"{same} > ? AND time <= ? ORDER BY time LIMIT {_NEAREST}"
        return self._select(earlier, *given, mail.time - before) + self._select(
            later, *given, mail.time + after
        )

    def _write(self) -> None:
        self._database.executemany(self._insert, self._unwritten)
        self._unwritten.clear()

    def _select(self, condition: str, *values: object) -> list[Entry]:
        if self._unwritten:
            self._write()
        rows = self._database.execute(f"SELECT * FROM mail WHERE {condition}", values)
        return list(map(Entry._make, rows))


@contextmanager
def mail_index() -> Iterator[MailIndex]:
    # With no name, SQLite makes a private file that nothing else can open and that never stays.
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        yield MailIndex(database)

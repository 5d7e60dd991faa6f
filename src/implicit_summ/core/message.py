"""The one record that leaves every reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

SPLITS = ("train", "dev", "test")


@dataclass(frozen=True, slots=True)
class Message:
    """A mail, ticket or post. `text` is the writer's own words, with no quoted history."""

    id: str
    text: str
    title: str = ""
    parent_id: str | None = None
    author: str | None = None
    date: str | None = None
    # Earlier messages of the thread. They hold it together when the parent is missing.
    ancestor_ids: tuple[str, ...] = ()
    # Further titles written for evaluation, such as AESLC's annotations. Never trained on.
    annotations: tuple[str, ...] = ()
    # "train", "dev" or "test" when the corpus comes with its own split.
    split: str | None = None
    # All the text that the writer quoted, without the quote marks.
    quoted: str = ""
    # The own words, subject and sender of the mail quoted under this one, if there is one.
    parent_text: str = ""
    parent_title: str = ""
    parent_author: str | None = None
    # Sent by a program, as far as the headers or the forum tell.
    automatic: bool = False
    # In a helpdesk: "customer", "agent", or the export's own word for another role.
    role: str | None = None
    # Summaries written by people, such as a TL;DR. They serve evaluation, and are not in `text`.
    summaries: tuple[str, ...] = ()
    # An evaluation corpus's own sentences, and for each annotator the positions of the key ones.
    sentences: tuple[str, ...] = ()
    key_sentences: tuple[tuple[int, ...], ...] = ()
    # The whole body, where `text` and `quoted` are empty because all of it looks like a signature.
    uncut: str = ""
    # A table's title as it was written, where `title` is without its markup. It is not stored.
    marked_title: str = field(default="", compare=False)
    # A table's row as the user had it, shared by all the messages made of it. It is not stored.
    row: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A message that a reader had to skip."""

    place: str
    reason: str

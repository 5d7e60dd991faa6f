"""The one record that leaves every reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

SPLITS = ("train", "dev", "test")
CUSTOMER, AGENT = "customer", "agent"


@dataclass(frozen=True, slots=True)
class Labels:
    """What only a research corpus gives. It serves evaluation, and is never trained on."""

    # "train", "dev" or "test" when the corpus comes with its own split.
    split: str | None = None
    # Further titles, such as AESLC's annotations.
    annotations: tuple[str, ...] = ()
    # Summaries written by people, such as a TL;DR. They are not in the message's `text`.
    summaries: tuple[str, ...] = ()
    # The corpus's own sentences, and for each annotator the positions of the key ones.
    sentences: tuple[str, ...] = ()
    key_sentences: tuple[tuple[int, ...], ...] = ()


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
    # The name to show, as in "Ann Lee", where `author` is an address or an account.
    author_name: str | None = None
    # The recipients, each written as `author` would be.
    to: tuple[str, ...] = ()
    cc: tuple[str, ...] = ()
    # Each recipient whose name is given, with that name.
    recipient_names: tuple[tuple[str, str], ...] = ()
    # All the text that the writer quoted, without the quote marks.
    quoted: str = ""
    # Each quote that the writer answers below it: the answer's start in `text`, and the quote.
    inline_quotes: tuple[tuple[int, str], ...] = ()
    # The own words, subject and sender of the mail quoted under this one, if there is one.
    parent_text: str = ""
    parent_title: str = ""
    parent_author: str | None = None
    # The words of a mail that this one passes on, below it or as an attachment.
    forwarded: str = ""
    # Sent by a program: a bot, a newsletter or an automatic reply.
    automatic: bool = False
    # An internal note, which the customer cannot see.
    private: bool = False
    # In a helpdesk: CUSTOMER, AGENT, or the export's own word for another role.
    role: str | None = None
    # A ticket's state and how it ended, in the export's own words, such as "Closed" and "Fixed".
    status: str | None = None
    resolution: str | None = None
    # The whole body, where `text` and `quoted` are empty because all of it looks like a signature.
    uncut: str = ""
    labels: Labels = Labels()
    # A table's title as it was written, where `title` is without its markup. It is not stored.
    marked_title: str = field(default="", compare=False)
    # A table's row as the user had it, shared by all the messages made of it. It is not stored.
    row: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)

    @property
    def split(self) -> str | None:
        return self.labels.split

    @property
    def annotations(self) -> tuple[str, ...]:
        return self.labels.annotations

    @property
    def summaries(self) -> tuple[str, ...]:
        return self.labels.summaries

    @property
    def sentences(self) -> tuple[str, ...]:
        return self.labels.sentences

    @property
    def key_sentences(self) -> tuple[tuple[int, ...], ...]:
        return self.labels.key_sentences


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A message that a reader had to skip."""

    place: str
    reason: str

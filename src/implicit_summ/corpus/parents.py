"""Parents for mail that has no In-Reply-To, as in Enron or in Outlook's CSV."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b

from implicit_summ.core.message import Message
from implicit_summ.corpus.mail_index import Entry, MailIndex, mail_index
from implicit_summ.corpus.subject_links import link_by_subject, may_answer
from implicit_summ.store.spool import spool
from implicit_summ.text.subjects import base_subject, is_forward
from implicit_summ.text.words import words

# Quoting adds and cuts things at a mail's end, so only its start is compared.
_LETTERS_COMPARED = 280
_NO_LETTERS = re.compile(r"\W+")
# "Thanks" under an empty subject could be anyone's.
_FEWEST_WORDS = 5
QUOTED = "quoted:"


def quote_key(title: str, text: str) -> str | None:
    """The same for a mail and for its copy under a reply, or None when too little is there."""
    pieces = text[: _LETTERS_COMPARED * 3].casefold().split()
    if len(pieces) < _FEWEST_WORDS and len(words(" ".join(pieces))) < _FEWEST_WORDS:
        return None
    start = _NO_LETTERS.sub("", "".join(pieces))[:_LETTERS_COMPARED]
    content = f"{base_subject(title)} {start}".encode(errors="replace")
    return QUOTED + blake2b(content, digest_size=10).hexdigest()


def parent_key(message: Message) -> str | None:
    """A forward's quoted mail is not one that it answers."""
    if message.parent_id or not message.parent_text or is_forward(message.title):
        return None
    return quote_key(message.parent_title or message.title, message.parent_text)


def link_quoted_parents(messages: Iterable[Message]) -> Iterator[Message]:
    """The messages in their order, each reply with the id of the mail that it quotes or answers.

    When a quoted mail is not among them, its key becomes an ancestor, which keeps its replies in
    one thread. Messages pass straight through until one has to wait for a later parent, on disk.
    """
    with spool() as waiting, mail_index() as index:
        for position, message in enumerate(messages):
            key, entry = parent_key(message), None
            # A comment in a forum or a ticket is never the parent of a mail.
            if message.title or message.to or not message.parent_id:
                entry = Entry.of(message, position, quote_key(message.title, message.text))
                index.add(entry)
            if entry and (key or may_answer(message)):
                parent = index.quoted_as(key, entry) if key and not waiting else None
                if parent and (parent.went_to(entry.author) or not parent.recipients):
                    yield _linked(message, key, entry, index)
                else:
                    waiting.add((message, key, entry), message.row)
            elif waiting:
                waiting.add((message, None, None), message.row)
            else:
                yield message
        for message, key, entry in waiting:
            yield _linked(message, key, entry, index) if entry else message


def _linked(message: Message, key: str | None, entry: Entry, index: MailIndex) -> Message:
    if key and (quoted := index.quoted_as(key, entry)):
        return message if quoted.id == message.id else replace(message, parent_id=quoted.id)
    link = link_by_subject(message, entry, index) if may_answer(message) else None
    if link and link.is_parent:
        return replace(message, parent_id=link.id)
    further = filter(None, (link and link.id, key))
    return replace(message, ancestor_ids=(*message.ancestor_ids, *further))

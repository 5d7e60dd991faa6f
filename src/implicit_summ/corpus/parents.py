"""Parents for mail that has no In-Reply-To, as in Enron: the mail quoted under the reply."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b

from implicit_summ.core.message import Message
from implicit_summ.store.spool import spool
from implicit_summ.text.subjects import base_subject, is_forward
from implicit_summ.text.words import words

# Quoting adds and cuts things at a mail's end, so only its start is compared.
_WORDS_COMPARED = 60
# "Thanks" under an empty subject could be anyone's.
_FEWEST_WORDS = 5
QUOTED = "quoted:"


def quote_key(title: str, text: str) -> str | None:
    """The same for a mail and for its copy under a reply, or None when too little is there."""
    start = words(text[: _WORDS_COMPARED * 20])[:_WORDS_COMPARED]
    if len(start) < _FEWEST_WORDS:
        return None
    content = " ".join([base_subject(title), *start]).encode(errors="replace")
    return QUOTED + blake2b(content, digest_size=10).hexdigest()


def parent_key(message: Message) -> str | None:
    """A forward's quoted mail is not one that it answers."""
    if message.parent_id or not message.parent_text or is_forward(message.title):
        return None
    return quote_key(message.parent_title or message.title, message.parent_text)


def link_quoted_parents(messages: Iterable[Message]) -> Iterator[Message]:
    """The messages in their order, each reply with the id of the mail that it quotes.

    When that mail is not among them, its key becomes an ancestor, which keeps its replies in one
    thread. Messages pass straight through until one has to wait for a later parent, on disk.
    """
    ids: dict[str, str] = {}
    with spool() as waiting:
        for message in messages:
            if (own := quote_key(message.title, message.text)) is not None:
                ids.setdefault(own, message.id)
            key = parent_key(message)
            if waiting or (key is not None and key not in ids):
                waiting.add((message, key), message.row)
            else:
                yield _linked(message, key, ids)
        for message, key in waiting:
            yield _linked(message, key, ids)


def _linked(message: Message, key: str | None, ids: dict[str, str]) -> Message:
    if key is None or ids.get(key) == message.id:
        return message
    if key in ids:
        return replace(message, parent_id=ids[key])
    return replace(message, ancestor_ids=(*message.ancestor_ids, key))

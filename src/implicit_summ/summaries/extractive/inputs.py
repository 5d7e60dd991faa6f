"""Which words of a message or a thread are summarised."""

import logging
from collections.abc import Iterable, Sequence

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.quotes import split_body
from implicit_summ.text.words import words

# A quote that starts with this many words of the thread is of a message in it.
_OPENING_WORDS = 20

logger = logging.getLogger(__name__)


def thread_texts(messages: Sequence[Message]) -> list[str]:
    """The writers' own words. For a message with none, its quote, unless the thread holds that."""
    texts = [message.text for message in messages]
    if not all(texts):
        held = " ".join(words(" ".join(texts)))
        for place, message in enumerate(messages):
            quote = "" if message.text else message.parent_text or message.quoted
            if quote and (not held or " ".join(words(quote)[:_OPENING_WORDS]) not in held):
                _warn(message, "what it quotes")
                texts[place], held = quote, " ".join([held, *words(quote)])
    if not any(texts):
        texts = [message.uncut for message in messages]
        for message in messages:
            if message.uncut:
                _warn(message, "all of its body")
    return list(filter(None, texts))


def checked_texts(text: str | Sequence[str]) -> list[str]:
    texts = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    for each in texts:
        if not isinstance(each, str):
            raise UserError(f"Only text can be summarised, not {each!r:.40}. For none, give ''.")
    return list(map(str, texts))


def raw_message(text: str, number: int) -> Message:
    """Its text is the caller's own when nothing is cut from it, and so are the offsets then."""
    parts = split_body(text)
    return Message(
        f"Text {number}",
        text if parts.own and parts.own.split() == text.split() else parts.own,
        quoted=parts.quoted,
        parent_text=parts.parent_text,
        uncut=parts.uncut,
    )


def _warn(message: Message, taken: str) -> None:
    logger.warning("%s has no words of its own, so %s is summarised.", one_line(message.id), taken)

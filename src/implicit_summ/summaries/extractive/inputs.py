"""Which words of a message or a thread are summarised."""

import logging
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.corpus.private import without_private
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.markup import to_text
from implicit_summ.text.prose import error_spans, prose_spans
from implicit_summ.text.quotes import split_body
from implicit_summ.text.sentences import Span
from implicit_summ.text.words import words

Given = str | Message | Iterable[str | Message]

# It stands before whatever is shown of a private note.
PRIVATE = "[private] "
# A quote that starts with this many words of the thread is of a message in it.
_OPENING_WORDS = 20
# A log's later errors mostly follow from its first.
_MOST_ERRORS = 1

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Passage:
    """One writer's text. `sentences` are its prose, and the line that states its error.

    `repeated` are those of them that the corpus repeats across unrelated threads.
    """

    text: str
    sentences: Sequence[Span]
    author: str | None = None
    private: bool = False
    automatic: bool = False
    repeated: Sequence[Span] = ()


@dataclass(frozen=True)
class Task:
    """What one summary is made of."""

    passages: Sequence[Passage]
    title: str
    length: Length


def passages(messages: Sequence[Message], thread: bool = False) -> list[Passage]:
    """The writers' own words and what they pass on. For a message with neither, its quote.

    What the thread holds already is not taken again. A `thread` starts with the mail that its first
    message answers, if that is only quoted.
    """
    found, held = [], None
    for place, message in enumerate(messages):
        if thread and not place and message.text and message.parent_text:
            found.append(_passage(message.parent_text, message))
        if message.text:
            found.append(_passage(message.text, message, message.author))
        quote = "" if message.text else message.parent_text or message.quoted
        if not (borrowed := message.forwarded or quote):
            continue
        if held is None:
            texts = [passage.text for passage in found] + [each.text for each in messages]
            held = " ".join(words(" ".join(texts)))
        opening = " ".join(words(borrowed)[:_OPENING_WORDS])
        if not held or opening not in held:
            if not message.forwarded:
                _warn(message, "what it quotes")
            found.append(_passage(borrowed, message))
            held = " ".join([held, *words(borrowed)])
    if not found:
        for message in filter(lambda message: message.uncut, messages):
            _warn(message, "all of its body")
            found.append(_passage(message.uncut, message, message.author))
    return found


def _passage(text: str, message: Message, author: str | None = None) -> Passage:
    spans = sorted([*prose_spans(text), *error_spans(text)[:_MOST_ERRORS]])
    return Passage(text, spans, author, message.private, message.automatic)


def as_messages(given: Given, cut: bool, include: Collection[str]) -> list[Message]:
    """A caller's texts and messages. Without `cut`, a text is taken as it is."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    messages = []
    for number, each in enumerate(given if several else [given], 1):  # type: ignore[arg-type]
        if isinstance(each, Message):
            messages.append(each)
        else:
            name, text = f"Text {number}", checked_text(each)
            messages.append(raw_message(text, name) if cut else Message(name, text))
    return list(without_private(messages, include))


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise UserError(f"Only text can be summarised, not {text!r:.40}. For none, give ''.")
    return str(text)


def raw_message(text: str, name: str = "A text", title: str = "") -> Message:
    """Its text is the caller's own when nothing is cut from it, and so are the offsets then."""
    parts = split_body(to_text(text))
    return Message(
        name,
        text if parts.own and parts.own.split() == text.split() else parts.own,
        title,
        quoted=parts.quoted,
        parent_text=parts.parent_text,
        forwarded=parts.forwarded,
        uncut=parts.uncut,
    )


def _warn(message: Message, taken: str) -> None:
    logger.warning("%s has no words of its own, so %s is summarised.", one_line(message.id), taken)

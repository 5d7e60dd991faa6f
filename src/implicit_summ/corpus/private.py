"""Internal notes, which stay out of summaries and training unless the user asks for them."""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from implicit_summ.core.message import Message
from implicit_summ.store.spool import spool
from implicit_summ.text.words import words

# So many words in a row show that a quote is of a note. Of a shorter note it takes all.
_RUN = 5

logger = logging.getLogger(__name__)


def without_private(
    messages: Iterable[Message], include: Collection[str] = ()
) -> Iterator[Message]:
    """`include` is `source.include`. A reply to a note becomes one to what the note answered.

    Messages pass straight through until one may depend on a note that is still to come. From there
    on they wait on disk.
    """
    if "private" in include:
        yield from messages
        return
    notes = _Notes()
    with spool() as waiting:
        for message in messages:
            notes.add(message)
            if message.private:
                continue
            if waiting or notes.may_still_touch(message):
                waiting.add(message, message.row)
            else:
                yield notes.taken_out_of(message)
        yield from map(notes.taken_out_of, waiting)
    if notes.count:
        logger.warning("Left out %d private notes. --include private keeps them.", notes.count)


class _Notes:
    def __init__(self) -> None:
        self.count = 0
        self._public: set[str] = set()
        self._parents: dict[str, str | None] = {}
        self._runs: set[int] = set()
        self._sizes: set[int] = set()

    def add(self, message: Message) -> None:
        if not message.private:
            self._public.add(message.id)
            return
        self.count += 1
        self._parents[message.id] = message.parent_id
        if said := words(message.text):
            self._sizes.add(size := min(len(said), _RUN))
            self._runs.update(_runs(said, size))

    def may_still_touch(self, message: Message) -> bool:
        # Mail has no notes, and many a parent of it never comes.
        if message.row is None and message.id.startswith("<"):
            return False
        parent = self._past_notes(message.parent_id)
        return bool(_quotes(message)) or (parent is not None and parent not in self._public)

    def taken_out_of(self, message: Message) -> Message:
        if not self.count:
            return message
        parent = self._past_notes(message.parent_id)
        if parent != message.parent_id and message.parent_id:
            # The note's id still holds together the replies to one that opened a thread.
            ancestors = tuple(dict.fromkeys((*message.ancestor_ids, message.parent_id)))
            message = replace(message, parent_id=parent, ancestor_ids=ancestors)
        elif not self._is_in(_quotes(message)):
            return message
        forwarded = "" if self._is_in(message.forwarded) else message.forwarded
        return replace(
            message,
            quoted="",
            inline_quotes=(),
            forwarded=forwarded,
            parent_text="",
            parent_title="",
            parent_author=None,
        )

    def _past_notes(self, parent: str | None) -> str | None:
        passed = set()
        while parent in self._parents and parent not in self._public:
            if parent in passed:
                return None
            passed.add(parent)
            parent = self._parents[parent]
        # A long chain of notes is then walked only once.
        self._parents |= dict.fromkeys(passed, parent)
        return parent

    def _is_in(self, text: str) -> bool:
        said = words(text)
        return any(not self._runs.isdisjoint(_runs(said, size)) for size in self._sizes)


def _quotes(message: Message) -> str:
    inline = (quote for _, quote in message.inline_quotes)
    return "\n".join(
        filter(None, (message.quoted, message.parent_text, message.forwarded, *inline))
    )


def _runs(said: list[str], size: int) -> Iterator[int]:
    return (hash(tuple(said[start : start + size])) for start in range(len(said) - size + 1))

"""Written summaries in place of those that `summarize` picks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.core.progress import quietly
from implicit_summ.summaries.digest.people import names_in
from implicit_summ.summaries.digest.thread import WORDS
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.summarizer import Summary
from implicit_summ.summaries.written.brief import brief_of
from implicit_summ.summaries.written.check.checker import Checker
from implicit_summ.summaries.written.writer import Writer
from implicit_summ.summaries.written.writing import warn_of_unwritten, writings

_AT_ONCE = 8


def check_length(length: Length) -> None:
    if length.ratio is not None or (length.words and length.exact):
        option = "--exact" if length.ratio is None else "--ratio"
        raise UserError(f"{option} is for picked sentences. With --writer, give --words.")


def rewritten(
    picked: Iterable[tuple[Sequence[Message], Summary]],
    writer: Writer,
    length: Length,
    device: str = "auto",
) -> Iterator[Summary]:
    """Each summary's `sentences` stay the picked ones, which stand where nothing is written."""
    rest, checker, failed = iter(picked), Checker(device), 0
    while batch := list(islice(rest, _AT_ONCE)):
        briefs = [brief_of(messages, names_in(messages)) for messages, _ in batch]
        with quietly():
            found = list(writings(briefs, writer, checker, length.words or WORDS, length.sentences))
        for (_, summary), writing in zip(batch, found, strict=True):
            failed += not writing.sentences
            yield replace(summary, writing=writing, summary=writing.text or summary.summary)
    warn_of_unwritten(failed)

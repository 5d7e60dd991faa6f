"""From a writer's drafts to the sentences that may be shown."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from implicit_summ.core.progress import progress
from implicit_summ.summaries.digest.record import Digest
from implicit_summ.summaries.digest.thread import WORDS
from implicit_summ.summaries.written.brief import Brief, brief_of
from implicit_summ.summaries.written.check.checker import Checker
from implicit_summ.summaries.written.check.form import repeats
from implicit_summ.summaries.written.check.wording import FUNCTION_WORDS
from implicit_summ.summaries.written.writer import Passage, Writer
from implicit_summ.summaries.written_text import Writing, Written
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import length_of

NO_PROSE = "there is no prose to write from, outside private notes"
NO_DRAFT = "the model gave no answer, or does not know the thread's language"
UNSUPPORTED = "no written sentence passed the check against the messages"
TOO_LONG = "no written sentence fits into the number of words"
# So many drafts are checked in search of one that loses nothing.
_TRIED = 3
# With fewer words left than this, no further passage is checked.
_SHORTEST = 6

logger = logging.getLogger(__name__)


def with_writing(digest: Digest, writer: Writer, words: int | None, device: str = "auto") -> Digest:
    """Only `summary` changes. The state and who owes an answer are never the writer's to say."""
    told = [thread for thread in digest if not thread.automatic]
    briefs = [brief_of(thread.messages, digest.names) for thread in told]
    written = writings(briefs, writer, Checker(device), words or WORDS)
    found = dict(zip(map(id, told), written, strict=True))
    threads = []
    for thread in digest:
        writing = found.get(id(thread), Writing((), writer.name, "a program sent these messages"))
        threads.append(replace(thread, writing=writing, summary=writing.text or thread.summary))
    warn_of_unwritten(sum(not writing.sentences for writing in found.values()))
    return replace(digest, threads=threads, writer=writer.name)


def warn_of_unwritten(count: int) -> None:
    if count:
        logger.warning("Summaries that are picked sentences, since none was written: %d.", count)


def writings(
    briefs: Sequence[Brief],
    writer: Writer,
    checker: Checker,
    words: int,
    sentences: int | None = None,
) -> Iterator[Writing]:
    passages = writer.passages(list(filter(_has_prose, briefs)), words)
    with progress("Writing", len(briefs), "threads") as bar:
        for brief in briefs:
            if _has_prose(brief):
                yield _composed(brief, next(passages), writer.name, checker, words, sentences)
            else:
                yield Writing((), writer.name, NO_PROSE)
            bar.update()


def _has_prose(brief: Brief) -> bool:
    return any(said.sentences for said in brief.messages)


def _composed(
    brief: Brief,
    passages: Sequence[Passage],
    by: str,
    checker: Checker,
    words: int,
    most: int | None,
) -> Writing:
    """The most important passages that fit, in at `most` so many sentences.

    Quotes alone are no written summary, and neither is one that lacks its first passage.
    """
    shown, dropped, why = list[tuple[Passage, Sequence[Written]]](), 0, NO_DRAFT
    for passage in passages:
        earlier = [each.text for _, sentences in shown for each in sentences]
        if shown and (words < _SHORTEST or len(earlier) == most):
            break
        kept, lost = _best(brief, passage.drafts, checker, words)
        dropped += lost
        offered = kept or list(filter(None, [passage.quote]))
        fitting = _within(offered, words)[: most and most - len(earlier)]
        why = TOO_LONG if offered and not fitting else UNSUPPORTED
        if not (fitting or shown):
            break
        if fitting and not repeats(fitting[0].text, earlier, english=True):
            shown.append((passage, fitting))
            words -= _length(fitting)
    if all(sentences[0] is passage.quote for passage, sentences in shown):
        return Writing((), by, UNSUPPORTED if shown else why, dropped)
    shown.sort(key=lambda each: each[0].place)
    return Writing(tuple(each for _, sentences in shown for each in sentences), by, None, dropped)


def _best(
    brief: Brief, drafts: Sequence[str], checker: Checker, words: int
) -> tuple[list[Written], int]:
    """Of the first draft that loses no sentence, or else the one of which most is left.

    It gives the sentences that passed, and the number that did not.
    """
    tried = []
    for draft in drafts[:_TRIED]:
        checked = checker.checked(brief, draft)
        kept = [Written(_shown(c.text), tuple(c.messages)) for c in checked if not c.dropped]
        tried.append((kept, len(checked) - len(kept)))
        if len(kept) == len(checked) and _within(kept, words):
            return tried[-1]
    return max(tried, key=lambda each: _length(_within(each[0], words)), default=([], 1))


def _shown(sentence: str) -> str:
    """A small model may start in lower case. A name such as "npm" has to stay so."""
    text = one_line(sentence)
    return text[0].upper() + text[1:] if text.partition(" ")[0] in FUNCTION_WORDS else text


def _length(sentences: Iterable[Written]) -> int:
    return sum(length_of(sentence.text) for sentence in sentences)


def _within(sentences: Iterable[Written], words: int) -> tuple[Written, ...]:
    """From the start, since a later sentence may lean on the one before."""
    kept = []
    for sentence in sentences:
        if (words := words - length_of(sentence.text)) < 0:
            break
        kept.append(sentence)
    return tuple(kept)

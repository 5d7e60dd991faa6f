"""Summaries of a text, of many messages, and of their threads."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from implicit_summ import api
from implicit_summ.api import PathLike
from implicit_summ.api.runner import Runner, warning_of_language
from implicit_summ.core.message import Message
from implicit_summ.corpus.private import without_private
from implicit_summ.store.cache import Cache
from implicit_summ.summaries.extractive.length import Length

if TYPE_CHECKING:
    from implicit_summ.summaries.extractive.inputs import Given, Task
    from implicit_summ.summaries.extractive.summarizer import Summarizer, Summary
    from implicit_summ.summaries.written.writer import Writer

# Enough to batch by length, and few enough that an interruption costs little.
SUMMARIES_AT_ONCE = 512

logger = logging.getLogger(__name__)


def summarize(
    text: "Given",
    *,
    model: PathLike | None = None,
    method: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    ratio: float | None = None,
    exact: bool = False,
    title: str = "",
    include: Collection[str] = (),
    writer: "PathLike | Writer | None" = None,
    writer_model: str | None = None,
    language: str | None = None,
    allow_remote: bool = False,
) -> "Summary":
    """Summarise raw text or a `Message`, or a thread given as a list of either.

    The default is three sentences. `words` gives whole sentences within that limit, and with
    `exact` one is cut to fill it. Private notes are left out, unless `include` has "private".
    With a `writer`, which with the last three options is as for `load_writer`, a model writes it.
    For many, use `summarize_messages`, or call `load_summarizer` once.
    """
    length: dict[str, Any] = {"sentences": sentences, "words": words, "ratio": ratio}
    summarizer = api.load_summarizer(model, method=method)
    asked = Length.asked(**length, exact=exact)
    rewrite = _rewriter(writer, writer_model, language, allow_remote, "auto", asked)
    if rewrite is None:
        return summarizer.summarize(text, **length, exact=exact, title=title, include=include)
    from implicit_summ.summaries.extractive.inputs import as_messages

    messages = as_messages(text, True, include)
    messages[:1] = [replace(first, title=title or first.title) for first in messages[:1]]
    picked = summarizer.summarize(messages, **length, include=include)
    (written,) = rewrite([(messages, picked)])
    return written


def summarize_messages(
    messages: Iterable[Message],
    model: PathLike | None = None,
    *,
    method: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    ratio: float | None = None,
    exact: bool = False,
    thread: bool = False,
    include: Collection[str] = (),
    device: str = "auto",
    cluster: str | None = None,
    work: PathLike | None = None,
    writer: "PathLike | Writer | None" = None,
    writer_model: str | None = None,
    language: str | None = None,
    allow_remote: bool = False,
) -> Iterator["Summary"]:
    """As `summarize`, for each message in their order, or with `thread` for each thread.

    All are read first, to learn which sentences they repeat. `cluster` is the address of a Dask
    scheduler, whose workers do the scoring. `work` is a folder that keeps finished batches, so that
    the same call goes on after an interruption.
    """
    from implicit_summ.summaries.extractive.summarizer import Summary

    length = Length.asked(sentences, words, ratio, exact)
    runner = Runner(api.load_summarizer, model, device, cluster, work, method)
    rewrite = _rewriter(writer, writer_model, language, allow_remote, device, length, runner.cache)
    tasks = warning_of_language(
        _tasks(without_private(messages, include), thread, length, whole=rewrite is not None),
        lambda pair: " ".join(passage.text for passage in pair[1].passages),
        runner.model.training.get("language"),
    )
    found = runner.apply(summaries_of, tasks, SUMMARIES_AT_ONCE)
    picked = ((group, Summary.of(group, record)) for group, record in found)
    return (summary for _, summary in picked) if rewrite is None else rewrite(picked)


def summaries_of(summarizer: "Summarizer", batch: list["Task"]) -> list[dict[str, Any]]:
    return [summary.record() for summary in summarizer.summaries(batch)]


def _rewriter(
    writer: "PathLike | Writer | None",
    model: str | None,
    language: str | None,
    allow_remote: bool,
    device: str,
    length: Length,
    cache: Cache | None = None,
) -> "Callable[[Iterable[tuple[list[Message], Summary]]], Iterator[Summary]] | None":
    from implicit_summ.summaries.written.opening import open_writer

    if (opened := open_writer(writer, model, language, allow_remote, device, cache)) is None:
        return None
    from implicit_summ.summaries.written.messages import check_length, rewritten

    check_length(length)
    return partial(rewritten, writer=opened, length=length, device=device)


def _tasks(
    messages: Iterable[Message], by_thread: bool, length: Length, whole: bool = False
) -> Iterator[tuple[list[Message], "Task"]]:
    """The texts wait on disk until all have been seen, so no summary depends on its batch.

    Of the messages, only what names them is kept, unless they are wanted `whole`.
    """
    from implicit_summ.corpus.boilerplate import Boilerplate
    from implicit_summ.store.spool import spool
    from implicit_summ.summaries.extractive.inputs import Task, passages

    boilerplate, empty = Boilerplate(), 0
    with spool() as waiting:
        for thread, group in _threads(messages) if by_thread else _singles(messages):
            found = passages(group, by_thread)
            for passage in found:
                sentences = (passage.text[start:end] for start, end in passage.sentences)
                boilerplate.add(sentences, passage.author, thread)
            heads = [Message(each.id, "", each.title, private=each.private) for each in group]
            waiting.add(([replace(each, row=None) for each in group] if whole else heads, found))
            empty += not found
        if empty:
            logger.warning("Summaries that are empty, since there is no text: %d.", empty)
        for heads, found in waiting:
            for place, passage in enumerate(found):
                repeated = [
                    (start, end)
                    for start, end in passage.sentences
                    if boilerplate.holds(passage.text[start:end], passage.author)
                ]
                found[place] = replace(passage, repeated=repeated)
            yield heads, Task(found, heads[0].title, length)


def _threads(messages: Iterable[Message]) -> Iterator[tuple[str, list[Message]]]:
    from implicit_summ.corpus.threads import conversations
    from implicit_summ.text.subjects import base_subject

    for group in conversations(list(messages)):
        yield base_subject(group[0].title) or group[0].id, group


def _singles(messages: Iterable[Message]) -> Iterator[tuple[str, list[Message]]]:
    """Each message with a name for its thread, as far as the earlier messages tell it."""
    from implicit_summ.text.subjects import base_subject

    threads: dict[str | None, str] = {}
    for message in messages:
        top = next(iter(message.ancestor_ids), message.parent_id or message.id)
        threads[message.id] = threads.get(message.parent_id) or base_subject(message.title) or top
        yield threads[message.id], [message]

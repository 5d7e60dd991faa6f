"""Summaries of a text, of many messages, and of their threads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from implicit_summ import api
from implicit_summ.api import PathLike
from implicit_summ.api.runner import Runner, warning_of_language
from implicit_summ.core.message import Message
from implicit_summ.summaries.extractive.inputs import thread_texts
from implicit_summ.summaries.extractive.length import Length

if TYPE_CHECKING:
    from implicit_summ.summaries.extractive.summarizer import Summarizer, Summary

# Enough to batch by length, and few enough that an interruption costs little.
SUMMARIES_AT_ONCE = 512


@dataclass(frozen=True)
class Task:
    """What one summary is made of."""

    texts: Sequence[str]
    title: str
    length: Length


def summarize(
    text: str | Sequence[str],
    *,
    model: PathLike | None = None,
    method: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    ratio: float | None = None,
    title: str = "",
) -> "Summary":
    """Summarise raw text, or a thread given as a list of texts. The default is three sentences.

    For many, use `summarize_messages`, or call `load_summarizer` once.
    """
    summarizer = api.load_summarizer(model, method=method)
    return summarizer.summarize(text, sentences=sentences, words=words, ratio=ratio, title=title)


def summarize_messages(
    messages: Iterable[Message],
    model: PathLike | None = None,
    *,
    method: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    ratio: float | None = None,
    thread: bool = False,
    device: str = "auto",
    cluster: str | None = None,
    work: PathLike | None = None,
) -> Iterator["Summary"]:
    """A summary of each message in their order, or with `thread` of each thread.

    `cluster` is the address of a Dask scheduler, whose workers do the work. `work` is a folder that
    keeps finished batches, so that the same call goes on after an interruption.
    """
    from implicit_summ.summaries.extractive.summarizer import Sentence, Summary

    length = Length.asked(sentences, words, ratio)
    runner = Runner(api.load_summarizer, model, device, cluster, work, method)
    tasks = warning_of_language(
        _tasks(messages, thread, length),
        lambda pair: " ".join(pair[1].texts),
        runner.model.training.get("language"),
    )
    return (
        Summary(
            found["summary"],
            [Sentence(**sentence) for sentence in found["sentences"]],
            found["text"],
            group[0].id,
            group[0].title,
            [message.id for message in group],
        )
        for group, found in runner.apply(summaries_of, tasks, SUMMARIES_AT_ONCE)
    )


def summaries_of(summarizer: "Summarizer", batch: list[Task]) -> list[dict[str, Any]]:
    summaries = []
    for length, alike in groupby(batch, lambda task: task.length):
        tasks = list(alike)
        threads, titles = [task.texts for task in tasks], [task.title for task in tasks]
        summaries += summarizer.summaries(threads, length, titles)
    return [summary.record() for summary in summaries]


def _tasks(
    messages: Iterable[Message], by_thread: bool, length: Length
) -> Iterator[tuple[list[Message], Task]]:
    groups: Iterable[list[Message]] = ([message] for message in messages)
    if by_thread:
        from implicit_summ.corpus.threads import conversations

        groups = conversations(list(messages))
    for group in groups:
        first, texts = group[0], thread_texts(group)
        # A thread starts with the mail that its first message answers, if that is only quoted.
        if by_thread and first.text and first.parent_text:
            texts.insert(0, first.parent_text)
        yield group, Task(texts, first.title, length)

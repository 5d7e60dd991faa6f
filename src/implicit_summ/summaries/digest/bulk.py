"""Many threads at once: what their corpus repeats is learnt first, and all cores share the work."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from implicit_summ.core.message import Message
from implicit_summ.core.progress import progress
from implicit_summ.corpus.boilerplate import Boilerplate
from implicit_summ.summaries.digest.record import Thread
from implicit_summ.summaries.digest.spans import point_spans
from implicit_summ.summaries.digest.thread import Setting, Stretches, digest_thread
from implicit_summ.text.sentences import Span

Item = TypeVar("Item")
Result = TypeVar("Result")
# A thread's messages, and whether none has been cut off its end.
Job = tuple[Sequence[Message], bool]

# Below this many messages, starting other processes would cost more than it saves.
MANY_MESSAGES = 10_000
_AT_ONCE, _MOST_PROCESSES = 500, 8


class Bulk:
    """Every thread of the corpus teaches what is boilerplate, also one that is not digested."""

    def __init__(self, corpus: Sequence[Sequence[Message]], setting: Setting) -> None:
        self._setting, self._boilerplate = setting, Boilerplate()
        placed = [(message, thread[0].id) for thread in corpus for message in thread]
        texts = [message.text for message, _ in placed]
        found = _mapped(point_spans, texts, "Messages", len(texts) >= MANY_MESSAGES)
        self._spans: dict[int, list[Span]] = {}
        for (message, thread), spans in zip(placed, found, strict=True):
            self._spans[id(message)] = spans
            self._boilerplate.add([message.text[a:b] for a, b in spans], message.author, thread)

    def digest(self, jobs: Sequence[Job]) -> list[Thread]:
        # A summariser can be large, and stays where it was opened.
        many = sum(len(job[0]) for job in jobs) >= MANY_MESSAGES and self._setting.scorer is None
        marked = [(*job, list(map(self._stretches, job[0]))) for job in jobs]
        made = _mapped(partial(_without_messages, self._setting), marked, "Threads", many)
        return [
            replace(thread, messages=list(job[0])) for thread, job in zip(made, jobs, strict=True)
        ]

    def _stretches(self, message: Message) -> Stretches:
        return {
            (start, end): self._boilerplate.holds(message.text[start:end], message.author)
            for start, end in self._spans[id(message)]
        }


def _without_messages(
    setting: Setting, job: tuple[Sequence[Message], bool, list[Stretches]]
) -> Thread:
    """Sent back from another process, the messages would be in memory twice."""
    return replace(digest_thread(job[0], setting, *job[1:]), messages=[])


def _mapped(
    work: Callable[[Item], Result], items: Sequence[Item], what: str, shared: bool
) -> Iterator[Result]:
    pieces = (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))
    done: Iterator[list[Result]] = (_each(work, piece) for piece in pieces)
    if shared:
        from joblib import Parallel, cpu_count, delayed

        processes = Parallel(min(cpu_count(), _MOST_PROCESSES), return_as="generator")
        done = processes(delayed(_each)(work, piece) for piece in pieces)
    with progress(what, len(items), what.lower()) as bar:
        for results in done:
            yield from results
            bar.update(len(results))


def _each(work: Callable[[Item], Result], piece: Sequence[Item]) -> list[Result]:
    return list(map(work, piece))

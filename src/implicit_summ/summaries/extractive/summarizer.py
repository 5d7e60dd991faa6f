"""Raw text or messages in, a summary out, with every sentence's score and place."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from implicit_summ.core.message import Message
from implicit_summ.summaries.extractive.document import Document, Scorer, Vector
from implicit_summ.summaries.extractive.inputs import (
    PRIVATE,
    Given,
    Passage,
    Task,
    as_messages,
    checked_text,
    passages,
)
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import select
from implicit_summ.summaries.written_text import BY_A_MODEL, Writing
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.pleasantries import is_pleasantry, without_greeting
from implicit_summ.text.sentences import UNIT, length_of, sentence_spans

BETWEEN_MESSAGES = "\n\n"
# Why a sentence is passed over. A summary is of the first kind that its text has.
_KINDS = ("", "automatic", "repeated", "pleasantry")


@dataclass(frozen=True)
class Sentence:
    """`text` is the summarised text from `start` to `end`, counted in characters."""

    text: str
    start: int
    end: int
    score: float
    selected: bool
    # Its characters that the summary holds. A number of words can cut one sentence short.
    kept: int
    # Why it could not be chosen, if it could not. Its score is then below all others.
    passed_over: str | None = None
    private: bool = False


@dataclass(frozen=True)
class Summary:
    """`text` is what was summarised. `id` and `title` are those of the first of `messages`."""

    summary: str
    sentences: list[Sentence]
    text: str
    id: str = ""
    title: str = ""
    messages: list[str] = field(default_factory=list)
    # Whether any of the messages is a private note.
    private: bool = False
    # Only with a writer. If it has sentences, they are the `summary`.
    writing: Writing | None = None

    def __str__(self) -> str:
        is_written = self.writing and self.writing.sentences
        return f"{self.summary} [{BY_A_MODEL}]" if is_written else self.summary

    def record(self) -> dict[str, Any]:
        """For JSON. A sentence is said to be passed over, or private, only where it is."""
        rare = ("passed_over", "private")
        sentences = [
            {key: value for key, value in vars(sentence).items() if value or key not in rare}
            for sentence in self.sentences
        ]
        written = self.writing.record() if self.writing else {}
        return {"summary": self.summary, "sentences": sentences, "text": self.text} | written

    @staticmethod
    def of(messages: Sequence[Message], record: dict[str, Any]) -> "Summary":
        sentences = [Sentence(**sentence) for sentence in record["sentences"]]
        first = messages[0] if messages else Message("", "")
        ids, private = [each.id for each in messages], any(each.private for each in messages)
        return Summary(
            record["summary"], sentences, record["text"], first.id, first.title, ids, private
        )


@dataclass(frozen=True)
class Summarizer:
    """`training` tells how a model was trained, for its card."""

    scorer: Scorer
    training: dict[str, Any] = field(default_factory=dict)
    # A model may be set otherwise for a number of words than for one of sentences.
    scorer_for_words: Scorer | None = None

    def summarize(
        self,
        text: Given,
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        exact: bool = False,
        title: str = "",
        cut: bool = True,
        include: Collection[str] = (),
    ) -> Summary:
        """Summarise a text or a `Message`, or a thread given as a list of either.

        The default is three sentences. `words` gives whole sentences, unless it is to be `exact`.
        `cut` first removes a text's markup, quotes and signature, as a reader does.
        """
        messages = as_messages(text, cut, include)
        thread = not isinstance(text, str | Message)
        title = checked_text(title) or (messages[0].title if messages else "")
        length = Length.asked(sentences, words, ratio, exact)
        task = Task(passages(messages, thread), title, length)
        return Summary.of(messages, self.summaries([task])[0].record())

    def summaries(self, tasks: Iterable[Task]) -> list[Summary]:
        summaries = []
        for length, alike in groupby(tasks, lambda task: task.length):
            layouts = list(map(_Layout, alike))
            scorer = (length.words and self.scorer_for_words) or self.scorer
            scores = iter(scorer([each.document for each in layouts if each.found], length))
            summaries += [
                each.summary(next(scores), length) if each.found else Summary("", [], each.text)
                for each in layouts
            ]
        return summaries

    def save(self, path: Path) -> None:
        from implicit_summ.summaries.extractive.saving import save

        save(path, self.scorer, self.training, self.scorer_for_words)

    @staticmethod
    def load(path: Path, device: str = "auto") -> "Summarizer":
        from implicit_summ.summaries.extractive.saving import load

        return Summarizer(*load(path, device))


class _Found(NamedTuple):
    start: int
    end: int
    line: str
    kind: str
    passage: int
    private: bool


class _Layout:
    """A task's passages as one text, its sentences, and those that a method may choose."""

    def __init__(self, task: Task) -> None:
        # With no prose at all, code is better than nothing.
        only_code = not any(passage.sentences for passage in task.passages)
        texts, offset = [], 0
        self.found: list[_Found] = []
        for number, passage in enumerate(task.passages):
            texts.append(PRIVATE * passage.private + passage.text)
            offset += len(PRIVATE) * passage.private
            self.found += (
                _Found(offset + start, offset + end, line, kind, number, passage.private)
                for start, end, line, kind in _sentences(passage, only_code)
            )
            offset += len(passage.text) + len(BETWEEN_MESSAGES)
        self.text = BETWEEN_MESSAGES.join(texts)
        best = min((each.kind for each in self.found), key=_KINDS.index, default="")
        self._open = [each for each in self.found if each.kind == best]
        firsts = {each.passage: place for place, each in reversed(list(enumerate(self._open)))}
        lines = [each.line for each in self._open]
        self.document = Document(lines, task.title, message_starts=sorted(firsts.values()))

    def summary(self, scores: Vector, length: Length) -> Summary:
        chosen = select(self.document, scores, length)
        places = {each.start: place for place, each in enumerate(self._open)}
        sentences, lowest = [], float(scores.min()) - 1
        for start, end, _, kind, _, private in self.found:
            text, place = self.text[start:end], places.get(start, -1)
            score = round(lowest if place < 0 else float(scores[place]), 6)
            kept, why = _kept(text, chosen.get(place, "")), kind if place < 0 else None
            sentences.append(Sentence(text, start, end, score, place in chosen, kept, why, private))
        shown = (PRIVATE * self._open[place].private + line for place, line in chosen.items())
        return Summary(" ".join(shown), sentences, self.text)


def _sentences(passage: Passage, only_code: bool) -> Iterator[tuple[int, int, str, str]]:
    """Each one's start and end, its words on one line, and its kind."""
    repeated = set(passage.repeated)
    for start, end in sentence_spans(passage.text) if only_code else passage.sentences:
        kind = "repeated" if (start, end) in repeated else "automatic" * passage.automatic
        if is_pleasantry(passage.text[start:end]):
            kind = "pleasantry"
        else:
            start += without_greeting(passage.text[start:end])
        if line := one_line(passage.text[start:end]):
            yield start, end, line, kind


def _kept(sentence: str, chosen: str) -> int:
    """The characters of a sentence that stand in the summary as `chosen`."""
    if not chosen or chosen == one_line(sentence):
        return len(sentence) if chosen else 0
    *_, last = islice(UNIT.finditer(sentence), length_of(chosen))
    return last.end()

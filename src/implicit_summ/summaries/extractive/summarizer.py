"""Raw text in, a summary out, with every sentence's score and place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

from implicit_summ.summaries.extractive.document import Document, Scorer
from implicit_summ.summaries.extractive.inputs import checked_texts, raw_message, thread_texts
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import select
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import UNIT, Span, length_of, sentence_spans

BETWEEN_MESSAGES = "\n\n"


@dataclass(frozen=True)
class Sentence:
    """`text` is the summarised text from `start` to `end`, counted in characters."""

    text: str
    start: int
    end: int
    score: float
    selected: bool
    # Its characters that the summary holds. A number of words cuts one sentence short.
    kept: int


@dataclass(frozen=True)
class Summary:
    """`text` is what was summarised. `id` and `title` are those of the first of `messages`."""

    summary: str
    sentences: list[Sentence]
    text: str
    id: str = ""
    title: str = ""
    messages: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.summary

    def record(self) -> dict[str, Any]:
        sentences = list(map(vars, self.sentences))
        return {"summary": self.summary, "sentences": sentences, "text": self.text}


@dataclass(frozen=True)
class Summarizer:
    """`training` tells how a model was trained, for its card."""

    scorer: Scorer
    training: dict[str, Any] = field(default_factory=dict)
    # A model may be set otherwise for a number of words than for one of sentences.
    scorer_for_words: Scorer | None = None

    def summarize(
        self,
        text: str | Sequence[str],
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        title: str = "",
        cut: bool = True,
    ) -> Summary:
        """Summarise a text, or a thread given as a list of texts. The default is three sentences.

        `cut` removes quotes and signatures first. A reader has already done that for its messages.
        """
        texts, length = checked_texts(text), Length.asked(sentences, words, ratio)
        if cut:
            texts = thread_texts([raw_message(each, n) for n, each in enumerate(texts, 1)])
        return self.summaries([texts], length, checked_texts([title]))[0]

    def summaries(
        self, threads: Iterable[Sequence[str]], length: Length, titles: Iterable[str]
    ) -> list[Summary]:
        """A summary for each list of texts, which are taken as they are."""
        split = [_split(texts, title) for texts, title in zip(threads, titles, strict=True)]
        scorer = self.scorer_for_words if length.words and self.scorer_for_words else self.scorer
        scored = iter(scorer([document for _, _, document in split if len(document)], length))
        summaries = []
        for text, spans, document in split:
            if not len(document):
                summaries.append(Summary("", [], text))
                continue
            scores = next(scored)
            chosen = select(document, scores, length)
            sentences = []
            for place, (start, end) in enumerate(spans):
                own, score = text[start:end], round(float(scores[place]), 6)
                kept = _kept(own, chosen.get(place, ""))
                sentences.append(Sentence(own, start, end, score, place in chosen, kept))
            summaries.append(Summary(" ".join(chosen.values()), sentences, text))
        return summaries

    def save(self, path: Path) -> None:
        from implicit_summ.summaries.extractive.saving import save

        save(path, self.scorer, self.training, self.scorer_for_words)

    @staticmethod
    def load(path: Path, device: str = "auto") -> "Summarizer":
        from implicit_summ.summaries.extractive.saving import load

        return Summarizer(*load(path, device))


def _kept(sentence: str, chosen: str) -> int:
    """The characters of a sentence that stand in the summary as `chosen`."""
    if not chosen or chosen == one_line(sentence):
        return len(sentence) if chosen else 0
    *_, last = islice(UNIT.finditer(sentence), length_of(chosen))
    return last.end()


def _split(texts: Sequence[str], title: str) -> tuple[str, list[Span], Document]:
    offsets = accumulate((len(text) + len(BETWEEN_MESSAGES) for text in texts), initial=0)
    spans: list[Span] = []
    sentences: list[str] = []
    starts = {0}
    for text, offset in zip(texts, offsets, strict=False):
        starts.add(len(spans))
        for start, end in sentence_spans(text):
            if sentence := one_line(text[start:end]):
                spans.append((offset + start, offset + end))
                sentences.append(sentence)
    firsts = sorted(starts - {len(spans)})
    return BETWEEN_MESSAGES.join(texts), spans, Document(sentences, title, message_starts=firsts)

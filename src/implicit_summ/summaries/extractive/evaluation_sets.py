"""Test sets, each with the development set on which every choice for it is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.store.fingerprint import stable_order
from implicit_summ.summaries.extractive.document import Document
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import length_of, split_sentences

REPLIES = "replies"
# Choosing among a few dozen settings needs no more, and each costs a pass over them.
_MAX_REPLIES = 600


@dataclass(frozen=True)
class EvaluationSet:
    name: str
    test: list[Document]
    dev: list[Document]
    chosen_on: str

    @property
    def references(self) -> str:
        return "reply" if self.name == REPLIES else "summaries_mean"


def reference_documents(name: str, messages: Sequence[Message], min_words: int) -> list[Document]:
    """In a fixed shuffled order. A corpus's own sentences are kept."""
    found = {}
    for message in messages:
        summaries = [each for each in message.summaries if length_of(each) >= min_words]
        sentences = list(filter(None, message.sentences)) or split_sentences(message.text)
        if summaries and sentences:
            found[message.id] = Document(sentences, message.title, summaries, message.id)
    if len(found) < 2:
        raise UserError(
            f"summarizer.references.{name} has {len(found)} messages with a summary of {min_words} "
            "words or more. Give ECS, EPS or posts with a TL;DR, or lower "
            "summarizer.min_summary_words."
        )
    return [found[key] for key in stable_order(found)]


def post_documents(inputs: pd.DataFrame) -> list[Document]:
    """Each pair's post, with the reply as its reference."""
    rows = zip(inputs["sentences"], inputs["title"], inputs["text"], inputs["id"], strict=True)
    return [Document(list(post), title, [one_line(reply)], id) for post, title, reply, id in rows]


def make_test_sets(
    sets: Mapping[str, list[Document]], inputs: pd.DataFrame, test_examples: int | None = None
) -> list[EvaluationSet]:
    """Of several sets, each is chosen for on the next; a single set is halved.

    With none, held-out replies stand in for summaries.
    """
    names = list(sets)
    if not names:
        test = post_documents(fixed_subset(of_split(inputs, "test"), test_examples))
        dev = post_documents(fixed_subset(of_split(inputs, "dev"), _MAX_REPLIES))
        return [EvaluationSet(REPLIES, test, dev, "development replies")]
    if len(names) == 1:
        documents = sets[names[0]]
        dev, test = documents[: len(documents) // 2], documents[len(documents) // 2 :]
        return [
            _without_reposts(names[0], test[:test_examples], dev, f"the other half of {names[0]}")
        ]
    return [
        _without_reposts(name, sets[name][:test_examples], sets[other], other)
        for name, other in zip(names, names[1:] + names[:1], strict=True)
    ]


def _without_reposts(
    name: str, test: list[Document], dev: list[Document], chosen_on: str
) -> EvaluationSet:
    """A repost of a test text leaves the development set."""
    tested = EvaluationTexts(" ".join(document.sentences) for document in test)
    others = [document for document in dev if not tested.repeated_in(" ".join(document.sentences))]
    if not others:
        raise UserError(
            f"Every text of {chosen_on} repeats one of {name}, which leaves none to choose "
            "settings on. Give different texts in summarizer.references."
        )
    return EvaluationSet(name, test, others, chosen_on)

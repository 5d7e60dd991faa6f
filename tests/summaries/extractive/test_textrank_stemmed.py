import pytest

from implicit_summ.summaries.extractive.document import Document
from implicit_summ.summaries.extractive.graphs import textrank, textrank_stemmed
from implicit_summ.summaries.extractive.length import Length

TEXT = [
    "It is in the hall, and we have it for you.",
    "Printers failed.",
    "The printer fails when meetings start.",
    "We have the meeting in a week, and it is for all.",
    "It is for you.",
]


def test_sentences_are_linked_by_stems_and_not_by_stop_words():
    by_hand = ["hall", "printer fail", "printer fail meet start", "meet week", ""]
    scores = textrank_stemmed(Document(TEXT), Length(1))
    assert scores == pytest.approx(textrank(Document(by_hand), Length(1)))
    assert scores.argmax() == 2 != textrank(Document(TEXT), Length(1)).argmax()

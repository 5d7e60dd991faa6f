"""What holds for every method, trained or not, on any text."""

import math
import random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from implicit_summ.config.parameters import IqeParameters
from implicit_summ.core.message import Message
from implicit_summ.nn.encoder import SentenceEncoder
from implicit_summ.summaries.extractive.baselines import oracle
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import EachDocument
from implicit_summ.summaries.extractive.graphs import PacSum
from implicit_summ.summaries.extractive.inputs import Task, passages
from implicit_summ.summaries.extractive.iqe.model import FIRST_WORD, Iqe
from implicit_summ.summaries.extractive.iqe.network import Network
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.methods import METHODS, EncodedPacSum
from implicit_summ.summaries.extractive.replies.ranker import FEATURES, Ranker
from implicit_summ.summaries.extractive.summarizer import Summarizer
from implicit_summ.text.sentences import length_of

FOUR = "THE LIFT IS BROKEN. USE THE NORTH STAIRS. REPAIRS START FRIDAY. WE ARE SORRY."
OTHERS = ["oracle", "pacsum_bert", "replies", "replies_alone", "iqe", "iqe_textrank"]


@pytest.fixture(scope="module", params=[*METHODS, *OTHERS])
def summarizer(request, tiny_bert):
    torch.manual_seed(0)
    sizes, known = IqeParameters(embedding_size=8, hidden_size=8), ["the", "lift", "."]
    iqe = Iqe(Network(FIRST_WORD + len(known), sizes), known, sizes, None)
    ranker = Ranker(dict.fromkeys(FEATURES, 0.1), {"lift": 1.0}, {"the": -0.5})
    others = [
        EachDocument(oracle),
        EncodedPacSum(SentenceEncoder(tiny_bert), PacSum()),
        EachDocument(Coverage(replies=1.0, signal=ranker)),
        EachDocument(ranker),
        iqe,
        iqe.textrank,
    ]
    return Summarizer((METHODS | dict(zip(OTHERS, others, strict=True)))[request.param])


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    ("text", "length", "found", "chosen"),
    [
        (FOUR, {}, 4, 3),
        (FOUR, {"ratio": 0.2}, 4, 1),
        (FOUR, {"ratio": 0.01}, 4, 1),
        (FOUR, {"sentences": 9}, 4, 4),
        ("Only this.", {}, 1, 1),
        ("on and on it goes " * 400, {}, 50, 3),
        ("We shipped.They signed.", {"sentences": 1}, 2, 1),
        ("Use a key, e.g. the spare, and tell Dr. Lee.", {}, 1, 1),
        ("It is late. " * 5, {}, 5, 3),
        ("It is. To be. And so. Of the.", {"words": 4}, 4, 2),
        ("明日はA社に行きます。資料はPDFです。確認してください。", {"sentences": 2}, 3, 2),
        ("🎉 ?!", {}, 1, 1),
        ("> All of it.\n> It is quoted.", {"sentences": 9}, 2, 2),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else None,
)
def test_text_that_is_not_empty_gets_a_summary(summarizer, text, length, found, chosen):
    summary = summarizer.summarize(text, **length)
    selected = [sentence.text for sentence in summary.sentences if sentence.selected]
    assert (len(summary.sentences), len(selected)) == (found, chosen)
    assert summary.summary == " ".join(selected)
    assert all(math.isfinite(sentence.score) for sentence in summary.sentences)


def test_an_empty_text_gets_an_empty_summary_and_the_batch_goes_on(summarizer):
    found = [passages([Message("", text)]) for text in ("", FOUR, " \n")] + [[]]
    summaries = summarizer.summaries(Task(each, "", Length(1)) for each in found)
    alone = summarizer.summarize(FOUR, sentences=1).summary
    assert [summary.summary for summary in summaries] == ["", alone, "", ""]
    assert summarizer.summarize("").summary == ""


def test_every_one_of_5000_sentences_is_scored(summarizer):
    rng = random.Random(0)
    text = " ".join(f"The lift w{rng.randrange(900)} w{rng.randrange(900)}." for _ in range(5000))
    summary = summarizer.summarize(text, cut=False)
    assert len(summary.sentences) == 5000
    assert all(math.isfinite(sentence.score) for sentence in summary.sentences)
    assert sum(sentence.selected for sentence in summary.sentences) == 3


@settings(max_examples=20)
@given(text=st.text("ab lift.!\n語。", max_size=120), words=st.integers(1, 12))
def test_offsets_point_at_the_sentences_and_a_number_of_words_is_filled(summarizer, text, words):
    summary = summarizer.summarize(text, words=words, exact=True, cut=False)
    assert all(text[each.start : each.end] == each.text for each in summary.sentences)
    whole = sum(length_of(each.text) for each in summary.sentences if not each.passed_over)
    assert length_of(summary.summary) == min(words, whole)

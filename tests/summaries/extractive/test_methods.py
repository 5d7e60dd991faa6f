"""The untrained methods, against worked values and against sumy."""

import math

import networkx as nx
import numpy as np
import pytest
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.kl import KLSummarizer
from sumy.summarizers.lex_rank import LexRankSummarizer

import implicit_summ
from implicit_summ.summaries.extractive.baselines import klsum, oracle
from implicit_summ.summaries.extractive.document import Document
from implicit_summ.summaries.extractive.graphs import PacSum, lexrank, pagerank, textrank
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import select
from implicit_summ.text.sentences import split_sentences
from implicit_summ.text.words import words

THREE = Length(3)
NOTE = "Hi all. The north lift is broken until Friday. Use the stairs. Lunch is at noon today."


class OurWords:
    to_words = staticmethod(words)


@pytest.fixture(scope="module")
def posts(sample):
    """The sample's posts, for us and for sumy, with the same sentences and words."""
    split = [split_sentences(message.text.lower()) for message in implicit_summ.read(sample)]
    return [
        (
            Document(sentences),
            ObjectDocumentModel([Paragraph([Sentence(s, OurWords) for s in sentences])]),
        )
        for sentences in split
        if len(set(sentences)) == len(sentences) >= 5
    ][:60]


def test_lexrank_scores_as_sumy_does(posts):
    peer = LexRankSummarizer()
    peer.epsilon = 1e-10
    peer._get_best_sentences = lambda sentences, count, ratings: [ratings[s] for s in sentences]
    assert len(posts) == 60
    for ours, theirs in posts:
        scores, expected = lexrank(ours, THREE), np.array(peer(theirs, 3))
        assert scores / scores.sum() == pytest.approx(expected / expected.sum(), abs=1e-5)


def test_klsum_picks_what_sumy_picks(posts):
    for ours, theirs in posts:
        expected = [str(sentence) for sentence in KLSummarizer()(theirs, 3)]
        assert list(select(ours, klsum(ours, THREE), THREE).values()) == expected


def test_textrank_is_pagerank_on_shared_words_over_log_lengths():
    graph = nx.Graph()
    graph.add_edge(0, 1, weight=2 / (math.log(3) + math.log(4)))
    graph.add_edge(1, 2, weight=1 / (math.log(4) + math.log(2)))
    expected = nx.pagerank(graph, tol=1e-9, max_iter=1000)
    scores = textrank(Document(["a b c", "a b d e", "e f"]), THREE)
    assert scores == pytest.approx([expected[place] for place in range(3)])


def test_pagerank_of_a_large_graph_equals_networkx():
    weights = np.triu(np.random.default_rng(0).random((250, 250)) ** 8, 1)
    weights[7], weights[:, 7] = 0, 0
    expected = nx.pagerank(nx.from_numpy_array(weights + weights.T), tol=1e-12)
    assert pagerank(weights + weights.T) == pytest.approx(list(expected.values()), abs=1e-8)


def test_pacsum_subtracts_its_threshold_and_weighs_the_two_directions():
    # The threshold is 1 + 0.25 * (5 - 1) = 2, which leaves the edges 0-1 at 3 and 1-2 at 1.
    similarities = np.array([[9.0, 5, 1], [5, 9, 3], [1, 3, 9]])
    assert PacSum(0.25, earlier=-2, later=1).centrality(similarities).tolist() == [3, -5, -2]


def test_the_oracle_does_not_take_a_match_twice():
    document = Document(["red fox", "red fox", "old tree", "blue hen"], "", ["red fox blue hen"])
    assert list(select(document, oracle(document, Length(2)), Length(2))) == [0, 3]


@pytest.mark.parametrize(
    ("method", "length", "summary"),
    [
        ("lead", {"sentences": 2}, "The north lift is broken until Friday. Use the stairs."),
        ("lead", {"words": 3}, "The north lift…"),
        (
            "longest",
            {"ratio": 0.5},
            "The north lift is broken until Friday. Lunch is at noon today.",
        ),
        (
            "longest",
            {"words": 9, "exact": True},
            "The north lift is broken until Friday. Lunch is…",
        ),
    ],
)
def test_a_summary_has_the_asked_length_in_the_texts_order(method, length, summary):
    assert implicit_summ.summarize(NOTE, method=method, **length).summary == summary


def test_our_method_takes_no_sentence_twice():
    text = "The lift is broken. The lift is broken. The lift is broken. Lunch is late."
    assert str(implicit_summ.summarize(text, sentences=2)) == "The lift is broken. Lunch is late."


def test_our_method_follows_the_title():
    text = "Paint arrives Monday. Bolts arrive Friday. Tyres come later."
    assert str(implicit_summ.summarize(text, sentences=1)) == "Paint arrives Monday."
    assert str(implicit_summ.summarize(text, sentences=1, title="Tyres")) == "Tyres come later."


def test_our_method_finds_what_matters_past_the_thirtieth_sentence():
    text = "Fine. " * 60 + "The Leeds depot floods, so move the depot stock out of Leeds today."
    assert "Leeds" in implicit_summ.summarize(text, sentences=2).summary


def test_a_thread_is_one_input_with_its_quotes_cut():
    summary = implicit_summ.summarize(["Is it paid?", "> Is it paid?\n\nYes, today"], sentences=5)
    assert summary.summary == "Is it paid? Yes, today"
    assert [summary.text[found.start : found.end] for found in summary.sentences] == [
        "Is it paid?",
        "Yes, today",
    ]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"words": 5, "sentences": 1}, "only one"),
        ({"words": 0}, "1 or more"),
        ({"words": 2.5}, "whole number"),
        ({"title": None}, "not None"),
        ({"ratio": 20}, "up to 1"),
        ({"ratio": math.nan}, "up to 1"),
        ({"method": "lexrnk"}, "lexrank"),
        ({"method": "lead", "model": "folder"}, "not both"),
    ],
)
def test_a_mistake_names_its_mend(arguments, told):
    with pytest.raises(implicit_summ.UserError, match=told):
        implicit_summ.summarize(NOTE, **arguments)

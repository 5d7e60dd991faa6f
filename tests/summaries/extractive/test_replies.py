"""Our summariser's reply signal, and the quotes that test it."""

import numpy as np
import pandas as pd
import pytest

from implicit_summ import UserError
from implicit_summ.config.parameters import RankerParameters
from implicit_summ.corpus.quoted import quoted_places
from implicit_summ.corpus.reply_inputs import reply_inputs
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.summaries.extractive import analyses
from implicit_summ.summaries.extractive.comparison import choose_settings
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import Document
from implicit_summ.summaries.extractive.evaluation_sets import make_test_sets
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.methods import METHODS
from implicit_summ.summaries.extractive.replies.training import margins, train_ranker

POST = [
    "The new racks arrive on Monday morning.",
    "Somebody has to sign for them.",
    "We could store them in the yard.",
    "The old ones will go to the school down the road.",
    "Tell me what you think.",
]


def share_found(method, pairs):
    return np.mean([method(Document(post), Length(1)).argmax() == at for post, at, _ in pairs])


@pytest.mark.parametrize(
    "options", [{}, {"negatives": "hard"}, {"sift": True}, {"encoder": "tiny"}]
)
def test_replies_teach_which_sentence_is_answered(options, planted, tiny_bert):
    train, test = planted(600, 0), planted(200, 1)
    options = options | ({"encoder": tiny_bert} if "encoder" in options else {})
    posts = [Document(sentences, references=[reply]) for sentences, _, reply in train]
    ranker = train_ranker(posts, list(map(str, range(600))), RankerParameters(**options))
    assert share_found(ranker, test) > 0.8
    assert share_found(Coverage(replies=1.5, signal=ranker), test) > 0.8
    assert share_found(Coverage(), test) < 0.3


@pytest.mark.parametrize("negatives", ["random", "hard"])
def test_a_greeting_that_every_reply_returns_gains_nothing(negatives):
    posts = [Document(["hello", word], references=[f"hello {word}"]) for word in ("a", "b", "c")]
    found = margins(posts, ["1", "2", "3"], RankerParameters(negatives=negatives), seed=0)
    assert found[::2] == pytest.approx(0) and (found[1::2] > 0.5).all()


@pytest.mark.parametrize(
    ("quoted", "places"),
    [
        ("we could store them\nin the yard", [2]),
        ("will go to the school", [3]),
        (" ".join(POST[:2]), [0, 1]),
        ("the yard", []),
        (" ".join(POST), []),
    ],
)
def test_a_quote_singles_out_sentences_unless_it_is_tiny_or_the_whole_post(quoted, places):
    assert quoted_places(POST, quoted) == places


@pytest.fixture
def tables():
    other = "Our canteen closes for two weeks in August while its floor and ovens are replaced."
    pairs = pd.DataFrame(
        {
            "id": ["r1", "r2", "r3"],
            "post_id": ["p", "p", "q"],
            "thread": ["p", "p", "q"],
            "post": [" ".join(POST)] * 2 + [other],
            "quoted": [POST[3], "", ""],
        }
    ).assign(text="Good.", title="", split="train")
    return pairs, pd.DataFrame({"id": ["p", "q"], "summaries": [[POST[3]], []]})


def test_a_thread_with_a_quote_or_an_evaluated_text_is_not_trained_on(tables):
    def splits(evaluated, hold_out_quotes):
        return list(reply_inputs(*tables, evaluated, hold_out_quotes)["split"])

    assert splits([], False) == ["train"] * 3
    assert splits([], True) == ["held_out", "held_out", "train"]
    assert splits([tables[0]["post"][2]], False) == ["train", "train", "held_out"]


def test_the_analyses_of_quotes_on_a_worked_pair(tables):
    inputs = reply_inputs(*tables, [], True)
    hits = analyses.quote_hits(inputs, {name: METHODS[name] for name in ("lead", "longest")})
    assert list(analyses.quote_precision(hits)["mean"]) == pytest.approx([0, 1 / 3])
    as_summaries = analyses.quotes_as_summaries(inputs, Rouge(False)).set_index("system")
    assert as_summaries.loc["quote", ["sentences", "rouge1", "pairs"]].tolist() == [1, 1, 1]


def text(id, place=0):
    """Its words are its own, its last sentence is the longest, and one sentence is its summary."""
    sentences = [" ".join(f"{id}w{row}x{n}" for n in range(5 + row)) for row in range(4)]
    return Document(sentences, references=[sentences[place]], id=id)


def test_a_repost_of_a_test_text_is_not_chosen_on():
    (test_set,) = make_test_sets({"own": [text("a"), text("b"), text("a"), text("c")]}, None)
    assert [post.id for post in test_set.dev] == ["b"]
    with pytest.raises(UserError, match="Give different texts"):
        make_test_sets({"one": [text("a")], "two": [text("a")]}, None)


def test_a_setting_is_never_chosen_on_the_texts_it_is_tested_on():
    sets = {
        name: [text(f"{name}{n}", place) for n in range(4)]
        for name, place in (("first", 0), ("long", 3))
    }
    settings = {"method": {name: METHODS[name] for name in ("lead", "longest")}}
    choices = choose_settings(settings, make_test_sets(sets, None), [Length(1)], Rouge(False))
    chosen = {choice.test_set.name: choice.settings["method"][0] for choice in choices}
    assert chosen == {"first": "longest", "long": "lead"}
    (halved,) = make_test_sets({"first": sets["first"]}, None)
    assert [[post.id for post in half] for half in (halved.dev, halved.test)] == [
        ["first0", "first1"],
        ["first2", "first3"],
    ]

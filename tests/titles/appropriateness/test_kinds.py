import logging
import mailbox

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.metrics import roc_auc_score

import implicit_summ
from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.config.presets import resolve
from implicit_summ.corpus.pairs import title_pairs
from implicit_summ.corpus.tables import message_table
from implicit_summ.titles.appropriateness import folds, kinds
from implicit_summ.titles.appropriateness.assessment import assess
from implicit_summ.titles.appropriateness.encoder import Adapters, _loss
from implicit_summ.titles.appropriateness.folds import load_estimator
from implicit_summ.titles.appropriateness.lexicon import Lexicon
from implicit_summ.titles.appropriateness.overlap import Overlap


def pairs_of(path):
    return title_pairs(message_table(implicit_summ.read(path)))[0]


@pytest.fixture(scope="module")
def pairs(sample):
    return pairs_of(sample)


@pytest.fixture(scope="module")
def lexical(pairs):
    return folds.train_out_of_fold(pairs, EstimatorParameters())


def scores_of(estimator, pairs):
    return estimator.score(list(pairs["text"]), list(pairs["title"]))


def test_the_default_finds_the_samples_bad_subjects(lexical, pairs, sample):
    bad = {mail["Message-ID"] for mail in mailbox.mbox(sample) if mail["X-Sample-Subject"]}
    assert lexical.kind == "lexical"
    assert roc_auc_score(~pairs["id"].isin(bad), scores_of(lexical, pairs)) > 0.9


def test_no_pair_is_judged_by_a_model_that_trained_on_it_or_on_its_copy(pairs, monkeypatch):
    class Remembering:
        def __init__(self, train, *_):
            self.seen = {text.lower() for text in train["text"]}

        def score(self, texts, titles):
            return np.array([text.lower() in self.seen for text in texts], dtype=float)

    monkeypatch.setattr(folds, "fit_one", Remembering)
    both = pd.concat([pairs, pairs.assign(text=pairs["text"].str.upper())], ignore_index=True)
    assert not scores_of(folds.train_out_of_fold(both, EstimatorParameters()), both).any()
    assert scores_of(folds.train_out_of_fold(both, EstimatorParameters(folds=1)), both).all()


def test_the_order_of_the_rows_changes_no_score(lexical, pairs):
    again = folds.train_out_of_fold(pairs.sample(frac=1, random_state=0), EstimatorParameters())
    assert scores_of(again, pairs).tolist() == scores_of(lexical, pairs).tolist()


@pytest.mark.parametrize("kind", ["lexical", "encoder", "combined", "attention"])
def test_every_kind_learns_and_scores_the_same_once_saved(kind, topics_csv, tiny_bert, tmp_path):
    pairs = pairs_of(topics_csv)
    small = {"embedding_size": 16, "hidden_size": 32, "learning_rate": 0.01, "folds": 2}
    trained = folds.train_out_of_fold(
        pairs, EstimatorParameters(kind=kind, encoder=tiny_bert, **small)
    )
    # The tiny encoder's weights are random, so it has little to give.
    assert assess(trained, pairs)["subject"]["auroc"] > (0.6 if kind == "encoder" else 0.9)
    trained.save(tmp_path / "model")
    texts, titles = ["budget plan", "", "!!", "日本語"], ["budget", "x", "", "日本"]
    scores = load_estimator(tmp_path / "model").score(texts, titles)
    assert scores == pytest.approx(trained.score(texts, titles), abs=1e-6)
    assert ((scores >= 0) & (scores <= 1)).all()
    endings = {path.suffix for path in (tmp_path / "model").rglob("*") if path.is_file()}
    assert endings == {".json", ".md", ".safetensors"}


def test_a_stopped_training_keeps_its_finished_folds(pairs, lexical, tmp_path, monkeypatch):
    fitted = []

    def fit(*arguments):
        fitted.append(1)
        if len(fitted) == 3:
            raise KeyboardInterrupt
        return kinds.fit_one(*arguments)

    monkeypatch.setattr(folds, "fit_one", fit)
    with pytest.raises(KeyboardInterrupt):
        folds.train_out_of_fold(pairs, EstimatorParameters(), work=tmp_path)
    resumed = folds.train_out_of_fold(pairs, EstimatorParameters(), work=tmp_path)
    assert len(fitted) == 4
    assert scores_of(resumed, pairs) == pytest.approx(scores_of(lexical, pairs), abs=1e-6)


def test_too_few_rows_or_titles_give_the_untrained_score_and_a_warning(pairs, caplog):
    for few in (pairs[:20], pairs.assign(title="Contact form"), pairs[:0]):
        caplog.clear()
        with caplog.at_level(logging.WARNING):
            assert folds.train_out_of_fold(few, EstimatorParameters()).kind == "untrained"
        assert "Too few rows" in caplog.text


def test_the_untrained_score_by_hand():
    body = "The invoices for May are late."
    titles = ["Late invoice", "Late picnic question", "Picnic", "Quick question"]
    expected = [2.05 / 2.55, 1.05 / 1.8, 0.05 / 0.8, 0.05 / 0.55]
    assert Overlap().score([body] * 4, titles) == pytest.approx(expected)


def test_a_counted_pair_is_left_out_of_its_own_words_usage():
    bodies = [[f"w{n % 7}", f"v{n % 5}", "all"] for n in range(40)]
    titles = [["lone"], *[["shared"]] * 39]
    lexicon = Lexicon.of(bodies, titles, 0)
    own = lexicon.centred(lexicon.weighted(bodies) @ lexicon.topics)
    assert np.linalg.norm(lexicon.expected(lexicon.weighted(titles))[0]) > 0.1
    assert lexicon.expected(lexicon.weighted(titles), own)[0] == pytest.approx(0, abs=1e-6)


def test_the_encoders_loss_counts_hard_negatives_but_no_equal_title():
    bodies, adapters = torch.eye(2, 4), Adapters(4).eval()
    titles = torch.cat([bodies, bodies[:1]])

    def loss(alike):
        return next(_loss(adapters, bodies, titles, torch.tensor(alike))).item()

    # The third title is as near the first body as its own is, which costs that body log 2.
    assert loss([[False] * 3] * 2) == pytest.approx(np.log(2) / 2, abs=1e-4)
    assert loss([[False, False, True], [False] * 3]) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ("lexical", 3)),
        ({"preset": "quick"}, ("lexical", 3)),
        ({"preset": "thesis"}, ("attention", 1)),
        ({"estimator.epochs": 2}, ("lexical", 3)),
        ({"estimator.kind": "attention"}, ("attention", 3)),
    ],
)
def test_only_the_kind_or_a_preset_chooses_the_network(given, expected):
    estimator = resolve({"source.path": "x"} | given).estimator
    assert (estimator.kind, estimator.folds) == expected
    assert EstimatorParameters(**estimator.model_dump()) == estimator


def test_bodies_that_start_alike_still_spread_over_the_folds():
    bodies = ["This came through the form on our website. " * 20 + str(n) for n in range(300)]
    assert np.bincount(folds.folds_of(bodies, 3)).min() > 70

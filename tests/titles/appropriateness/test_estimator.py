import numpy as np
import pytest

import implicit_summ
from implicit_summ.config.parameters import EstimatorParameters, SplitParameters
from implicit_summ.corpus.pairs import title_pairs
from implicit_summ.corpus.splits import assign_splits
from implicit_summ.corpus.tables import message_table, of_split
from implicit_summ.titles.appropriateness import training
from implicit_summ.titles.appropriateness.assessment import assess
from implicit_summ.titles.appropriateness.estimator import Estimator
from implicit_summ.titles.appropriateness.negatives import draw_negatives
from implicit_summ.titles.appropriateness.scores import LEXICAL_SCORES

SMALL = {"embedding_size": 16, "hidden_size": 32, "learning_rate": 0.005}


def pairs_of(path):
    pairs, _ = title_pairs(message_table(implicit_summ.read(path)))
    return assign_splits(pairs, SplitParameters())


def fit(pairs, **given):
    parameters = EstimatorParameters(**SMALL | given)
    return training.train_estimator(of_split(pairs, "train"), of_split(pairs, "dev"), parameters)


@pytest.fixture(scope="module")
def pairs(sample):
    return pairs_of(sample)


@pytest.fixture(scope="module")
def estimator(pairs):
    return fit(pairs)


def test_the_samples_bad_subjects_score_lowest(estimator, pairs, sample):
    import mailbox

    from sklearn.metrics import roc_auc_score

    bad = {mail["Message-ID"] for mail in mailbox.mbox(sample) if mail["X-Sample-Subject"]}
    scores = estimator.score(list(pairs["text"]), list(pairs["title"]))
    assert roc_auc_score(~pairs["id"].isin(bad), scores) > 0.85


def test_the_epoch_with_the_best_development_f1_is_kept(estimator, pairs):
    best = max(epoch["dev_f1"] for epoch in estimator.history)
    assert assess(estimator, of_split(pairs, "dev"))["subject"]["f1"] == best


def test_a_name_never_seen_in_training_counts_as_evidence(estimator):
    text = "The Zorblax contract with Quuxia is ready."
    right, wrong = estimator.score([text] * 2, ["Zorblax Quuxia", "Wibbleton Fnordia"])
    assert right > wrong


def test_a_saved_estimator_scores_the_same_and_empty_texts_are_finite(estimator, tmp_path):
    estimator.save(tmp_path / "model")
    texts, titles = ["The order is late.", "", "!!"], ["Late order", "x", ""]
    scores = Estimator.load(tmp_path / "model").score(texts, titles)
    assert scores.tolist() == estimator.score(texts, titles).tolist()
    assert ((scores >= 0) & (scores <= 1)).all()


def test_the_papers_plain_network_learns_too(topics_csv):
    pairs = pairs_of(topics_csv)
    plain = fit(pairs, match_features=False, epochs=40, batch_size=16, dropout=0)
    assert assess(plain, of_split(pairs, "test"))["subject"]["auroc"] > 0.9


def test_every_epoch_has_fresh_negatives_and_a_seed_repeats(topics_csv, monkeypatch):
    drawn = []

    def recording(*arguments):
        drawn.append(draw_negatives(*arguments))
        return drawn[-1]

    monkeypatch.setattr(training, "draw_negatives", recording)
    pairs = pairs_of(topics_csv)
    assert fit(pairs, epochs=2).history == fit(pairs, epochs=2).history
    assert (drawn[0] != drawn[1]).mean() > 0.9


def test_a_negative_has_another_thread_and_another_title():
    titles, threads = ["Hi"] * 200 + ["hi", "own", "other"], ["t"] * 200 + ["u", "t", "v"]
    drawn = draw_negatives(titles, threads, np.random.default_rng(0))
    assert set(drawn[:200]) == {202}
    with pytest.raises(implicit_summ.UserError, match="no wrong title"):
        draw_negatives(["hi", "Hi"], ["a", "b"], np.random.default_rng(0))


def test_the_lexical_scores():
    text, title = "The budget, for May, is late.", "Late May budget report"
    scores = {name: score(text, title) for name, score in LEXICAL_SCORES.items()}
    assert scores == {"target_length": 4, "source_length": 6, "extraction_rate": 0.75}

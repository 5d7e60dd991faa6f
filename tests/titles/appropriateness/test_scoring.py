import json

import pandas as pd
import pytest
import torch

import implicit_summ
from implicit_summ.config.parameters import ScoreParameters
from implicit_summ.config.presets import resolve
from implicit_summ.corpus.own_column import table_with_column
from implicit_summ.titles.appropriateness.column import column_scores
from implicit_summ.titles.appropriateness.entailment import Entailment
from implicit_summ.titles.appropriateness.scoring import with_asked_score


@pytest.fixture(scope="module")
def tiny_nli(tokenizer, tmp_path_factory):
    from transformers import BertConfig, BertForSequenceClassification

    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    labels = {0: "neutral", 1: "contradiction", 2: "ENTAILMENT"}
    config = BertConfig(
        vocab_size=len(tokenizer), hidden_size=32, id2label=labels, initializer_range=0.5, **sizes
    )
    folder = tmp_path_factory.mktemp("nli")
    torch.manual_seed(0)
    BertForSequenceClassification(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_entailment_equals_transformers_own_pipeline_and_is_kept(tiny_nli, tmp_path):
    from transformers import pipeline

    texts, titles = ["the budget is late today", "picnic"], ["budget", "our new travel plan"]
    peer = pipeline("text-classification", tiny_nli, top_k=None, device="cpu")
    expected = [
        next(
            own["score"]
            for own in peer({"text": text, "text_pair": title})
            if own["label"] == "ENTAILMENT"
        )
        for text, title in zip(texts, titles, strict=True)
    ]
    model = Entailment(ScoreParameters(entailment_model=tiny_nli), kept=tmp_path / "kept")
    assert model.score(texts, titles) == pytest.approx(expected, abs=1e-5)
    model._model = None
    assert model.score(texts[::-1], titles[::-1]) == pytest.approx(expected[::-1], abs=1e-5)


def test_a_model_that_knows_no_entailment_is_refused(tiny_bert):
    with pytest.raises(implicit_summ.UserError, match="no label 'entailment'"):
        Entailment(ScoreParameters(entailment_model=tiny_bert))


def test_the_combined_score_is_the_mean_rank_of_the_training_pairs(tmp_path):
    scores = pd.DataFrame(
        {
            "split": ["train"] * 4 + ["test"],
            "appropriateness": [0.1, 0.9, 0.5, 0.7, 0.0],
            "target_length": [9, 3, 3, 1, 0],
        }
    )
    parameters = resolve({"source.path": "x", "curriculum.score": "combined"})
    combined = with_asked_score(scores, scores, parameters, tmp_path)["combined"]
    assert combined[:4].tolist() == [5 / 8, 6.5 / 8, 4.5 / 8, 4 / 8]


def column(cells):
    pairs = pd.DataFrame({"id": list("abc"), "column:x": pd.Series(cells, dtype="str")})
    return column_scores(pairs, "column:x").tolist()


def test_a_column_of_numbers_or_dates_with_blanks_first(caplog):
    assert column(["10", " -2.5", None]) == [10, -2.5, -3.5]
    assert "blank for 1 pairs" in caplog.text
    assert column(["1970-01-03", "1970-01-01T12:00:00Z", "1970-01-02 01:00+01:00"]) == [2, 0.5, 1]


@pytest.mark.parametrize("cell", ["high", "1,5", "inf"])
def test_a_cell_that_is_no_number_is_named(cell):
    with pytest.raises(implicit_summ.UserError, match=f"'{cell}' for the id 'b'"):
        column(["1", cell, "2"])


def test_a_missing_column_and_a_mistyped_score_are_told(topics_csv):
    with pytest.raises(implicit_summ.UserError, match=r"no column 'titel'.*'title'"):
        table_with_column(implicit_summ.read(topics_csv), "column:titel")
    with pytest.raises(implicit_summ.UserError, match=r"'entailment'.*column:NAME"):
        resolve({"source.path": "x", "curriculum.score": "entailmnt"})


def test_a_curriculum_follows_the_users_own_column(topics_csv, tiny_params, tmp_path, monkeypatch):
    from implicit_summ.titles.generators.pretrained import PretrainedGenerator

    table = pd.read_csv(topics_csv, dtype=str)
    table["Up Votes"] = [str(-int(name)) for name in table["id"]]
    table.to_csv(tmp_path / "votes.csv", index=False)
    met, learn = [], PretrainedGenerator.learn

    def recording(self, batch, *rest):
        met.extend(int(example.id) for example in batch)
        return learn(self, batch, *rest)

    monkeypatch.setattr(PretrainedGenerator, "learn", recording)
    trained = implicit_summ.train_titler(
        tmp_path / "votes.csv",
        tmp_path / "model",
        preset="plain",
        params=tiny_params | {"curriculum.score": "column:up_votes"},
    )
    assert min(met[:40]) > max(met[40:80]) > min(met[40:80]) > max(met[80:])
    manifest = json.loads((trained.model / "implicit_summ.json").read_text())
    assert manifest["training"]["score"] == "column:up_votes"

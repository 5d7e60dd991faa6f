"""The writer pipeline, through the Python functions, with a tiny model."""

import csv
import json
import random
from functools import partial

import pandas as pd
import pytest
from tiny import FILLER, TOPICS

import implicit_summ
from implicit_summ import Message, UserError
from implicit_summ.summaries.written.brief import brief_of
from implicit_summ.summaries.written.check import checker
from implicit_summ.summaries.written.check.models import Pretrained
from implicit_summ.titles.generators.pretrained import PretrainedGenerator

pytestmark = pytest.mark.usefixtures("checked_by_a_stand_in")

NAMES = ("Ingrid Solberg", "Tobias Engel", "Priya Nair")


def table(work, name):
    return pd.read_parquet(max(work.glob(f"data/*/*/{name}.parquet/*/{name}.parquet")))


@pytest.fixture(scope="module")
def tickets(tmp_path_factory):
    """Each summary names the ticket's writer and its first word."""
    path, rng = tmp_path_factory.mktemp("tickets") / "tickets.csv", random.Random(0)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "author", "text", "Wrap-up"])
        for number in range(120):
            topic, name = rng.choice(TOPICS[:4]), rng.choice(NAMES)
            text = " ".join([topic, *rng.choices(FILLER, k=6)]) + "."
            writer.writerow([number, name, text, f"{name.split()[0]} see the {topic}."])
    return path


@pytest.fixture(scope="module")
def params(tiny_params):
    return tiny_params | {
        "language": None,
        "curriculum.budget": 1600,
        "curriculum.max_passes": 15,
        "curriculum.batch_size": 8,
        "generator.learning_rate": 0.004,
        "generator.frozen_embeddings": False,
        "generator.frozen_share": 0,
        "generator.max_title_tokens": 16,
    }


@pytest.fixture(scope="module")
def trained(tickets, params, tmp_path_factory):
    out = tmp_path_factory.mktemp("run") / "writer"
    return implicit_summ.train_writer(tickets, out, summary_column="Wrap-up", params=params)


def test_it_writes_a_name_that_it_never_saw_and_learns_none(trained):
    message = Message("1", f"{TOPICS[1]} {' '.join(FILLER[:6])}.", author="Hiro Tanabe")
    ((whole,),) = implicit_summ.load_writer(trained.model).passages([brief_of([message], {})], 80)
    assert whole.drafts[0] == f"Hiro see the {TOPICS[1]}."
    learnt = table(trained.work, "model_inputs")
    assert not (learnt["source"] + learnt["target"]).str.contains("Ingrid|Tobias|Priya").any()


def test_no_pair_comes_more_often_than_asked(trained):
    training = json.loads((trained.model / "implicit_summ.json").read_text())["training"]
    assert training["examples_seen"] == 15 * training["training_pairs"] < 1600


def test_the_verdict_sets_it_beside_the_picked_sentences_and_tops_the_report(trained):
    assert "the digest's picked sentences (ROUGE-1" in trained.verdict
    assert set(table(trained.work, "results")["system"]) == {"writer", "picked_sentences", "lead"}
    page = trained.report.read_text()
    assert page.index("threads that it did not train on") < page.index('class="cards"')
    assert not list(trained.work.glob("data/work/*/checkpoints/*"))


def test_summarize_goes_on_from_what_it_has_written(trained, tickets, tmp_path, monkeypatch):
    def run():
        messages = list(implicit_summ.read(tickets))[:3]
        found = implicit_summ.summarize_messages(messages, writer=trained.model, work=tmp_path)
        return [each.record() for each in found]

    first = run()
    monkeypatch.setattr(PretrainedGenerator, "candidates", None)
    assert run() == first


def test_a_writer_and_a_titler_are_not_taken_for_each_other(trained, released):
    with pytest.raises(UserError, match="holds a saved writer"):
        implicit_summ.load_titler(trained.model)
    with pytest.raises(UserError, match="holds a saved titler"):
        implicit_summ.load_writer(released / "titler")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({}, "no summaries to learn from"),
        ({"summary_column": "id"}, r"Only 0 threads .*under four words: 120"),
        ({"summaries": "none.jsonl"}, r"none\.jsonl"),
        ({"preset": "thesis"}, "A writer has no preset 'thesis'"),
    ],
)
def test_a_mistake_is_told_before_any_training(options, told, tickets, params, tmp_path):
    with pytest.raises(UserError, match=told):
        implicit_summ.train_writer(tickets, tmp_path / "writer", params=params, **options)


def test_so_is_a_missing_model_for_the_check(tickets, params, tmp_path, monkeypatch):
    monkeypatch.setattr(checker, "Pretrained", partial(Pretrained, entailment="no/such-judge"))
    monkeypatch.setattr(PretrainedGenerator, "__init__", None)
    with pytest.raises(UserError, match="'no/such-judge' cannot be loaded"):
        implicit_summ.train_writer(tickets, tmp_path / "w", summary_column="Wrap-up", params=params)


def test_an_english_model_is_not_trained_on_spanish(tiny_bart, tmp_path):
    rows = [
        {
            "id": str(number),
            "text": f"La impresora de la sala {number} no funciona desde ayer por la tarde.",
            "nota": f"El cliente dice que la impresora de la sala {number} no funciona.",
        }
        for number in range(30)
    ]
    (path := tmp_path / "es.jsonl").write_text("\n".join(map(json.dumps, rows)))
    params = {"generator.model": tiny_bart}
    with pytest.raises(UserError, match="in the language 'es'"):
        implicit_summ.train_writer(path, tmp_path / "w", summary_column="nota", params=params)

"""The whole pipeline, through the Python functions, with a tiny model."""

import re

import pandas as pd
import pytest
from filelock import FileLock
from mlflow import MlflowClient

import implicit_summ
from implicit_summ.titles.generators.pretrained import PretrainedGenerator

MARKUP = "<script>alert(1)</script>"


def mlflow_runs(work):
    client = MlflowClient(f"sqlite:///{work / 'mlflow.db'}")
    experiment = client.get_experiment_by_name("implicit-summ")
    return client, client.search_runs([experiment.experiment_id], order_by=["start_time"])


def table(work, name):
    return pd.read_parquet(max(work.glob(f"data/*/*/{name}.parquet/*/{name}.parquet")))


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


@pytest.fixture(scope="module")
def params(tiny_params):
    return tiny_params | {
        "curriculum.budget": 1200,
        "curriculum.schedule": "baby_step",
        "curriculum.score": "appropriateness",
        "curriculum.best_share": 1,
        "generator.learning_rate": 0.004,
    }


@pytest.fixture(scope="module")
def source(topics_csv, tmp_path_factory):
    path = tmp_path_factory.mktemp("source") / "tickets.csv"
    path.write_text(topics_csv.read_text() + f"x,Re: {MARKUP},hello\n")
    return path


@pytest.fixture(scope="module")
def trained(source, params, tmp_path_factory):
    return implicit_summ.train_titler(
        source, tmp_path_factory.mktemp("run") / "model", params=params
    )


def test_the_model_learns_the_task_and_beats_the_first_sentence(trained):
    titler = implicit_summ.load_titler(trained.model)
    assert titler.titles(["picnic see our note", "invoice plan today thanks"]) == [
        "picnic",
        "invoice",
    ]
    gaps = table(trained.work, "differences").set_index(["against", "metric"])
    assert gaps.loc[("first_sentence", "rouge1"), "verdict"] == "better"


def test_training_ends_with_the_verdict_that_tops_its_report(trained):
    assert "this titler is better than taking their opening words" in trained.verdict
    page = trained.report.read_text()
    assert page.index(trained.verdict) < page.index('class="cards"')


def test_one_mlflow_run_holds_parameters_curves_and_the_report(trained):
    client, (run,) = mlflow_runs(trained.work)
    assert run.info.status == "FINISHED"
    assert run.data.params["curriculum.budget"] == "1200"
    assert run.data.params["data_fingerprint"] in trained.report.read_text()
    rounds = table(trained.work, "training_rounds")
    history = client.get_metric_history(run.info.run_id, "dev.rouge1")
    assert [(m.step, m.value) for m in history] == list(
        zip([50, 100, 150], rounds["dev_rouge1"], strict=True)
    )
    assert len(client.get_metric_history(run.info.run_id, "train.loss")) == 150
    examples = table(trained.work, "example_scores").query("system == 'titler'")
    score = run.data.metrics["test.titler.subject.rouge1"]
    assert score == pytest.approx(examples["subject.rouge1"].mean())
    artifacts = {artifact.path for artifact in client.list_artifacts(run.info.run_id)}
    assert artifacts == {"report.html", "parameters.json", "data.json"}


def test_the_report_stands_alone_and_shows_users_text_as_text(trained):
    page = trained.report.read_text()
    assert MARKUP not in page and "&lt;script&gt;" in page
    assert "a reply&#39;s subject" in page
    links = re.findall(r'(?:src|href)="([^"]*)', page)
    assert len(links) == 4 and all(link.startswith("data:") for link in links)


def test_a_finished_run_keeps_no_checkpoint_and_names_its_model_latest(trained):
    assert not list(trained.work.glob("data/work/*/checkpoints/*"))
    assert weights(trained.work / "data/06_models/tickets/latest") == weights(trained.model)


def test_an_interrupted_run_damages_nothing_and_goes_on_to_the_same_model(
    trained, source, params, tmp_path, monkeypatch
):
    out, latest = tmp_path / "model", tmp_path / "model.work/data/06_models/tickets/latest"
    implicit_summ.train_titler(source, out, params=params | {"curriculum.budget": 12})
    earlier, steps, learn = weights(out), [], PretrainedGenerator.learn

    def interrupted_once(self, *arguments):
        steps.append(1)
        if len(steps) == 70:
            raise KeyboardInterrupt
        return learn(self, *arguments)

    monkeypatch.setattr(PretrainedGenerator, "learn", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        implicit_summ.train_titler(source, out, params=params)
    assert weights(out) == weights(latest) == earlier

    resumed = implicit_summ.train_titler(source, out, params=params)
    assert len(steps) == 70 + 100
    assert weights(out) == weights(latest) == weights(trained.model)
    client, runs = mlflow_runs(resumed.work)
    assert [run.info.status for run in runs] == ["FINISHED", "KILLED", "FINISHED"]
    assert len(client.get_metric_history(runs[-1].info.run_id, "train.loss")) == 150


def test_a_long_parameter_does_not_abort_a_run(tmp_path):
    from implicit_summ.tracking import Run

    Run(tmp_path, "long", {"corpus": "c"}).log_parameters({"source": {"path": ["a.csv"] * 5000}})
    client, (run,) = mlflow_runs(tmp_path)
    assert run.data.params["source.path"].startswith('["a.csv", ')
    whole = client.download_artifacts(run.info.run_id, "parameters.json", str(tmp_path))
    assert len(pd.read_json(whole)["source"]["path"]) == 5000


def test_a_second_run_on_the_same_corpus_is_refused(trained, source, params):
    with (
        FileLock(trained.work / "data/work/tickets/run.lock"),
        pytest.raises(implicit_summ.UserError, match="Another run"),
    ):
        implicit_summ.train_titler(source, trained.model, params=params)


def test_a_folder_with_other_files_is_never_replaced(source, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(implicit_summ.UserError, match="new or empty folder"):
        implicit_summ.train_titler(source, tmp_path)
    assert (tmp_path / "thesis.txt").read_text() == "mine"

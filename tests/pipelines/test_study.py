"""`kedro run --pipeline=study` as a user types it, in a copy of the project."""

import json
import shutil

import pandas as pd
import pytest
from in_process import kedro_run
from mlflow import MlflowClient


@pytest.fixture(scope="module")
def project(root, topics_csv, tiny_params, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(root / "pyproject.toml", folder)
    shutil.copytree(root / "conf/base", folder / "conf/base")
    shutil.copy(root / "conf/logging.yml", folder / "conf")
    (folder / "src").mkdir()
    (folder / "conf/local").mkdir()
    table = pd.read_csv(topics_csv, dtype=str)
    table.assign(stars=table.index % 5).to_csv(folder / "topics.csv", index=False)
    scores = ["appropriateness", "column:stars"]
    study = {
        "corpora": {"topics": {"source.path": "topics.csv"}, "lost": {"source.path": "lost.csv"}},
        "blocks": [
            {"name": "lost", "corpus": "lost"},
            {"name": "main", "corpus": "topics", "schedule": ["none", "one_pass"], "score": scores},
            {"name": "scratch", "corpus": "topics", "generator": "lstm", "schedule": "none"},
        ],
        "folder": "results/study",
    }
    sizes = {f"generator.scratch.{size}_size": 8 for size in ("hidden", "embedding")}
    parameters = tiny_params | sizes | {"curriculum.budget": 24, "study": study}
    (folder / "conf/local/parameters.yml").write_text(json.dumps(parameters))
    return folder


def test_a_study_outlasts_a_missing_corpus_and_its_files_alone_give_the_tables(project):
    done = kedro_run(project, "--pipeline=study")
    assert done.exit_code == 1, done.stderr
    assert "Traceback" not in done.stderr
    assert "5 cells: 0 done, 4 to do, 96 examples" in done.stderr
    assert done.stderr.splitlines()[-1].startswith("Error: 1 of the study's cells failed")
    reports = project / "data/08_reporting/sample"
    assert "lost.csv: no such file" in (reports / "latest_study.html").read_text()
    first = (reports / "study_tables/table_4_2.csv").read_text()
    assert pd.read_csv(reports / "study_tables/other.csv")["rouge1_gap"].notna().tolist() == [True]

    client = MlflowClient(f"sqlite:///{project / 'mlflow.db'}")
    experiment = client.get_experiment_by_name("implicit-summ").experiment_id
    parent, *cells = client.search_runs([experiment], order_by=["start_time"])
    assert (parent.info.status, parent.data.metrics["cells.done"]) == ("FAILED", 4)
    assert [run.info.status for run in cells] == ["FAILED"] + ["FINISHED"] * 4
    assert {run.data.tags["mlflow.parentRunId"] for run in cells} == {parent.info.run_id}
    (kept,) = project.glob(f"results/study/*{cells[1].data.tags['cell_key']}.json")
    mean = json.loads(kept.read_text())["means"]["subject.rouge1"]
    assert cells[1].data.metrics["test.titler.subject.rouge1"] == mean

    shutil.rmtree(project / "data")
    (project / "topics.csv").unlink()
    again = kedro_run(project, "--pipeline=study", "--params=study.train=false")
    assert again.exit_code == 0, again.stderr
    assert "5 cells: 4 done" in again.stderr
    assert (reports / "study_tables/table_4_2.csv").read_text() == first.replace(
        "failed", "not run"
    )

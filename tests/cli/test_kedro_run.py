"""`kedro run` as a user types it, in a copy of the project."""

import json
import shutil

import pandas as pd
import pytest
from forked import run_module
from reddit_server import CREDENTIALS, Reddit, serving


@pytest.fixture(scope="module")
def project(root, sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(root / "pyproject.toml", folder)
    shutil.copytree(root / "conf", folder / "conf", ignore=shutil.ignore_patterns("local"))
    (folder / "src").mkdir()
    (folder / "data/01_raw").mkdir(parents=True)
    shutil.copy(sample, folder / "data/01_raw")
    (folder / "odd.csv").write_text("Summary,Details\na,b\n")
    return folder


def kedro_run(project, *arguments):
    return run_module("kedro", "run", *arguments, cwd=project)


def test_the_sample_runs_to_a_report_with_masking_on(project, tiny_params):
    params = ",".join(f"{key}={value}" for key, value in tiny_params.items())
    done = kedro_run(project, "--pipeline=curriculum", f"--params={params},masking.enabled=true")
    assert done.returncode == 0, done.stderr
    assert "Sample titles" in (project / "data/08_reporting/sample/latest.html").read_text()
    assert (project / "data/06_models/sample/latest/model.safetensors").exists()
    inputs = pd.read_parquet(next(project.glob("data/05_model_input/sample/*/*/*.parquet")))
    assert inputs["source"].str.contains("Place1").any()
    assert not inputs["title"].str.startswith("Re:").any()

    unmasked = kedro_run(project, "--from-nodes=train_estimator", f"--params={params}")
    assert "Reusing the estimator" in unmasked.stderr
    assert "from the node mask_names" in unmasked.stderr.splitlines()[-1]


def test_ingest_reads_reddit_through_praw_with_local_credentials_under_any_env(project):
    (project / "conf/local").mkdir()
    (project / "conf/local/credentials.yml").write_text(json.dumps({"reddit": CREDENTIALS}))
    story = " ".join(f"word{number}" for number in range(60))
    post = {"id": "p", "subreddit": "tifu", "title": "<b>Oops", "selftext": story, "created_utc": 1}
    reply = {"id": "c", "link_id": "t3_p", "parent_id": "t3_p", "body": story[::-1]}
    with serving(Reddit([post], [reply])) as url:
        server = f"source.reddit.oauth_url={url},source.reddit.reddit_url={url}"
        params = f"--params=source.path=reddit://tifu,{server}"
        done = kedro_run(project, "--pipelines=ingest", "--env=tifu", params)
    assert "2 messages gave 1 title pairs and 1 reply pairs." in done.stderr
    assert "&lt;b&gt;Oops" in (project / "data/08_reporting/tifu/latest_corpus.html").read_text()


@pytest.mark.parametrize(
    ("argument", "told"),
    [
        ("--params=source.path=nothing.mbox", "nothing.mbox: no such file"),
        ("--params=source.path=odd.csv,source.columns.text=Detail", "Did you mean 'Details'?"),
        ("--params=curriculum.segments=200", "too few for 200 segments"),
        ("--params=curriculum.segments=300", "curriculum.budget"),
        ("--params=curriculum.schedule=random", "'one_pass', 'baby_step'"),
        ("--params=curriculum.budgett=5", "Did you mean 'budget'?"),
        ("--env=nowhere", "Check --env"),
        ("--pipelines=curiculum", "Did you mean 'curriculum'?"),
    ],
)
def test_a_mistake_stops_with_one_line(project, argument, told):
    done = kedro_run(project, argument)
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert told in done.stderr

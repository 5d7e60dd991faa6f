import pandas as pd
from in_process import kedro_run
from mlflow import MlflowClient


def test_the_pipeline_writes_its_page_and_logs_its_figures(checkout, root):
    sample = root / "data/01_raw/sample-threads.mbox"
    given = f"name=mine,source.path={sample},digest.me=Maren Holt,digest.since=2025-03-06"
    done = kedro_run(checkout, "--pipeline=digest", f"--params={given}")
    assert done.exit_code == 0, done.stderr
    assert "Waiting on you" in (checkout / "data/08_reporting/mine/latest_digest.html").read_text()
    [table] = checkout.glob("data/07_model_output/mine/digest.parquet/*/digest.parquet")
    assert pd.read_parquet(table)["title"][0] == "Quote for the new paint booth"
    client = MlflowClient(f"sqlite:///{checkout / 'mlflow.db'}")
    [run] = client.search_runs([each.experiment_id for each in client.search_experiments()])
    assert (run.data.metrics["digest.threads"], run.data.metrics["digest.waiting"]) == (7, 3)
    assert "digest.html" in [each.path for each in client.list_artifacts(run.info.run_id)]

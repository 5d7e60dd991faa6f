from mlflow import MlflowClient
from running import run


def test_threads_give_one_whole_run_and_processes_are_refused(checkout, as_a_user):
    def kedro(runner):
        command = ["kedro", "run", f"--runner={runner}", "--params=curriculum.budget=40"]
        return run(command, cwd=checkout, env=as_a_user)

    refused = kedro("ParallelRunner")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "Leave out --runner" in refused.stderr
    done = kedro("ThreadRunner")
    assert done.returncode == 0, done.stderr
    client = MlflowClient(f"sqlite:///{checkout / 'mlflow.db'}")
    (only,) = client.search_runs([client.get_experiment_by_name("implicit-summ").experiment_id])
    assert only.info.status == "FINISHED"
    assert {"train.loss", "test.titler.subject.rouge1"} < set(only.data.metrics)
    files = {own.path for own in client.list_artifacts(only.info.run_id)}
    assert files == {"report.html", "parameters.json", "data.json"}

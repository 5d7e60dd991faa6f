from in_process import kedro_run
from mlflow import MlflowClient


def test_threads_give_one_whole_run_and_processes_are_refused(checkout, tiny_params):
    def kedro(runner):
        given = tiny_params | {"curriculum.budget": 24}
        params = ",".join(f"{name}={value}" for name, value in given.items())
        return kedro_run(checkout, f"--runner={runner}", f"--params={params}")

    refused = kedro("ParallelRunner")
    assert (refused.exit_code, refused.stderr.count("\n")) == (2, 1)
    assert "Leave out --runner" in refused.stderr
    done = kedro("ThreadRunner")
    assert done.exit_code == 0, done.stderr
    client = MlflowClient(f"sqlite:///{checkout / 'mlflow.db'}")
    (only,) = client.search_runs([client.get_experiment_by_name("implicit-summ").experiment_id])
    assert only.info.status == "FINISHED"
    assert {"train.loss", "test.titler.subject.rouge1"} < set(only.data.metrics)
    files = {file.path for file in client.list_artifacts(only.info.run_id)}
    assert files == {"report.html", "parameters.json", "data.json"}

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pandas as pd
import pytest
from click.testing import CliRunner
from mlflow import MlflowClient
from mlflow.pyfunc import load_model
from running import call, free_port, server
from saved import BODIES

import implicit_summ
from implicit_summ import UserError, tracking
from implicit_summ.cli.main import main
from implicit_summ.serving.answers import open_answerer
from implicit_summ.serving.export import model_in


@pytest.fixture
def exported(released, tmp_path, monkeypatch):
    # MLflow puts the export's copy of the source first on the path.
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.chdir(tmp_path)
    return lambda kind: load_model(implicit_summ.export_model(released / kind, tmp_path / kind))


def test_an_exported_summariser_and_auditor_answer_as_the_saved_ones(
    exported, released, sample, tmp_path
):
    mails = list(implicit_summ.read(sample))[:3]
    table = pd.DataFrame({"title": [m.title for m in mails], "text": [m.text for m in mails]})
    summaries = exported("summarizer").predict(table.assign(words=12.0))
    saved = implicit_summ.load_summarizer(released / "summarizer")
    assert list(summaries["summary"]) == [
        saved.summarize(mail.text, words=12, title=mail.title).summary for mail in mails
    ]
    auditor = exported("auditor")
    audit = implicit_summ.audit_messages(mails, released / "auditor")
    assert list(auditor.predict(table)["score"]) == list(audit.table["score"])
    repeated = auditor.predict(table.assign(title=mails[0].title).iloc[[0, 1, 2] * 4])
    assert repeated["score"][0] == audit.table["score"][0]
    assert auditor.metadata.get_input_schema().required_input_names() == ["title", "text"]
    assert not list(tmp_path.rglob("*.pkl"))
    assert "implicit" not in (tmp_path / "auditor/requirements.txt").read_text()


def test_an_export_replaces_only_an_export(released, tmp_path):
    implicit_summ.export_model(released / "auditor", tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="new or empty folder"):
        implicit_summ.export_model(released / "auditor", tmp_path)
    with pytest.raises(UserError, match="lies in the other"):
        implicit_summ.export_model(released / "auditor", released / "auditor/export")


def test_a_registered_titler_answers_real_requests(released, as_a_user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for version in (1, 2):
        uri = implicit_summ.export_model(released / "titler", "export", register="titler")
        assert uri == f"models:/titler/{version}"
    url = f"http://127.0.0.1:{(port := free_port())}"

    def titles(*rows):
        body = json.dumps({"dataframe_records": rows}).encode()
        return [row["title"] for row in json.loads(call(f"{url}/invocations", body))["predictions"]]

    with server(["implicit-summ", "serve", uri, "--port", port], f"{url}/ping", env=as_a_user):
        rows = [{"text": BODIES[0]}, {"text": BODIES[1], "author": "writer-1", "words": 1}]
        assert titles(*rows, {"text": ""}) == ["picnic", "invoice", ""]
        with pytest.raises(HTTPError) as refusal:
            titles({"text": "picnic", "position": 7})
        assert refusal.value.code == 400 and b"from 0 to 1" in refusal.value.read()
        with ThreadPoolExecutor(8) as clients:
            found = list(clients.map(lambda text: titles({"text": text}), BODIES * 16))
        assert found == [["picnic"], ["invoice"], ["parking"]] * 16
        taken = CliRunner().invoke(main, ["serve", "export", "--port", str(port)])
        assert taken.exit_code == 2 and "another --port" in taken.stderr


def test_none_of_an_exports_own_code_is_needed_to_serve_it(released, tmp_path):
    """So one made by an earlier release gets the protections of this one."""
    shutil.copytree(released / "summarizer", tmp_path / "artifacts/summarizer")
    (tmp_path / "MLmodel").touch()
    answerer = open_answerer(model_in(tmp_path))
    assert answerer(answerer.checked([{"text": "<p>It works.</p>"}])) == [{"summary": "It works."}]


def test_a_tracking_server_gets_the_run_and_the_model(sample, as_a_user, tmp_path, monkeypatch):
    url, far = f"http://127.0.0.1:{(port := free_port())}", tmp_path / "server"
    far.mkdir()
    command = ["mlflow", "server", "--host=127.0.0.1", f"--port={port}", "--workers=1"]
    environment = as_a_user | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    monkeypatch.chdir(tmp_path)
    with server(command, f"{url}/health", cwd=far, env=environment):
        monkeypatch.setenv("MLFLOW_TRACKING_URI", url)
        client = MlflowClient(url, url)

        def files_sent(**params):
            implicit_summ.train_auditor(sample, "auditor", params=params)
            experiment = client.get_experiment_by_name("implicit-summ").experiment_id
            last = client.search_runs([experiment])[0]
            assert (last.info.status, last.data.metrics["audit.titles"]) == ("FINISHED", 216)
            return {file.path for file in client.list_artifacts(last.info.run_id)}

        assert "audit_report.html" in files_sent()
        # As if the server were on another machine.
        monkeypatch.setattr(tracking, "_LOOPBACK", ())
        assert files_sent() == {"parameters.json"}
        assert "audit_report.html" in files_sent(send_reports=True)
        implicit_summ.export_model("auditor", "export", register="auditor")
        assert client.get_model_version("auditor", "1").status == "READY"
    assert list(far.rglob("MLmodel"))
    assert not list(tmp_path.glob("*.work/mlflow.db"))

    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    with pytest.raises(UserError, match="MLFLOW_TRACKING_URI names cannot be used"):
        implicit_summ.train_auditor(sample, "auditor")


def test_an_export_holds_no_subject_of_a_titler_of_the_first_format(released, tmp_path):
    old = shutil.copytree(released / "titler", tmp_path / "old")
    styles = json.loads((old / "styles.json").read_text())
    next(iter(styles["authors"].values()))[0][0] = "Card 41115902"
    (old / "styles.json").write_text(json.dumps(styles))
    implicit_summ.export_model(old, tmp_path / "export")
    files = [path for path in (tmp_path / "export").rglob("*") if path.is_file()]
    assert any(path.name == "styles.json" for path in files)
    assert not any(b"41115902" in path.read_bytes() for path in files)
    assert not any(path.stat().st_mode & 0o077 for path in files)

"""A first run that is stopped, or finds no room or something in its way."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import implicit_summ
from implicit_summ import UserError, tracking


def finish_a_run(project):
    with tracking.Run(project, "run", {}).ending() as run:
        run.log_text("text", "note.txt")
    return tracking.client_for(project).get_run(run.id).info.status


def test_a_stop_while_the_store_is_written_leaves_none(tmp_path, monkeypatch):
    def stopped(path, content):
        path.write_text("half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", stopped)
        finish_a_run(tmp_path)
    assert not (tmp_path / "mlflow.db").exists()
    assert finish_a_run(tmp_path) == "FINISHED"


def test_a_store_that_the_first_release_left_half_made_is_made_anew(tmp_path):
    with closing(sqlite3.connect(tmp_path / "mlflow.db")) as store:
        store.execute("create table spans (id)")
    assert finish_a_run(tmp_path) == "FINISHED"


def test_a_store_with_runs_is_kept_and_a_damaged_one_is_named(tmp_path):
    assert [finish_a_run(tmp_path), finish_a_run(tmp_path)] == ["FINISHED"] * 2
    assert len(tracking.client_for(tmp_path).search_runs(["1"])) == 2
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "mlflow.db").write_text("no database " * 100)
    with pytest.raises(UserError, match=r"mlflow\.db cannot be used.*move it away"):
        finish_a_run(tmp_path / "other")


def test_a_full_disk_at_the_first_start_is_told(topics_csv, tmp_path, monkeypatch):
    def full():
        raise OSError(28, os.strerror(28))

    monkeypatch.setattr(tracking, "_blank_store", full)
    with pytest.raises(UserError, match="Make room"):
        implicit_summ.train_auditor(topics_csv, tmp_path / "model", params={"name": "mail"})


@pytest.mark.parametrize(
    "place", ["data", "data/work/mail", "data/06_models/mail/auditor", "mlartifacts"]
)
def test_a_plain_file_where_a_folder_belongs_is_named_and_kept(place, topics_csv, tmp_path):
    file = tmp_path / "model.work" / place
    file.parent.mkdir(parents=True)
    file.write_text("mine")
    with pytest.raises(UserError, match=f"{file}.*Move"):
        implicit_summ.train_auditor(topics_csv, tmp_path / "model", params={"name": "mail"})
    assert file.read_text() == "mine"


def test_a_training_leaves_nothing_that_others_can_read(topics_csv, tmp_path):
    before = os.umask(0)
    try:
        implicit_summ.train_auditor(topics_csv, tmp_path / "new" / "model")
    finally:
        assert os.umask(before) == 0
    written = [path for path in tmp_path.rglob("*") if not path.is_symlink()]
    assert {"mlflow.db", "mlartifacts", "implicit_summ.json"} < {path.name for path in written}
    assert [path for path in written if path.stat().st_mode & 0o077] == []

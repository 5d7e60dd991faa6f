"""The running pipeline's MLflow run, on the user's server or in the project's folder."""

import json
import logging
import os
import platform
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from implicit_summ.config.presets import dotted
from implicit_summ.core.errors import UserError, user_error_behind
from implicit_summ.store.files import new_file, privately
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.store.lock import locked
from implicit_summ.titles.curriculum.checkpoint import Round

if TYPE_CHECKING:
    from mlflow import MlflowClient

EXPERIMENT = "implicit-summ"
_PARENT = "mlflow.parentRunId"
_SERVER = "MLFLOW_TRACKING_URI"
_SQLITE, _FILE = "sqlite:///", "mlflow.db"
_FILLED_FROM_THE_START = {"alembic_version", "workspaces", "sqlite_sequence"}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_ERROR_LENGTH, _TOLD_LENGTH = 1000, 300

logger = logging.getLogger(__name__)


class Run:
    def __init__(self, project: Path, name: str, tags: Mapping[str, str]) -> None:
        self._started = time.monotonic()
        self._project, self._tags = project, dict(tags)
        # Two first runs would both build the store's tables, and both create the experiment.
        with locked(project / "mlflow.db.lock"), _using_store(project):
            self._client = client_for(project)
            experiment = self._experiment(project)
        with _using_store(project):
            if _PARENT not in tags and "corpus" in tags:
                self._tags["workspace"] = fingerprint(platform.node(), str(project.resolve()))
                self._end_killed(experiment)
            info = self._client.create_run(experiment, None, self._tags, name).info
        self.id: str = info.run_id
        # A store on this machine can still keep its files in a cloud.
        files_here = urlsplit(info.artifact_uri).scheme in ("", "file", "mlflow-artifacts")
        self.is_local = files_here and _is_local(store_of(project))

    def nested(self, name: str, tags: Mapping[str, str]) -> AbstractContextManager["Run"]:
        """A run below this one, which ends as the block does."""
        return Run(self._project, name, {**self._tags, **tags, _PARENT: self.id}).ending()

    @contextmanager
    def ending(self) -> Iterator["Run"]:
        try:
            yield self
        except BaseException as error:
            # An error can quote a message.
            told = f": {error}" if self.is_local else ""
            self.set_tag("error", f"{type(error).__name__}{told}"[:_ERROR_LENGTH])
            self.end("FAILED" if isinstance(error, Exception) else "KILLED")
            raise
        self.end("FINISHED")

    def log_parameters(self, parameters: Mapping[str, Any], file: str = "parameters.json") -> None:
        """A value too long for MLflow is cut there, and stands whole in the JSON file."""
        from mlflow.entities import Param
        from mlflow.utils.validation import MAX_PARAM_VAL_LENGTH

        texts = {key: _text(value) for key, value in dotted(parameters).items()}
        flat = [Param(key, text[:MAX_PARAM_VAL_LENGTH]) for key, text in texts.items()]
        with _using_store(self._project):
            self._client.log_batch(self.id, params=flat)
            self._client.log_dict(self.id, dict(parameters), file)

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        self._log_points([(key, value, step) for key, value in metrics.items()])

    def log_round(self, rounds: Sequence[Round]) -> None:
        """Log the last of the rounds, by the number of optimiser steps since the start."""
        last, steps = rounds[-1], sum(len(done.losses) for done in rounds)
        first = steps - len(last.losses) + 1
        self._log_points(
            [("train.loss", loss, step) for step, loss in enumerate(last.losses, start=first)]
        )
        at_validation = {
            "train.stage": last.stage,
            "train.examples_seen": last.seen,
            "train.stage_loss": sum(last.losses) / len(last.losses),
            "train.rolled_back": last.rolled_back,
            "dev.rouge1": last.dev_rouge1,
            "dev.best_rouge1": max(done.dev_rouge1 for done in rounds),
        }
        self.log_metrics(at_validation, steps)

    def seconds_left(self, minutes: float) -> float:
        return 60 * minutes - (time.monotonic() - self._started)

    def set_tag(self, key: str, value: str) -> None:
        with _using_store(self._project):
            self._client.set_tag(self.id, key, value)

    def log_report(self, path: Path, asked: bool = False) -> None:
        """A report quotes messages, so it goes to another machine only if the user asked."""
        if asked or self.is_local:
            with _using_store(self._project):
                self._client.log_artifact(self.id, str(path))
        else:
            logger.info("The report quotes messages, and stays here. send_reports=true sends it.")

    def register(self, folder: Path, name: str) -> str:
        """Store an MLflow model as the next version of a name, and return that version's URI."""
        from mlflow.exceptions import MlflowException

        with _using_store(self._project):
            try:
                self._client.create_registered_model(name)
            except MlflowException as error:
                if error.error_code != "RESOURCE_ALREADY_EXISTS":
                    raise
            self._client.log_artifacts(self.id, str(folder), "model")
            source = f"{self._client.get_run(self.id).info.artifact_uri}/model"
            version = self._client.create_model_version(name, source, self.id).version
        return f"models:/{name}/{version}"

    def log_text(self, text: str, file: str) -> None:
        with _using_store(self._project):
            self._client.log_text(self.id, text, file)

    def end(self, status: str) -> None:
        with _using_store(self._project):
            self._client.set_terminated(self.id, status)

    def _log_points(self, points: list[tuple[str, float, int]]) -> None:
        from mlflow.entities import Metric

        now = int(time.time() * 1000)
        metrics = [Metric(key, float(value), now, step) for key, value, step in points]
        with _using_store(self._project):
            self._client.log_batch(self.id, metrics=metrics)

    def _end_killed(self, experiment: str) -> None:
        """Only one run of a corpus works in a folder, so one that counts as running was killed."""
        left = f"tags.corpus = '{self._tags['corpus']}' and attributes.status = 'RUNNING'"
        shared = os.environ.get(_SERVER)
        for run in self._client.search_runs([experiment], left):
            if not shared or run.data.tags.get("workspace") == self._tags["workspace"]:
                self._client.set_terminated(run.info.run_id, "KILLED")

    def _experiment(self, project: Path) -> str:
        found = self._client.get_experiment_by_name(EXPERIMENT)
        if found is None:
            # Without the tag, MLflow's UI opens on its pages for chat applications.
            kind = {"mlflow.experimentKind": "custom_model_development"}
            # A server has a place of its own for files.
            served = store_of(project).startswith(("http", "databricks"))
            files = None if served else (project / "mlartifacts").as_uri()
            return self._client.create_experiment(EXPERIMENT, files, kind)
        if found.lifecycle_stage == "deleted":
            self._client.restore_experiment(found.experiment_id)
        return str(found.experiment_id)


def store_of(project: Path) -> str:
    return os.environ.get(_SERVER) or f"{_SQLITE}{project / _FILE}"


def _is_local(store: str) -> bool:
    parts = urlsplit(store)
    return parts.scheme in ("sqlite", "file") or parts.hostname in _LOOPBACK


def client_for(project: Path) -> "MlflowClient":
    from mlflow import MlflowClient

    for chatty in ("mlflow", "alembic"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    store = store_of(project)
    if store.startswith(_SQLITE) and not any(mark in store for mark in ("?", ":memory:")):
        _make_store(Path(store.removeprefix(_SQLITE)))
    return MlflowClient(store, os.environ.get("MLFLOW_REGISTRY_URI") or store)


def _make_store(file: Path) -> None:
    """Whole or not at all: MLflow builds its tables in steps, and cannot go on after a kill."""
    if file.exists() and not (file.name == _FILE and _half_made(file)):
        return
    with new_file(file) as partial:
        partial.write_bytes(_blank_store())
        # SQLite would apply the journal of a deleted store to the new one.
        Path(f"{file}-journal").unlink(missing_ok=True)


def _half_made(file: Path) -> bool:
    """MLflow adds its default experiment once the tables stand. Until then nothing can be lost."""
    with closing(sqlite3.connect(file)) as store:
        found = store.execute("select name from sqlite_master where type = 'table'")
        tables = {name for (name,) in found} - _FILLED_FROM_THE_START
        return not any(store.execute(f'select 1 from "{name}"').fetchone() for name in tables)


@cache
def _blank_store() -> bytes:
    """Built in memory, where the hundreds of steps do not each wait for the disk."""
    from mlflow.store.db.utils import _initialize_tables
    from sqlalchemy import StaticPool, create_engine

    with closing(sqlite3.connect(":memory:")) as store:
        _initialize_tables(create_engine("sqlite://", creator=lambda: store, poolclass=StaticPool))
        return store.serialize()


@contextmanager
def _using_store(project: Path) -> Iterator[None]:
    """What MLflow writes is for the owner only, and its refusals are told in one line."""
    from mlflow.exceptions import MlflowException
    from sqlalchemy.exc import DBAPIError

    try:
        with privately():
            yield
    except (MlflowException, DBAPIError, sqlite3.Error) as error:
        if (mendable := user_error_behind(error)) is not None:
            raise mendable from error
        where = f"The store that {_SERVER} names" if os.environ.get(_SERVER) else project / _FILE
        mend = "" if os.environ.get(_SERVER) else ". Make room, or move it away to start a new one."
        raise UserError(f"{where} cannot be used: {str(error)[:_TOLD_LENGTH]}{mend}") from error


_current: Run | None = None


def start(project: Path, name: str, tags: Mapping[str, str]) -> Run:
    global _current
    _current = Run(project, name, tags)
    return _current


def current() -> Run:
    if _current is None:
        raise RuntimeError("No MLflow run has started: run the pipeline in a Kedro session.")
    return _current


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

"""The MLflow run of the pipeline that is running, in an SQLite store in the project's folder."""

import json
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from implicit_summ.curriculum.checkpoint import Round

EXPERIMENT = "implicit-summ"
_PARENT = "mlflow.parentRunId"
_ERROR_LENGTH = 1000


class Run:
    def __init__(self, project: Path, name: str, tags: Mapping[str, str]) -> None:
        self._started = time.monotonic()
        from mlflow import MlflowClient

        for chatty in ("mlflow", "alembic"):
            logging.getLogger(chatty).setLevel(logging.WARNING)
        store = f"sqlite:///{project / 'mlflow.db'}"
        self._client = MlflowClient(tracking_uri=store, registry_uri=store)
        self._project, self._tags = project, dict(tags)
        experiment = self._experiment(project)
        if _PARENT not in tags:
            # Only one run of a corpus works at a time, so one that counts as running was killed.
            left = f"tags.corpus = '{tags['corpus']}' and attributes.status = 'RUNNING'"
            for killed in self._client.search_runs([experiment], left):
                self._client.set_terminated(killed.info.run_id, "KILLED")
        self.id: str = self._client.create_run(experiment, None, dict(tags), name).info.run_id

    @contextmanager
    def nested(self, name: str, tags: Mapping[str, str]) -> Iterator["Run"]:
        """A run below this one, which ends as the block does."""
        run = Run(self._project, name, {**self._tags, **tags, _PARENT: self.id})
        try:
            yield run
        except BaseException as error:
            run.set_tag("error", f"{type(error).__name__}: {error}"[:_ERROR_LENGTH])
            run.end("FAILED" if isinstance(error, Exception) else "KILLED")
            raise
        run.end("FINISHED")

    def log_parameters(self, parameters: Mapping[str, Any], file: str = "parameters.json") -> None:
        """A value too long for MLflow is cut there, and stands whole in the JSON file."""
        from mlflow.entities import Param
        from mlflow.utils.validation import MAX_PARAM_VAL_LENGTH

        flat = [Param(key, value[:MAX_PARAM_VAL_LENGTH]) for key, value in _flatten(parameters)]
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
        self._client.set_tag(self.id, key, value)

    def log_file(self, path: Path) -> None:
        self._client.log_artifact(self.id, str(path))

    def log_text(self, text: str, file: str) -> None:
        self._client.log_text(self.id, text, file)

    def end(self, status: str) -> None:
        self._client.set_terminated(self.id, status)

    def _log_points(self, points: list[tuple[str, float, int]]) -> None:
        from mlflow.entities import Metric

        now = int(time.time() * 1000)
        metrics = [Metric(key, float(value), now, step) for key, value, step in points]
        self._client.log_batch(self.id, metrics=metrics)

    def _experiment(self, project: Path) -> str:
        found = self._client.get_experiment_by_name(EXPERIMENT)
        if found is None:
            # Without the tag, MLflow's UI opens on its pages for chat applications.
            kind = {"mlflow.experimentKind": "custom_model_development"}
            return self._client.create_experiment(
                EXPERIMENT, (project / "mlartifacts").as_uri(), kind
            )
        if found.lifecycle_stage == "deleted":
            self._client.restore_experiment(found.experiment_id)
        return str(found.experiment_id)


_current: Run | None = None


def start(project: Path, name: str, tags: Mapping[str, str]) -> Run:
    global _current
    _current = Run(project, name, tags)
    return _current


def current() -> Run:
    if _current is None:
        raise RuntimeError("No MLflow run has started: run the pipeline in a Kedro session.")
    return _current


def _flatten(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            yield prefix + key, text

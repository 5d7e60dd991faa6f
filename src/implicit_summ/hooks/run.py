"""The start and the end of a run."""

import logging
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from kedro.framework.context import KedroContext
from kedro.framework.hooks import hook_impl
from kedro.io import DataCatalog
from kedro.pipeline import Node, Pipeline

from implicit_summ import tracking
from implicit_summ.config.parameters import Parameters
from implicit_summ.core.errors import UserError
from implicit_summ.datasets.source import (
    EvaluationTextsDataset,
    ReferencesDataset,
    SourceDataset,
    SummariesDataset,
)
from implicit_summ.pipelines.node import QUIET
from implicit_summ.research.study.runner import CellsFailedError
from implicit_summ.store import hub
from implicit_summ.store.files import point_link, private_folder
from implicit_summ.store.lock import locked
from implicit_summ.store.model_folder import read_manifest

logger = logging.getLogger(__name__)

_LATEST = {
    "titler": "latest",
    "report": "latest.html",
    "corpus_report": "latest_corpus.html",
    "digest_report": "latest_digest.html",
    "auditor": "latest_auditor",
    "audit_report": "latest_audit.html",
    "summarizer": "latest_summarizer",
    "summary_report": "latest_summaries.html",
    "study_report": "latest_study.html",
    "style_report": "latest_style.html",
    "writer": "latest_writer",
    "writer_report": "latest_writer.html",
}
_USERS_FILES = (SourceDataset, EvaluationTextsDataset, ReferencesDataset, SummariesDataset)


class RunHooks:
    """`written` has the path of each versioned dataset that the last run saved.

    `deliver` gets those paths while the run can still go on from its checkpoint.
    """

    def __init__(self) -> None:
        self.written: dict[str, Path] = {}
        self.deliver: Callable[[dict[str, Path]], None] | None = None
        self._paths: dict[str, Path] = {}
        self._steps: list[Node] = []
        self._held = ExitStack()
        self._failed_cells: list[str] = []

    @hook_impl
    def after_context_created(self, context: KedroContext) -> None:
        self._config: Any = context.config_loader

    @hook_impl
    def after_catalog_created(self, conf_catalog: dict[str, Any], save_version: str | None) -> None:
        if save_version is not None:
            versioned = {
                name: entry for name, entry in conf_catalog.items() if entry.get("versioned")
            }
            paths = {name: Path(entry["filepath"]) for name, entry in versioned.items()}
            self._paths = {name: path / save_version / path.name for name, path in paths.items()}

    @hook_impl
    def before_pipeline_run(
        self, run_params: dict[str, Any], pipeline: Pipeline, catalog: DataCatalog
    ) -> None:
        if "ParallelRunner" in run_params["runner"]:
            raise UserError(
                "ParallelRunner's processes cannot share one MLflow run. Leave out --runner, and "
                "for more processes set the parameter `cluster`."
            )
        for name in pipeline.inputs():
            dataset = catalog.get(name)
            if isinstance(dataset, _USERS_FILES):
                dataset.check()
        for name in sorted(pipeline.all_outputs() & self._paths.keys()):
            self._check_place(name)
        self._config.warn_of_unused(run_params["pipeline_names"])
        if "given_parameters" in pipeline.inputs():
            # A study's cells may have another preset, so it needs to know what the user set.
            catalog.save("given_parameters", self._config.given)
        self._take_lock(catalog.load("work_folder"))
        self.written, self._steps, self._failed_cells = {}, list(pipeline.nodes), []
        hub.take_revisions()
        parameters = Parameters(**catalog.load("parameters")).model_dump()
        tags = {"corpus": parameters["name"], "catalog_version": run_params["run_id"]}
        trains = "titler" in pipeline.all_outputs()
        kind = (
            parameters["curriculum"]["schedule"]
            if trains
            else "+".join(run_params["pipeline_names"] or ["part"])
        )
        name = f"{parameters['name']} {kind}"
        tracking.start(Path(run_params["project_path"]), name, tags).log_parameters(parameters)

    @hook_impl
    def before_node_run(self, node: Node) -> None:
        if QUIET not in node.tags:
            step = node.name.replace("_", " ").capitalize()
            logger.info("[%d/%d] %s", self._steps.index(node) + 1, len(self._steps), step)

    @hook_impl
    def before_dataset_saved(self, dataset_name: str) -> None:
        """A notebook's session has its own umask, so the folder is what keeps others out."""
        # Kedro has made every local path absolute.
        if dataset_name in self._paths and self._paths[dataset_name].is_absolute():
            private_folder(self._paths[dataset_name].parent)

    @hook_impl
    def after_dataset_saved(self, dataset_name: str, data: Any) -> None:
        if dataset_name in self._paths:
            self.written[dataset_name] = self._paths[dataset_name]
        if dataset_name == "study_outcomes":
            self._failed_cells = [outcome.cell.name for outcome in data if outcome.failed]

    @hook_impl
    def after_pipeline_run(self, catalog: DataCatalog) -> None:
        run = tracking.current()
        for name in ("estimator", "titler", "summarizer", "auditor", "writer"):
            if name in self.written:
                run.set_tag(f"{name}_path", str(self.written[name]))
        for name, revision in hub.take_revisions().items():
            run.set_tag(f"revision.{name}", revision)
        for path in self.written.values():
            if path.suffix == ".html":
                run.log_report(path, catalog.load("parameters")["send_reports"])
        for name, link_name in _LATEST.items():
            if name in self.written:
                link = self.written[name].parents[2] / link_name
                point_link(link, self.written[name])
                logger.info("The %s: %s", name.replace("_", " "), link)
        if self.deliver is not None:
            self.deliver(self.written)
        for kind in self.written.keys() & {"titler", "writer"}:
            # Kept until now, so that a run interrupted while testing need not train again.
            key = read_manifest(self.written[kind], kind)["training"]["fingerprint"]
            shutil.rmtree(catalog.load("work_folder") / "checkpoints" / key)
        run.end("FAILED" if self._failed_cells else "FINISHED")
        self.release()
        if failed := self._failed_cells:
            raise CellsFailedError(
                f"{len(failed)} of the study's cells failed, first {failed[0]}. "
                "The report says why, and the next run tries them again."
            )

    @hook_impl
    def on_pipeline_error(self) -> None:
        self.release()
        tracking.current().end("FAILED")

    def release(self) -> None:
        """Kedro calls no hook on Ctrl-C, so a caller that lives on must call this."""
        self._held.close()

    def _check_place(self, name: str) -> None:
        """Before any work: the versions need a folder, and the link to the latest needs none."""
        path = self._paths[name]
        for place in path.parents:
            if (place.is_symlink() or place.exists()) and not place.is_dir():
                raise UserError(
                    f"{place} is no folder, and the run needs one there for {name}. Move it away."
                )
        link = path.parents[2] / _LATEST.get(name, "")
        if name in _LATEST and link.is_dir() and not link.is_symlink():
            raise UserError(f"{link} is a folder, and the run puts a link there. Move it away.")

    def _take_lock(self, folder: Path) -> None:
        """A versioned dataset loads its newest version, so two runs would read each other's."""
        self.release()
        busy = f"Another run is using {folder}. Wait for it, or set another `name`."
        self._held.enter_context(locked(folder / "run.lock", busy))

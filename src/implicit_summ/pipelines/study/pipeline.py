"""The nodes and their graph. Each imports its heavy libraries, so a mistake is told at once."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
from kedro.pipeline import Pipeline

from implicit_summ import tracking
from implicit_summ.config.parameters import Parameters
from implicit_summ.config.study import StudyParameters
from implicit_summ.core.errors import user_error_behind
from implicit_summ.datasets.corpora import Opener
from implicit_summ.pipelines.curriculum.checks import check_pairs
from implicit_summ.pipelines.ingest.pipeline import make_title_pairs, read_messages
from implicit_summ.pipelines.node import QUIET, node
from implicit_summ.research.study.cell import Cell, Outcome, Record
from implicit_summ.research.study.grid import chosen, plan_cells
from implicit_summ.research.study.runner import Corpora, Study
from implicit_summ.research.study.training import OnRound, check_cell
from implicit_summ.store.files import make_folder
from implicit_summ.text.language import warn_of_other_language

Tables = dict[str, pd.DataFrame]

logger = logging.getLogger(__name__)


def create_pipeline() -> Pipeline:
    folders = ["project_folder", "study_titles", "work_folder"]
    return Pipeline(
        [
            node(plan_study, ["given_parameters", "params:study"], "study_cells", QUIET),
            node(read_corpora, ["study_cells", "study_sources"], "study_corpora", QUIET),
            node(
                run_cells,
                ["study_cells", "study_corpora", "params:study", *folders],
                "study_outcomes",
                QUIET,
            ),
            node(make_tables, "study_outcomes", "study_tables"),
            node(write_tables, "study_tables", "study_files"),
            node(write_study_report, ["study_tables", "parameters"], "study_report"),
        ]
    )


def plan_study(given: dict[str, Any], study: StudyParameters) -> list[Cell]:
    cells = plan_cells(given)
    # A mistake in `only` need not wait for the corpora.
    chosen(cells, study.only)
    return cells


def read_corpora(cells: list[Cell], open_corpus: Opener) -> Corpora:
    """Each corpus's pairs, or why there are none: that fails its own cells only."""
    corpora: dict[str, pd.DataFrame | str] = {}
    for key in dict.fromkeys(cell.pairs_key for cell in cells):
        readers = [cell for cell in cells if cell.pairs_key == key]
        finest = max(readers, key=lambda cell: cell.parameters.curriculum.segments)
        try:
            corpora[key] = _pairs(finest, open_corpus)
        except Exception as error:
            if (mistake := user_error_behind(error)) is None:
                raise
            corpora[key] = str(mistake)
    return corpora


def run_cells(
    cells: list[Cell],
    corpora: Corpora,
    options: StudyParameters,
    project: Path,
    titles: Path,
    work: Path,
) -> list[Outcome]:
    folder = project / Path(options.folder).expanduser()
    study, names = (
        Study(cells, corpora, folder, titles, work / "study"),
        chosen(cells, options.only),
    )
    if options.train:
        make_folder(folder, "Set study.folder.")
        _check_cells([outcome.cell for outcome in study.waiting(names)], corpora)
    logger.info("\n".join(study.plan(names)))
    if options.train:
        study.run(names, options.minutes, _tracked, cells[0].parameters.cluster)
    return study.outcomes()


def make_tables(outcomes: list[Outcome]) -> Tables:
    from implicit_summ.research.study.tables import study_tables

    return study_tables(outcomes)


def write_tables(tables: Tables) -> dict[str, str]:
    from implicit_summ.report.study import study_files

    return study_files(tables)


def write_study_report(tables: Tables, parameters: dict[str, Any]) -> str:
    from implicit_summ.report.study import study_report

    return study_report(tables, Parameters(**parameters).model_dump())


def _pairs(cell: Cell, open_corpus: Opener) -> pd.DataFrame:
    parameters = cell.parameters
    items, excluded = open_corpus(parameters)
    messages, unreadable = read_messages(items, cell.score or "")
    warn_of_other_language(messages["text"].array, parameters.language)
    pairs, dropped = make_title_pairs(
        messages, unreadable, excluded, parameters.pairs, parameters.split
    )
    check_pairs(pairs, dropped, parameters)
    return pairs


def _check_cells(cells: list[Cell], corpora: Corpora) -> None:
    for cell in {cell.arm: cell for cell in cells}.values():
        if not isinstance(pairs := corpora[cell.pairs_key], str):
            check_cell(cell, pairs)


def _tracked(outcome: Outcome, work: Callable[[OnRound], Record]) -> Record:
    cell = outcome.cell
    tags = {"cell_key": outcome.key or "", "block": cell.blocks[0], "arm": cell.arm}
    with tracking.current().nested(cell.name, tags) as run:
        run.log_parameters(cell.parameters.model_dump(exclude={"study"}))
        record = work(run.log_round)
        run.log_parameters({"data_fingerprint": record["data"]}, "data.json")
        means = {f"{cell.split}.titler.{name}": mean for name, mean in record["means"].items()}
        figures = ("title_words", "training_seconds", "scoring_seconds")
        run.log_metrics(means | {name: record[name] for name in figures})
    return record

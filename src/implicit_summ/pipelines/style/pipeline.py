"""The nodes and their graph. The analysis alone never imports torch."""

import logging
from pathlib import Path
from typing import Any

import pandas as pd
from kedro.pipeline import Pipeline

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import merge, with_pretrained
from implicit_summ.core.errors import UserError
from implicit_summ.pipelines.ingest import pipeline as ingest
from implicit_summ.pipelines.node import QUIET, node
from implicit_summ.titles.style import analysis
from implicit_summ.titles.style.authors import check_authors

_REPORTED = {
    "pairs": "title_pairs",
    "styles": "pair_styles",
    "variation": "style_variation",
    "profiles": "author_profiles",
    "examples": "style_scores",
    "results": "style_results",
    "controls": "style_controls",
    "parameters": "parameters",
}
Table = pd.DataFrame

logger = logging.getLogger(__name__)


def create_pipeline() -> Pipeline:
    return ingest.create_pipeline().to_outputs("title_pairs") + Pipeline(
        [
            node(measure_styles, ["title_pairs", "parameters"], "pair_styles", QUIET),
            node(compare_authors, "pair_styles", ["style_variation", "author_profiles"]),
            node(
                write_in_style,
                ["title_pairs", "parameters", "work_folder", "pair_styles"],
                ["style_scores", "style_results", "style_controls"],
            ),
            node(write_style_report, _REPORTED, "style_report"),
        ]
    )


def measure_styles(pairs: Table, parameters: dict[str, Any]) -> Table:
    if pairs.empty:
        raise UserError(
            "No message gave a title pair. If they are in a table, name the titles' column with "
            "source.columns.title."
        )
    check_authors(pairs)
    if "pretrained" in parameters["style"]["compare"]:
        from implicit_summ.titles.checks import check_training

        controlled = Parameters(**merge(parameters, {"style.control": True}))
        check_training(pairs, with_pretrained(controlled))
    return analysis.measured(pairs)


def compare_authors(styles: Table) -> tuple[Table, Table]:
    profiles = analysis.profiles(styles)
    logger.info("%d pairs by %d authors.", len(styles), len(profiles))
    return analysis.variation_table(styles), profiles


def write_in_style(
    pairs: Table, parameters: dict[str, Any], work: Path, _measured: Table
) -> tuple[Table, Table, Table]:
    """The scores of each title, their means and the controls' figures: empty, unless asked for."""
    checked = with_pretrained(Parameters(**parameters))
    if not checked.style.compare:
        return Table(), Table(), Table()
    from implicit_summ.evaluation.rouge import Rouge
    from implicit_summ.research.style_trials import controlled, paper_models, scores, sets

    pairs, outputs, controls = sets.with_sets(pairs, checked), {}, Table()
    if "lstm" in checked.style.compare:
        outputs["lstm"] = paper_models.paper_titles(pairs, checked, work)
    if "pretrained" in checked.style.compare:
        comparison = controlled.ControlComparison(pairs, checked, work)
        outputs["pretrained"], controls = (
            comparison.titles(),
            scores.control_table(comparison.sweep()),
        )
    rouge = Rouge(checked.evaluation.stemming)
    examples = scores.example_table(pairs, outputs, rouge)
    return examples, scores.result_table(examples, rouge, checked.style.split), controls


def write_style_report(parameters: dict[str, Any], **tables: Any) -> str:
    from implicit_summ.report.style import style_report

    return style_report(parameters=with_pretrained(Parameters(**parameters)).model_dump(), **tables)

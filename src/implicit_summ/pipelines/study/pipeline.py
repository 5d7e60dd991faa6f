"""The study pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.node import QUIET, node
from implicit_summ.pipelines.study import nodes


def create_pipeline() -> Pipeline:
    folders = ["project_folder", "study_titles", "work_folder"]
    return Pipeline(
        [
            node(nodes.plan_study, ["given_parameters", "params:study"], "study_cells", QUIET),
            node(nodes.read_corpora, ["study_cells", "study_sources"], "study_corpora", QUIET),
            node(
                nodes.run_cells,
                ["study_cells", "study_corpora", "params:study", *folders],
                "study_outcomes",
                QUIET,
            ),
            node(nodes.make_tables, "study_outcomes", "study_tables"),
            node(nodes.write_tables, "study_tables", "study_files"),
            node(nodes.write_study_report, ["study_tables", "parameters"], "study_report"),
        ]
    )

"""The audit pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.audit import nodes
from implicit_summ.pipelines.node import QUIET, node


def create_pipeline() -> Pipeline:
    audited = ["audit_scores", "audit_figures", "audit_report"]
    return Pipeline(
        [
            node(nodes.read_titles, "raw_messages", "audited_messages", QUIET),
            node(nodes.train_auditor, ["audited_messages", "parameters", "work_folder"], "auditor"),
            node(nodes.audit_titles, ["audited_messages", "auditor", "work_folder"], audited),
        ]
    )

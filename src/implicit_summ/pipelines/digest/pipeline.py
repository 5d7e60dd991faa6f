"""The digest pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.digest import nodes
from implicit_summ.pipelines.node import QUIET, node


def create_pipeline() -> Pipeline:
    made = ["digest_table", "digest_figures", "digest_report"]
    return Pipeline([node(nodes.digest_threads, ["raw_messages", "parameters"], made, QUIET)])

"""The style pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.ingest import pipeline as ingest
from implicit_summ.pipelines.node import QUIET, node
from implicit_summ.pipelines.style import nodes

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


def create_pipeline() -> Pipeline:
    return ingest.create_pipeline().to_outputs("title_pairs") + Pipeline(
        [
            node(nodes.measure_styles, ["title_pairs", "parameters"], "pair_styles", QUIET),
            node(nodes.compare_authors, "pair_styles", ["style_variation", "author_profiles"]),
            node(
                nodes.write_in_style,
                ["title_pairs", "parameters", "work_folder", "pair_styles"],
                ["style_scores", "style_results", "style_controls"],
            ),
            node(nodes.write_style_report, _REPORTED, "style_report"),
        ]
    )

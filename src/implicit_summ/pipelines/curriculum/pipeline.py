"""The curriculum pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.curriculum import nodes
from implicit_summ.pipelines.ingest import pipeline as ingest
from implicit_summ.pipelines.node import QUIET, node

_REPORTED = {
    "pairs": "title_pairs",
    "dropped": "dropped_messages",
    "scores": "pair_scores",
    "estimator_figures": "estimator_figures",
    "rounds": "training_rounds",
    "examples": "example_scores",
    "results": "results",
    "differences": "differences",
    "parameters": "parameters",
}


def create_pipeline() -> Pipeline:
    # Both first steps wait for the checks, so that no mistake shows after minutes of work.
    checked = ["title_pairs", "parameters", "work_folder", "checks_passed"]
    return ingest.create_pipeline().to_outputs("title_pairs") + Pipeline(
        [
            node(
                nodes.check_run,
                ["title_pairs", "dropped_messages", "parameters"],
                "checks_passed",
                QUIET,
            ),
            node(nodes.mask_names, checked, "model_inputs"),
            node(nodes.train_estimator, checked, "estimator"),
            node(
                nodes.score_pairs,
                ["title_pairs", "estimator", "parameters", "work_folder"],
                "pair_scores",
            ),
            node(
                nodes.assess_estimator,
                ["title_pairs", "estimator", "work_folder"],
                "estimator_figures",
            ),
            node(
                nodes.train_titler,
                ["model_inputs", "pair_scores", "parameters", "work_folder", "title_pairs"],
                ["titler", "training_rounds"],
            ),
            node(
                nodes.title_test_set,
                ["title_pairs", "titler", "params:evaluation"],
                "example_scores",
            ),
            node(
                nodes.compare_systems,
                ["example_scores", "params:evaluation"],
                ["results", "differences"],
            ),
            node(nodes.write_report, _REPORTED, "report"),
        ]
    )

"""The curriculum pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.curriculum import nodes
from implicit_summ.pipelines.ingest import pipeline as ingest
from implicit_summ.pipelines.node import QUIET, node

REPORTED = {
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
    checked = ["title_pairs", "dropped_messages", "parameters"]
    trained_on = ["model_inputs", "pair_scores", "parameters", "work_folder", "title_pairs"]
    titles = [
        node(nodes.check_run, checked, "checks_passed", QUIET),
        node(nodes.train_titler, trained_on, ["titler", "training_rounds"]),
        node(
            nodes.title_test_set, ["title_pairs", "titler", "params:evaluation"], "example_scores"
        ),
        node(nodes.write_report, REPORTED, "report"),
    ]
    pairs = ingest.create_pipeline().to_outputs("title_pairs")
    return pairs + shared_steps("title_pairs") + Pipeline(titles)


def shared_steps(pairs: str) -> Pipeline:
    """Those that are the same for a titler and a writer. `pairs` names the table to learn from."""
    # Both first steps wait for the checks, so that no mistake shows after minutes of work.
    checked = [pairs, "parameters", "work_folder", "checks_passed"]
    return Pipeline(
        [
            node(nodes.mask_names, checked, "model_inputs"),
            node(nodes.train_estimator, checked, "estimator"),
            node(
                nodes.score_pairs, [pairs, "estimator", "parameters", "work_folder"], "pair_scores"
            ),
            node(nodes.assess_estimator, [pairs, "estimator", "work_folder"], "estimator_figures"),
            node(
                nodes.compare_systems,
                ["example_scores", "params:evaluation"],
                ["results", "differences"],
            ),
        ]
    )

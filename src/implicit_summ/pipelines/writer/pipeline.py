"""The writer pipeline's graph: the curriculum's, with other pairs and another test."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.curriculum import pipeline as curriculum
from implicit_summ.pipelines.curriculum.nodes import write_report
from implicit_summ.pipelines.node import QUIET, node
from implicit_summ.pipelines.writer import nodes

_REPORTED = curriculum.REPORTED | {"pairs": "summary_pairs", "dropped": "dropped_threads"}


def create_pipeline() -> Pipeline:
    given = ["raw_messages", "given_summaries", "evaluation_texts", "parameters"]
    made = ["summary_pairs", "dropped_threads", "held_out_threads"]
    trained_on = ["model_inputs", "pair_scores", "parameters", "work_folder", "summary_pairs"]
    return curriculum.shared_steps("summary_pairs") + Pipeline(
        [
            node(nodes.make_summary_pairs, given, made, QUIET),
            node(nodes.check_run, [*made[:2], "parameters"], "checks_passed", QUIET),
            node(nodes.train_writer, trained_on, ["writer", "training_rounds"]),
            node(
                nodes.write_test_set,
                ["summary_pairs", "held_out_threads", "writer", "parameters"],
                "example_scores",
            ),
            node(write_report, _REPORTED, "writer_report"),
        ]
    )

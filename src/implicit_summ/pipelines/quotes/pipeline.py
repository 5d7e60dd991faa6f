"""The quotes pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.ingest import pipeline as ingest
from implicit_summ.pipelines.node import QUIET, node
from implicit_summ.pipelines.quotes import nodes

_ANALYSES = ["quote_precision", "quotes_as_summaries", "rouge_by_pagerank"]
_PLOTTED = {"results": "summary_results", "iqe": "iqe_record"} | {name: name for name in _ANALYSES}
_REPORTED = _PLOTTED | {
    "inputs": "reply_inputs",
    "dropped": "dropped_replies",
    "test_sets": "summary_trials",
    "examples": "summary_scores",
    "differences": "summary_differences",
    "plots": "summary_plots",
    "parameters": "parameters",
}


def create_pipeline() -> Pipeline:
    read = ["reply_pairs", "dropped_replies", "messages", "reference_messages", "parameters"]
    learnt_from, summarizer = ["reply_inputs", "parameters", "work_folder"], "params:summarizer"
    return ingest.create_pipeline().to_outputs("reply_pairs") + Pipeline(
        [
            node(nodes.prepare_replies, read, ["reply_inputs", "summary_trials"], QUIET),
            node(nodes.learn_from_replies, learnt_from, "reply_methods"),
            node(nodes.train_quote_extractor, learnt_from, ["iqe_methods", "iqe_record"]),
            node(
                nodes.choose_settings,
                ["reply_methods", "iqe_methods", "summary_trials", *learnt_from],
                ["chosen_methods", "summarizer"],
            ),
            node(nodes.summarize_test_sets, ["chosen_methods", summarizer], "summary_scores"),
            node(
                nodes.compare_summaries,
                ["summary_scores", summarizer],
                ["summary_results", "summary_differences"],
            ),
            node(nodes.analyse_quotes, ["chosen_methods", "reply_inputs", summarizer], _ANALYSES),
            node(nodes.draw_summary_plots, _PLOTTED, "summary_plots"),
            node(nodes.write_summary_report, _REPORTED, "summary_report"),
        ]
    )

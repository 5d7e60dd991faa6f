"""The ingest pipeline's graph."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.ingest import nodes
from implicit_summ.pipelines.node import QUIET, node

_RULES = ["evaluation_texts", "params:pairs", "params:split"]
_REPORTED = {
    "counts": "corpus_counts",
    "titles": "title_pairs",
    "replies": "reply_pairs",
    "dropped_titles": "dropped_messages",
    "dropped_replies": "dropped_replies",
    "parameters": "parameters",
}


def create_pipeline() -> Pipeline:
    read = ["messages", "unreadable_messages"]
    return Pipeline(
        [
            node(
                nodes.read_messages,
                ["raw_messages", "params:language", "params:curriculum.score"],
                read,
                QUIET,
            ),
            node(nodes.make_title_pairs, read + _RULES, ["title_pairs", "dropped_messages"], QUIET),
            node(
                nodes.make_reply_pairs,
                ["messages", *_RULES],
                ["reply_pairs", "dropped_replies"],
                QUIET,
            ),
            node(nodes.count_corpus, [*read, "title_pairs", "reply_pairs"], "corpus_counts"),
            node(nodes.write_corpus_report, _REPORTED, "corpus_report"),
        ]
    )

"""The nodes that read a corpus and make its pairs, and their graph."""

import logging
from collections.abc import Iterator
from typing import Any

import pandas as pd
from kedro.pipeline import Pipeline

from implicit_summ.config.parameters import PairParameters, Parameters, SplitParameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.core.progress import progress
from implicit_summ.corpus.counts import corpus_counts
from implicit_summ.corpus.ids import with_distinct_ids
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.corpus.own_column import table_with_column
from implicit_summ.corpus.pairs import title_pairs
from implicit_summ.corpus.parents import link_quoted_parents
from implicit_summ.corpus.replies import reply_pairs
from implicit_summ.corpus.splits import assign_splits
from implicit_summ.corpus.tables import DROP_COLUMNS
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
Table = pd.DataFrame

logger = logging.getLogger(__name__)


def create_pipeline() -> Pipeline:
    read = ["messages", "unreadable_messages"]
    return Pipeline(
        [
            node(
                read_messages,
                ["raw_messages", "params:curriculum.score"],
                read,
                QUIET,
            ),
            node(make_title_pairs, read + _RULES, ["title_pairs", "dropped_messages"], QUIET),
            node(
                make_reply_pairs,
                ["messages", *_RULES],
                ["reply_pairs", "dropped_replies"],
                QUIET,
            ),
            node(count_corpus, [*read, "title_pairs", "reply_pairs"], "corpus_counts"),
            node(write_corpus_report, _REPORTED, "corpus_report"),
        ]
    )


def read_messages(items: Iterator[Message | Unreadable], score: str = "") -> tuple[Table, Table]:
    """If the curriculum's `score` is a column of the user's, the messages keep that column."""
    skipped = []

    def readable() -> Iterator[Message]:
        with progress("Reading", 0, "messages") as bar:
            for item in items:
                if isinstance(item, Message):
                    yield item
                else:
                    skipped.append((item.place, "", item.reason))
                bar.update()

    linked = link_quoted_parents(with_distinct_ids(readable()))
    messages = table_with_column(linked, score)
    return messages, Table(skipped, columns=DROP_COLUMNS, dtype="str")


def make_title_pairs(
    messages: Table,
    unreadable: Table,
    texts: list[str],
    rules: PairParameters,
    split: SplitParameters,
) -> tuple[Table, Table]:
    pairs, dropped = title_pairs(messages, rules, EvaluationTexts(texts))
    return assign_splits(pairs, split), pd.concat([unreadable, dropped], ignore_index=True)


def make_reply_pairs(
    messages: Table, texts: list[str], rules: PairParameters, split: SplitParameters
) -> tuple[Table, Table]:
    pairs, dropped = reply_pairs(messages, rules, EvaluationTexts(texts))
    return assign_splits(pairs, split), dropped


def count_corpus(
    messages: Table, unreadable: Table, titles: Table, replies: Table
) -> dict[str, int]:
    counts = corpus_counts(messages, unreadable, titles, replies)
    line = "{messages} messages gave {title_pairs} title pairs and {reply_pairs} reply pairs."
    logger.info(line.format_map(counts))
    return counts


def write_corpus_report(parameters: dict[str, Any], **tables: Any) -> str:
    from implicit_summ.report.corpus import corpus_report

    return corpus_report(parameters=Parameters(**parameters).model_dump(), **tables)

"""Corpora with next to nothing in them, through the nodes and their Parquet files."""

import io

import pandas as pd
import pytest

from implicit_summ import Message, UserError
from implicit_summ.config.presets import resolve
from implicit_summ.pipelines.curriculum.checks import check_pairs
from implicit_summ.pipelines.ingest import pipeline as ingest

PARAMETERS = resolve({"source.path": "x"})


def stored(tables):
    return [pd.read_parquet(io.BytesIO(table.to_parquet())) for table in tables]


@pytest.mark.parametrize(
    ("messages", "pairs", "told"),
    [
        ([], 0, "0 messages gave 0 title pairs"),
        ([Message("1", "A body.", "A title")], 1, "Add more messages"),
        ([Message("1", "A body."), Message("2", "More.")], 0, "--title-column"),
        ([Message("1", "A body.", "Re: a", parent_id="0")], 0, "a reply's subject: 1"),
    ],
)
def test_ingest_reports_on_it_and_training_says_why_not(messages, pairs, told):
    rules = ([], PARAMETERS.pairs, PARAMETERS.split)
    table, unreadable = stored(ingest.read_messages(iter(messages)))
    titles, dropped = stored(ingest.make_title_pairs(table, unreadable, *rules))
    replies, dropped_replies = stored(ingest.make_reply_pairs(table, *rules))
    counts = ingest.count_corpus(table, unreadable, titles, replies)
    assert (counts["title_pairs"], counts["reply_pairs"]) == (pairs, 0)
    page = ingest.write_corpus_report(
        PARAMETERS.model_dump(),
        counts=counts,
        titles=titles,
        replies=replies,
        dropped_titles=dropped,
        dropped_replies=dropped_replies,
    )
    assert "This corpus gives none." in page
    with pytest.raises(UserError, match=told):
        check_pairs(titles, dropped, PARAMETERS)

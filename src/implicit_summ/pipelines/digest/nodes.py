"""The node that digests the threads."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.digest import DigestParameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.corpus.parents import link_quoted_parents
from implicit_summ.sources.period import Period


def digest_threads(
    items: Iterator[Message | Unreadable], parameters: dict[str, Any]
) -> tuple[pd.DataFrame, dict[str, int], str]:
    from implicit_summ.report.digest import page, table
    from implicit_summ.summaries.digest.gathering import gather
    from implicit_summ.summaries.extractive.summarizer import Summarizer
    from implicit_summ.summaries.written.opening import open_writer
    from implicit_summ.summaries.written.writing import with_writing

    asked = DigestParameters(**parameters["digest"])
    period = Period.asked(asked.since, asked.until)
    scorer = (
        Summarizer.load(Path(asked.model), parameters["device"]).scorer if asked.model else None
    )
    writer = open_writer(asked.writer, asked.writer_model, device=parameters["device"])
    messages = link_quoted_parents(item for item in items if isinstance(item, Message))
    digest = gather(messages, asked.words, period, asked.me, scorer)
    if writer is not None:
        digest = with_writing(digest, writer, asked.words, parameters["device"])
    rows = pd.DataFrame(table.rows(digest), columns=table.columns(digest))
    return rows, digest.figures(), page.digest_page(digest)

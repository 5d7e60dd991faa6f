"""The ingest pipeline's report."""

from typing import Any

import pandas as pd

from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.report import figures
from implicit_summ.report.page import drop_groups, render

_PAIRS_SHOWN = 8


def corpus_report(
    counts: dict[str, int],
    titles: pd.DataFrame,
    replies: pd.DataFrame,
    dropped_titles: pd.DataFrame,
    dropped_replies: pd.DataFrame,
    parameters: dict[str, Any],
) -> str:
    return render(
        "corpus",
        parameters,
        titles,
        counts=counts,
        titles=_section(titles, dropped_titles, {"title": "title", "text": "body"}),
        replies=_section(replies, dropped_replies, {"post": "post", "text": "reply"}),
    )


def _section(pairs: pd.DataFrame, dropped: pd.DataFrame, sides: dict[str, str]) -> dict[str, Any]:
    lengths = {
        f"words in the {name}": pd.Series([len(text.split()) for text in pairs[column]])
        for column, name in sides.items()
        if len(pairs)
    }
    return {
        "sizes": pairs["split"].value_counts().to_dict(),
        "plots": {
            name: figures.histogram(values, name, (), "pairs") for name, values in lengths.items()
        },
        "examples": fixed_subset(pairs, _PAIRS_SHOWN).to_dict("records"),
        "drops": drop_groups(dropped),
    }

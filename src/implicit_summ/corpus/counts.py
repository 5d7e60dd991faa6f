"""A corpus in numbers."""

import pandas as pd

from implicit_summ.corpus.parents import QUOTED
from implicit_summ.corpus.threads import thread_ids


def corpus_counts(
    messages: pd.DataFrame,
    unreadable: pd.DataFrame,
    title_pairs: pd.DataFrame,
    reply_pairs: pd.DataFrame,
) -> dict[str, int]:
    parents = messages["parent_id"].dropna()
    return {
        "messages": len(messages),
        "unreadable": len(unreadable),
        "authors": messages["author"].nunique(),
        "threads": len(set(thread_ids(messages))),
        "with_a_parent": len(parents),
        "with_the_parent_in_the_corpus": int(parents.isin(messages["id"]).sum()),
        "with_the_parent_only_in_a_quote": sum(
            any(each.startswith(QUOTED) for each in ids) for ids in messages["ancestor_ids"]
        ),
        "with_a_written_summary": sum(len(texts) > 0 for texts in messages["summaries"]),
        "title_pairs": len(title_pairs),
        "reply_pairs": len(reply_pairs),
    }

"""Reply pairs: a post, and one answer to it (Kano 2022, section 3.3)."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from implicit_summ.config.parameters import PairParameters
from implicit_summ.corpus.duplicates import duplicate_reasons, near_duplicate_reasons
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.corpus.pairs import AUTOMATIC, overlap_reasons
from implicit_summ.corpus.parents import QUOTED
from implicit_summ.corpus.tables import REPLY_PAIR_COLUMNS, Filter, sift
from implicit_summ.corpus.threads import parent_values, thread_ids
from implicit_summ.text.cleaning import clean_paragraphs
from implicit_summ.text.subjects import is_automatic, is_forward, is_reply


def reply_pairs(
    messages: pd.DataFrame,
    parameters: PairParameters | None = None,
    evaluation: EvaluationTexts | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The pairs, and the replies that gave none, each with its reason.

    The post is the parent's own words; when the parent is not in the corpus, it is the mail quoted
    under the reply.
    """
    parameters = parameters or PairParameters()
    quoted_ids = [
        next((each for each in ancestors if each.startswith(QUOTED)), None)
        for ancestors in messages["ancestor_ids"]
    ]
    post_id = messages["parent_id"].fillna(pd.Series(quoted_ids, messages.index, dtype="str"))
    pairs = messages.assign(
        thread=thread_ids(messages),
        post_id=post_id,
        post=parent_values(messages, "text").fillna(messages["parent_text"]),
        post_title=parent_values(messages, "title").fillna(messages["parent_title"]),
        post_automatic=parent_values(messages, "automatic").eq(True),
        weight=1.0,
    )[post_id.notna() | pd.Series(map(is_reply, messages["title"]), messages.index, dtype=bool)]
    filters: list[Filter] = [partial(_unfit, parameters=parameters), duplicate_reasons]
    if parameters.filter:
        filters.append(partial(near_duplicate_reasons, threshold=parameters.near_duplicate))
    if evaluation is not None:
        columns = ["post", "text", "quoted"]
        filters.append(partial(overlap_reasons, evaluation=evaluation, columns=columns))
    pairs, dropped = sift(pairs, *filters)
    cleaned = {name: pairs[name].map(clean_paragraphs) for name in ("post", "text")}
    return pairs.assign(title=pairs["post_title"], **cleaned)[REPLY_PAIR_COLUMNS], dropped


def _unfit(pairs: pd.DataFrame, parameters: PairParameters) -> Iterator[str | None]:
    post_limit, reply_limit = parameters.post_words_over, parameters.reply_words_over
    automatic = pairs["automatic"] | pairs["post_automatic"]
    rows = zip(
        pairs["title"], pairs["post_id"], pairs["post"], pairs["text"], automatic, strict=True
    )
    for title, post_id, post, text, marked in rows:
        if is_forward(title):
            yield "a forward"
        elif pd.isna(post_id) or not post:
            yield "the post is missing or empty"
        elif parameters.filter and (marked or is_automatic(title)):
            yield AUTOMATIC
        elif len(post.split(maxsplit=post_limit)) <= post_limit:
            yield f"the post has {post_limit} words or fewer"
        elif len(text.split(maxsplit=reply_limit)) <= reply_limit:
            yield f"the reply has {reply_limit} words or fewer"
        else:
            yield None

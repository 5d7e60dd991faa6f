"""Title pairs: a body, and the title that its writer chose for it."""

import re
from collections.abc import Iterator
from functools import partial

import pandas as pd

from implicit_summ.config.parameters import COLUMN, PairParameters
from implicit_summ.corpus.duplicates import duplicate_reasons, near_duplicate_reasons
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.corpus.tables import PAIR_COLUMNS, Filter, sift
from implicit_summ.corpus.threads import parent_values, thread_ids
from implicit_summ.text.cleaning import clean, one_line
from implicit_summ.text.subjects import (
    base_subject,
    is_automatic,
    is_forward,
    is_reply,
    without_list_tags,
)
from implicit_summ.text.words import words

AUTOMATIC, OVERLAP = "automatic mail", "repeats an evaluation text"
# Old mail has no header that marks a program's reports. Their subject, but for its numbers, does.
_REPORT_REPEATS, _REPORT_WORDS = 30, 3


def title_pairs(
    messages: pd.DataFrame,
    parameters: PairParameters | None = None,
    evaluation: EvaluationTexts | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The cleaned pairs, and the messages that gave none, each with its reason."""
    parameters = parameters or PairParameters()
    pairs = messages.assign(
        thread=thread_ids(messages),
        title=[one_line(title) for title in messages["title"]],
        title_of_parent=parent_values(messages, "title"),
        weight=1.0,
    )
    pairs, copied = sift(pairs, _copied_titles, *([_automatic] if parameters.filter else []))
    pairs = pairs.assign(text=[clean(text) for text in pairs["text"]])
    filters: list[Filter] = [_empty, duplicate_reasons]
    if parameters.filter:
        pairs = pairs.assign(title=[without_list_tags(title) for title in pairs["title"]])
        filters.append(partial(near_duplicate_reasons, threshold=parameters.near_duplicate))
    if evaluation is not None:
        filters.append(partial(overlap_reasons, evaluation=evaluation, columns=["text", "quoted"]))
    pairs, unfit = sift(pairs, *filters)
    scores = [name for name in pairs.columns if name.startswith(COLUMN)]
    return pairs[PAIR_COLUMNS + scores], pd.concat([copied, unfit], ignore_index=True)


def overlap_reasons(
    pairs: pd.DataFrame, evaluation: EvaluationTexts, columns: list[str]
) -> Iterator[str | None]:
    for parts in zip(*(pairs[column] for column in columns), strict=True):
        yield OVERLAP if evaluation.repeated_in(*parts) else None


def _copied_titles(pairs: pd.DataFrame) -> Iterator[str | None]:
    columns = (pairs[name] for name in ("title", "parent_id", "title_of_parent", "parent_title"))
    for title, parent_id, parents_title, quoted_title in zip(*columns, strict=True):
        if is_forward(title):
            yield "a forward's subject"
        elif is_reply(title) or (
            title and _inherited(title, parent_id, parents_title, quoted_title)
        ):
            yield "a reply's subject"
        else:
            yield None


def _inherited(title: str, parent_id: str, parents_title: str, quoted_title: str) -> bool:
    """List archives take the "Re:" off, so a reply's subject must be seen to be new."""
    if pd.notna(parents_title):
        return base_subject(title) == base_subject(parents_title)
    if quoted_title:
        return base_subject(title) == base_subject(quoted_title)
    return pd.notna(parent_id)


def _automatic(pairs: pd.DataFrame) -> Iterator[str | None]:
    shapes = pd.Series(
        [" ".join(words(re.sub(r"\d", "", title))) for title in pairs["title"]], index=pairs.index
    )
    repeats = shapes.groupby([shapes, pairs["author"]]).transform("size")
    rows = zip(pairs["title"], pairs["automatic"], pairs["role"], shapes, repeats, strict=True)
    for title, marked, role, shape, count in rows:
        report = count >= _REPORT_REPEATS and len(shape.split()) >= _REPORT_WORDS and pd.isna(role)
        yield AUTOMATIC if marked or report or is_automatic(title) else None


def _empty(pairs: pd.DataFrame) -> Iterator[str | None]:
    for title, text in zip(pairs["title"], pairs["text"], strict=True):
        yield "no title" if not title else None if words(text) else "no words in the body"

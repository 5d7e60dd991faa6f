"""The scores that every curriculum run computes."""

from collections.abc import Callable

import pandas as pd

from implicit_summ.text.words import words
from implicit_summ.titles.appropriateness.scorer import Scorer


def extraction_rate(text: str, title: str) -> float:
    """The share of the title's words that the body holds."""
    in_title, in_text = words(title), set(words(text))
    return sum(word in in_text for word in in_title) / max(len(in_title), 1)


LEXICAL_SCORES: dict[str, Callable[[str, str], float]] = {
    "target_length": lambda text, title: len(words(title)),
    "source_length": lambda text, title: len(words(text)),
    "extraction_rate": extraction_rate,
}


def score_pairs(pairs: pd.DataFrame, estimator: Scorer) -> pd.DataFrame:
    """A row for each pair: its id, its split and a column for each score."""
    texts, titles = list(pairs["text"]), list(pairs["title"])
    lexical = {name: list(map(score, texts, titles)) for name, score in LEXICAL_SCORES.items()}
    return pairs[["id", "split"]].assign(appropriateness=estimator.score(texts, titles), **lexical)

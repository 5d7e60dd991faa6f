"""From scores to a summary. Every method's length and order are set here."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Scorer, Vector
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.text.sentences import UNIT

# Each pick costs a pass over the text.
_MAX_PICKS = 1000
# Shorter ones would be taken for nothing but that they fit.
SHORTEST_FILLER = 5


def select(document: Document, scores: Vector, length: Length) -> dict[int, str]:
    """The chosen sentences by position, in the text's order. Of equals, the earlier goes first.

    Under an exact number of words, the last one chosen is cut to fit. Otherwise one that does not
    fit gives way to the next best that do, and only the very best is ever cut.
    """
    chosen: dict[int, str] = {}
    words, filling = 0, False
    for place in np.argsort(-scores, kind="stable").tolist():
        sentence, size = document.sentences[place], document.lengths[place]
        if filling and (size < SHORTEST_FILLER or sentence in chosen.values()):
            continue
        if length.words is not None and words + size > length.words:
            if chosen and not length.exact:
                filling = True
                continue
            *_, last = islice(UNIT.finditer(sentence), length.words - words)
            sentence = sentence[: last.end()] + "…"
        chosen[place] = sentence
        words += size
        if length.is_reached(len(chosen), words, len(document)):
            break
    return dict(sorted(chosen.items()))


def summary_of(document: Document, scores: Vector, length: Length) -> str:
    return " ".join(select(document, scores, length).values())


def summaries_by(scorer: Scorer, documents: Sequence[Document], length: Length) -> list[str]:
    scored = zip(documents, scorer(documents, length), strict=True)
    return [summary_of(document, scores, length) for document, scores in scored]


def greedy_scores(
    document: Document, length: Length, gains: Callable[[int | None], Vector]
) -> Vector:
    """Scores for a method that picks one sentence after another: 1 for its first, falling by rank.

    `gains` is told the last pick. Sentences that there is no room for go by their last gains.
    """
    size = len(document)
    free, picks, words = np.ones(size, dtype=bool), list[int](), 0
    while True:
        # Rounding makes a tie a tie, whatever order its sums were taken in.
        latest = np.where(free, gains(picks[-1] if picks else None).round(10), -np.inf)
        picks.append(int(latest.argmax()))
        free[picks[-1]] = False
        words += document.lengths[picks[-1]]
        if len(picks) in (size, _MAX_PICKS) or length.is_reached(len(picks), words, size):
            break
    rest = [place for place in np.argsort(-latest, kind="stable").tolist() if free[place]]
    return scores_by_rank(picks + rest)


def scores_by_rank(order: list[int]) -> Vector:
    scores = np.empty(len(order))
    scores[order] = 1 - np.arange(len(order)) / len(order)
    return scores

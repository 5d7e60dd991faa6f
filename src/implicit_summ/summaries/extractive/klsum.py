"""KL-Sum (Haghighi and Vanderwende 2009): keep the summary's word shares near the text's."""

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import greedy_scores


def klsum(document: Document, length: Length) -> Vector:
    """As in sumy, the divergence is summed over the summary's words, so it needs no smoothing."""
    terms = document.terms
    shares = terms.by_word(terms.counts) / max(terms.counts.sum(), 1)
    sizes, taken = document.sizes, np.zeros(len(terms.names))

    def part(share: Vector, count: Vector) -> Vector:
        return np.where(count > 0, share * np.log(share / np.maximum(count, 1)), 0)

    def gains(last: int | None, words: int) -> Vector:
        taken[terms.ids[terms.rows == last]] += terms.counts[terms.rows == last]
        share, before = shares[terms.ids], taken[terms.ids]
        change = document.by_sentence(part(share, before + terms.counts) - part(share, before))
        mass = shares[taken > 0].sum() + document.by_sentence(share * (before == 0))
        log_size = np.log(np.maximum(taken.sum() + sizes, 1))
        divergence: Vector = part(shares, taken).sum() + change + mass * log_size
        return -divergence

    return greedy_scores(document, length, gains)

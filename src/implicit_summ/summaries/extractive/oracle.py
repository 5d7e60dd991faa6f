"""How far extraction can go: the sentences that, one by one, best match the references."""

from collections import Counter

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import greedy_scores
from implicit_summ.text.words import words


def oracle(document: Document, length: Length) -> Vector:
    """Greedy on ROUGE-1: on F for a number of sentences, on matches per word for one of words."""
    terms, sizes = document.terms, document.sizes
    counted = [Counter(words(reference)) for reference in document.references]
    wanted = [
        (np.array([counts[name] for name in terms.names]), counts.total()) for counts in counted
    ]
    taken = np.zeros(len(terms.names))

    def gains(last: int | None, used: int) -> Vector:
        taken[terms.ids[terms.rows == last]] += terms.counts[terms.rows == last]
        total = np.zeros(len(document))
        for counts, size in wanted:
            open_matches = np.maximum(counts - taken, 0)[terms.ids]
            new = document.by_sentence(np.minimum(terms.counts, open_matches))
            if length.words is None:
                total += (np.minimum(counts, taken).sum() + new) / (taken.sum() + sizes + size + 1)
            else:
                total += new / (sizes + 1) / (length.words + size)
        return total

    return greedy_scores(document, length, gains)

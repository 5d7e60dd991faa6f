"""Yardsticks: position, length, chance, KL-Sum, and an oracle that reads the references."""

import zlib
from collections import Counter

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import greedy_scores, scores_by_rank
from implicit_summ.text.words import words


def lead(document: Document, length: Length) -> Vector:
    return scores_by_rank(list(range(len(document))))


def longest(document: Document, length: Length) -> Vector:
    return np.array(document.lengths, dtype=float)


def random(document: Document, length: Length) -> Vector:
    """Seeded by the text, so that it gets the same summary wherever it stands in a batch."""
    seed = zlib.crc32(" ".join(document.sentences).encode(errors="replace"))
    return np.random.default_rng(seed).random(len(document))


def klsum(document: Document, length: Length) -> Vector:
    """Haghighi and Vanderwende 2009: keep the summary's word shares near the text's.

    As in sumy, the divergence is summed over the summary's words, so it needs no smoothing.
    """
    terms = document.terms
    shares = terms.by_word(terms.counts) / max(terms.counts.sum(), 1)
    sizes, taken = document.sizes, np.zeros(len(terms.names))

    def part(share: Vector, count: Vector) -> Vector:
        return np.where(count > 0, share * np.log(share / np.maximum(count, 1)), 0)

    def gains(last: int | None) -> Vector:
        taken[terms.ids[terms.rows == last]] += terms.counts[terms.rows == last]
        share, before = shares[terms.ids], taken[terms.ids]
        change = document.by_sentence(part(share, before + terms.counts) - part(share, before))
        mass = shares[taken > 0].sum() + document.by_sentence(share * (before == 0))
        log_size = np.log(np.maximum(taken.sum() + sizes, 1))
        divergence: Vector = part(shares, taken).sum() + change + mass * log_size
        return -divergence

    return greedy_scores(document, length, gains)


def oracle(document: Document, length: Length) -> Vector:
    """Greedy on ROUGE-1: on F for a number of sentences, on matches per word for one of words."""
    terms, sizes = document.terms, document.sizes
    counted = [Counter(words(reference)) for reference in document.references]
    wanted = [
        (np.array([counts[name] for name in terms.names]), counts.total()) for counts in counted
    ]
    taken = np.zeros(len(terms.names))

    def gains(last: int | None) -> Vector:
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

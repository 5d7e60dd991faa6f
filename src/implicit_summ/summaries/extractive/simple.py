"""The methods that read nothing but position and length."""

import zlib

import numpy as np

from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import scores_by_rank


def lead(document: Document, length: Length) -> Vector:
    return scores_by_rank(list(range(len(document))))


def longest(document: Document, length: Length) -> Vector:
    return np.array(document.lengths, dtype=float)


def random(document: Document, length: Length) -> Vector:
    """Seeded by the text, so that it gets the same summary wherever it stands in a batch."""
    seed = zlib.crc32(" ".join(document.sentences).encode(errors="replace"))
    return np.random.default_rng(seed).random(len(document))

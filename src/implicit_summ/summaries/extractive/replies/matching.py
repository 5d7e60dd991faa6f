"""Labels from replies: how much more a sentence resembles its own reply than others."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from implicit_summ.config.parameters import RankerParameters
from implicit_summ.summaries.extractive.document import Document, Places, Vector
from implicit_summ.text.words import words

_NEGATIVES = 5
_POSTS_AT_ONCE = 500


def owners_of(posts: Sequence[Document]) -> Places:
    """For each sentence of the posts in turn, its post's position."""
    return np.repeat(np.arange(len(posts)), [len(post) for post in posts])


def margins(
    posts: Sequence[Document],
    threads: Sequence[str],
    parameters: RankerParameters,
    seed: int,
    device: str = "auto",
    kept_vectors: Path | None = None,
) -> Vector:
    """For each sentence: its cosine with the true reply, less the mean with other threads' replies.

    A greeting resembles every reply, so it gains nothing. Each post's reference is its reply.
    """
    texts = (
        [sentence for post in posts for sentence in post.sentences],
        [post.references[0] for post in posts],
    )
    sentences: Any
    replies: Any
    if parameters.encoder is None:
        tfidf = TfidfVectorizer(analyzer=words, sublinear_tf=True)
        tfidf.fit([*texts[1], *(" ".join(post.sentences) for post in posts)])
        sentences, replies = (sparse.csr_array(tfidf.transform(side)) for side in texts)
    else:
        from implicit_summ.nn.encoder import SentenceEncoder

        sentences, replies = map(
            SentenceEncoder(parameters.encoder, device, kept_vectors).encode, texts
        )
    owners, numbers = owners_of(posts), np.unique(threads, return_inverse=True)[1]
    if parameters.negatives == "hard":
        sums = (
            sparse.csr_array((np.ones(len(owners)), (owners, np.arange(len(owners))))) @ sentences
        )
        others = _of_similar_posts(sums, numbers)
    else:
        others = _at_random(numbers, np.random.default_rng(seed))

    def cosines(rows: Places) -> Vector:
        return np.asarray((sentences * replies[rows[owners]]).sum(axis=1), dtype=float)

    return cosines(np.arange(len(posts))) - np.mean([cosines(rows) for rows in others.T], axis=0)


def _at_random(threads: Places, rng: np.random.Generator) -> Places:
    others = rng.integers(len(threads), size=(len(threads), _NEGATIVES))
    while (same := threads[others] == threads[:, None]).any():
        others[same] = rng.integers(len(threads), size=same.sum())
    return others


def _of_similar_posts(sums: Any, threads: Places) -> Places:
    units = sums * (1 / np.maximum(np.sqrt((sums * sums).sum(axis=1)), 1e-9))[:, None]
    units = sparse.csr_array(units) if sparse.issparse(units) else units
    count = min(_NEGATIVES, len(threads) - np.bincount(threads).max())
    nearest = []
    for start in range(0, len(threads), _POSTS_AT_ONCE):
        cosines = units[start : start + _POSTS_AT_ONCE] @ units.T
        cosines = cosines.toarray() if sparse.issparse(cosines) else cosines
        cosines[threads[start : start + _POSTS_AT_ONCE, None] == threads] = -np.inf
        nearest.append(np.argpartition(-cosines, count - 1, axis=1)[:, :count])
    return np.concatenate(nearest)

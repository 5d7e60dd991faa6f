"""Learning the reply signal: labels from replies, then one sparse least-squares fit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr
from sklearn.feature_extraction.text import TfidfVectorizer

from implicit_summ.config.parameters import RankerParameters
from implicit_summ.summaries.extractive.document import Document, Places, Vector
from implicit_summ.summaries.extractive.replies.ranker import (
    FEATURES,
    Ranker,
    features,
    word_shares,
)
from implicit_summ.text.words import words

# A very long post would outweigh many others. In use, every sentence is read.
_MAX_SENTENCES = 30
# A rarer word gets no weight of its own, which also keeps most names out of the model.
_FEWEST_THREADS = 10
_SIFTED_SHARE = 0.3
_DAMPING, _FEATURE_SCALE = 1.6, 3.0
# An echo rate is drawn towards the usual one as by this many posts, and counts to this power.
_PRIOR_POSTS, _ECHO_POWER = 10, 0.2
_NEGATIVES = 5
_POSTS_AT_ONCE = 500


def train_ranker(
    posts: Sequence[Document],
    threads: Sequence[str],
    parameters: RankerParameters,
    seed: int = 1,
    device: str = "auto",
    kept_vectors: Path | None = None,
) -> Ranker:
    """Each post's reference is its reply. They come from at least two threads."""
    posts = [replace(post, sentences=post.sentences[:_MAX_SENTENCES]) for post in posts]
    labels = margins(posts, threads, parameters, seed, device, kept_vectors)
    return fitted_ranker(posts, threads, labels, parameters.sift)


def fitted_ranker(
    posts: Sequence[Document], threads: Sequence[str], labels: Vector, sift: bool = False
) -> Ranker:
    """`labels` say how far each sentence of the posts, in turn, was answered."""
    held = {
        (word, thread)
        for post, thread in zip(posts, threads, strict=True)
        for word in post.terms.names
    }
    known = sorted(w for w, n in Counter(word for word, _ in held).items() if n >= _FEWEST_THREADS)
    weights = _fit(posts, _design(posts, known), labels, sift).round(5).tolist()
    return Ranker(
        {name: _FEATURE_SCALE * weight for name, weight in zip(FEATURES, weights, strict=False)},
        dict(zip(known, weights[len(FEATURES) :], strict=True)),
        _echoes(posts, known),
    )


def _design(posts: Sequence[Document], known: list[str]) -> Any:
    """A row for each sentence: its features, then its known words."""
    columns = {word: column for column, word in enumerate(known)}
    rows, places, shares, start = [], [], [], 0
    for post in posts:
        numbers = np.array([columns.get(word, -1) for word in post.terms.names], dtype=int)
        kept = numbers[post.terms.ids] >= 0
        rows.append(start + post.terms.rows[kept])
        places.append(numbers[post.terms.ids][kept])
        shares.append(word_shares(post)[kept])
        start += len(post)
    entries = np.concatenate(shares), (np.concatenate(rows), np.concatenate(places))
    # Scaled up, so that the damping holds the few features back less than the many words.
    plain = sparse.csr_array(_FEATURE_SCALE * np.concatenate([features(post) for post in posts]))
    return sparse.hstack([plain, sparse.csr_array(entries, (start, len(known)))], format="csr")


def _fit(posts: Sequence[Document], design: Any, labels: Vector, sift: bool) -> Vector:
    """Ridge regression on each sentence's difference from its post's mean. Posts count alike."""
    owners = owners_of(posts)
    sizes = np.bincount(owners)

    def means(values: Vector) -> Vector:
        return (np.bincount(owners, values) / sizes)[owners]

    weights = 1 / np.sqrt(sizes)
    if sift:
        best = np.maximum.reduceat(labels, np.cumsum(sizes) - sizes)
        weights = weights * (best >= np.quantile(best, _SIFTED_SHARE))
    weights, labels = weights[owners], labels - means(labels)
    labels = labels / (np.sqrt(means(labels**2)) + 1e-3)

    def centred(values: Vector) -> Vector:
        return weights * (values - means(values))

    operator = LinearOperator(
        design.shape, lambda fit: centred(design @ fit), lambda rest: design.T @ centred(rest)
    )
    solution: Vector = lsqr(operator, weights * labels, damp=_DAMPING)[0]
    return solution


def _echoes(posts: Sequence[Document], known: list[str]) -> dict[str, float]:
    """How often a post's word is in its reply, beyond chance, against the same for rare words."""
    posted, echoed, replied = Counter[str](), Counter[str](), Counter[str]()
    for post in posts:
        reply = set(words(post.references[0]))
        posted.update(post.terms.names)
        echoed.update(reply.intersection(post.terms.names))
        replied.update(reply)
    rare = posted.keys() - set(known)
    usual = (sum(echoed[word] for word in rare) + 1) / (sum(posted[word] for word in rare) + 1)
    echoes = {}
    for word in known:
        by_chance = posted[word] * replied[word] / len(posts)
        beyond = max(echoed[word] - by_chance, 0) + _PRIOR_POSTS * usual
        rate = beyond / (posted[word] - by_chance + _PRIOR_POSTS)
        echoes[word] = round(_ECHO_POWER * float(np.log(rate / usual)), 5)
    return echoes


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

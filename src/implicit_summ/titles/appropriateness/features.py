"""How much of a title its body holds, as a row of numbers."""

import math
import sys
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from implicit_summ.text.words import words
from implicit_summ.titles.appropriateness.lexicon import Lexicon, Words

_BODY_WORDS, _TITLE_WORDS, _CHARACTERS_PER_WORD = 1000, 50, 20
_STEM_LETTERS = 5
_TOPIC_COUNTS = (20, None)
_FIRST = itemgetter(0)


def body_words(text: str) -> list[str]:
    # One copy of each word, since training holds many bodies at once.
    return list(map(sys.intern, words(text[: _BODY_WORDS * _CHARACTERS_PER_WORD])[:_BODY_WORDS]))


def title_words(title: str) -> list[str]:
    return words(title[: _TITLE_WORDS * _CHARACTERS_PER_WORD])[:_TITLE_WORDS]


def searched_start(word: str) -> str:
    """What a body, with spaces around its words, holds if it has this word in any form."""
    stem = word.removesuffix("s")[:_STEM_LETTERS]
    return f" {stem}" if len(stem) > 2 and not word.isdigit() else f" {word} "


class _Word(NamedTuple):
    """A title's word in the forms that are searched for."""

    whole: str
    stem: str
    bare: str
    pieces: list[str]
    rarity: float
    # High for a word such as "question", which titles hold more often than bodies do.
    title_odds: float


class _Body(NamedTuple):
    spaced: str
    joined: str
    initials: str


def pair_features(
    lexicon: Lexicon,
    bodies: Sequence[Words],
    titles: Sequence[Words],
    matchings: Sequence[NDArray[np.int64]],
    counted: bool = False,
) -> NDArray[np.float32]:
    """A row for each body in each matching, which gives the position of the body's title.

    `counted` says that these are the pairs that the lexicon was made of.
    """
    describe = lru_cache(None)(lambda word: _describe(word, lexicon))
    described = [[describe(word) for word in title or [""]] for title in titles]
    searched = [
        _Body(f" {' '.join(body)} ", "".join(body), "".join(map(_FIRST, body))) for body in bodies
    ]
    body_weights, title_weights = lexicon.weighted(bodies), lexicon.weighted(titles)
    body_topics, title_topics = body_weights @ lexicon.topics, title_weights @ lexicon.topics
    centred = lexicon.centred(body_topics)
    expected = lexicon.expected(title_weights, centred if counted else None)
    parts = []
    for matching in matchings:
        overlaps = [
            _overlap(body, described[row]) for body, row in zip(searched, matching, strict=True)
        ]
        cosine = body_weights.multiply(title_weights[matching]).sum(1)
        matched = title_topics[matching]
        topical = [
            (normalize(body_topics[:, :count]) * normalize(matched[:, :count])).sum(1)
            for count in _TOPIC_COUNTS
        ]
        sizes = [np.linalg.norm(side, axis=1) for side in (body_topics, matched)]
        usual = (centred * expected[matching]).sum(1)
        sureness = np.linalg.norm(expected[matching], axis=1)
        usage = [usual, usual / (sureness + 0.01), sureness]
        parts.append(np.column_stack([overlaps, np.sqrt(cosine), *topical, *sizes, *usage]))
    return np.concatenate(parts, dtype=np.float32)


def _describe(word: str, lexicon: Lexicon) -> _Word:
    in_bodies, in_titles = lexicon.counts(word)
    padded = f" {word} "
    return _Word(
        whole=padded,
        stem=searched_start(word),
        bare=word,
        pieces=[padded[start : start + 4] for start in range(max(len(padded) - 3, 1))][:20],
        rarity=lexicon.rarity(in_bodies),
        title_odds=math.log((in_titles + 1) / (in_bodies + 10)),
    )


def _overlap(body: _Body, title: list[_Word]) -> list[float]:
    text = body.spaced
    total = exact = near = pieces = early = often = surprise = 0.0
    best = second = missed = hits = stock_missed = hidden = initials = 0.0
    size = math.log(len(text))
    places = [text.find(word.stem) for word in title]
    for word, place in zip(title, places, strict=True):
        rarity = word.rarity
        total += rarity
        if place < 0:
            missed = max(missed, rarity)
            stock_missed += word.title_odds
            pieces += rarity * sum(map(text.__contains__, word.pieces)) / len(word.pieces)
            # "Power point" for "PowerPoint", and "service level agreement" for "SLA".
            hidden += rarity * (len(word.bare) > 3 and word.bare in body.joined)
            initials += rarity * (len(word.bare) > 2 and word.bare in body.initials)
            continue
        hits += 1
        near += rarity
        surprise += rarity * rarity
        exact += rarity * (word.whole in text)
        early += rarity / (1 + place / 100)
        often += rarity * math.log(text.count(word.stem))
        best, second = max(best, rarity), max(second, min(best, rarity))
    phrases = [
        first.rarity + following.rarity
        for (first, following), found in zip(pairwise(title), pairwise(places), strict=True)
        if min(found) >= 0 and first.whole + following.stem[1:] in text
    ]
    weights = (exact, near, pieces, early, often, hidden, initials, sum(phrases))
    return [
        *map(math.log1p, (*weights, total, total - near, surprise, hits)),
        *(weight / total for weight in weights),
        *(best, second, missed, max(phrases, default=0), hits / len(title)),
        stock_missed / max(len(title) - hits, 1),
        max(word.title_odds for word in title),
        max(word.rarity for word in title),
        math.log(len(title)),
        size,
    ]

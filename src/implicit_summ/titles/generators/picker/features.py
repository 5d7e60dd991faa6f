"""What the network is told of each word. None of it names a word, so it serves any language."""

from collections import Counter
from functools import partial
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from implicit_summ.titles.generators.picker.grammar import Kind
from implicit_summ.titles.generators.picker.reading import Message, Sentence, Word

Floats = NDArray[np.float32]

# The last columns hold the statistics this many times: the word's, and those around it.
VIEWS_OF_STATISTICS = 6
_KINDS = np.eye(len(Kind), dtype=np.float32)


def features(message: Message, statistics: Floats) -> Floats:
    """A row for each word. `statistics` has a row for each too, and its columns come last."""
    words = message.words
    sizes = np.array([len(sentence.words) for sentence in message.sentences])
    starts = np.cumsum(sizes) - sizes
    number, place = np.repeat(np.arange(len(sizes)), sizes), np.arange(len(words))
    within = place - starts[number]

    clauses = np.diff(np.flatnonzero([True, *(word.pause for word in words)]))
    of_sentence, of_clause = partial(_means, sizes), partial(_means, clauses)

    def beside(values: Floats, step: int) -> Floats:
        inside = (within + step >= 0) & (within + step < sizes[number])
        moved: Floats = values[np.clip(place + step, 0, len(words) - 1)] * inside[:, None]
        return moved

    def before(values: Floats) -> Floats:
        mean: Floats = np.sum([beside(values, -step) for step in range(1, 5)], axis=0) / 2
        return mean

    kinds = _KINDS[[word.kind for word in words]]
    shapes = np.array([_shape(word) for word in words], dtype=np.float32)
    shapes[:, 0] *= within > 0
    repeats = _repeats(words) * kinds[:, Kind.OTHER, None]
    marks = np.array([_marks(sentence) for sentence in message.sentences], dtype=np.float32)
    places = [
        np.log1p(place) / 3,
        np.log1p(number) / 2,
        number == 0,
        number == len(sizes) - 1,
        np.log1p(within) / 2,
        within / sizes[number],
        np.log(sizes[number]) / 2,
        np.repeat(np.log(clauses), clauses) / 2,
        np.full(len(words), np.log(len(words)) / 3),
    ]
    telling = np.hstack([shapes, repeats])
    columns = [
        *(np.stack(places, axis=1), marks[number], telling, of_sentence(telling)),
        *(beside(telling, -1) + beside(telling, 1), kinds, before(kinds), beside(kinds, 1)),
        *(np.sqrt(of_sentence(kinds)), np.sqrt(of_clause(kinds)), of_clause(telling)),
        *(statistics, beside(statistics, -1), beside(statistics, 1)),
        *(before(statistics) / 2, of_sentence(statistics), of_clause(statistics)),
    ]
    return np.hstack(columns, dtype=np.float32)


def _means(sizes: NDArray[np.int_], values: Floats) -> Floats:
    """For each row, the mean of its group. The groups follow each other and have these sizes."""
    means = np.add.reduceat(values, np.cumsum(sizes) - sizes) / sizes[:, None]
    return np.repeat(means, sizes, axis=0).astype(np.float32)


def _shape(word: Word) -> tuple[float, ...]:
    core = word.core
    return (
        core[0].isupper(),
        core[1:] != core[1:].lower(),
        core[0].isdigit(),
        not core.isalnum(),
        min(len(core), 14) / 7,
        word.unspaced,
        word.unspaced and len(core) > 1,
        word.text[0] in "\"'“‘`*《「",
        word.pause,
    )


def _repeats(words: list[Word]) -> Floats:
    """How often the message has the word, whether it had it before, and with the same neighbour."""
    counts = Counter(word.key for word in words)
    terms = Counter(term for word in words for term in word.terms)
    pairs = list(zip((word.key for word in words), [*(w.key for w in words[1:]), ""], strict=True))
    pair_counts, first = Counter(pairs), {w.key: at for at, w in reversed([*enumerate(words)])}
    rows = [
        (
            log(counts[key]),
            first[key] < place,
            log1p(first[key]) / 3,
            log(sum(terms[term] for term in words[place].terms) / len(words[place].terms)),
            max(pair_counts[key, following], pair_counts[pairs[place - 1]]) > 1,
        )
        for place, (key, following) in enumerate(pairs)
    ]
    return np.array(rows, dtype=np.float32)


def _marks(sentence: Sentence) -> tuple[bool, ...]:
    end = (sentence.words[-1].text + sentence.words[-1].after)[-1]
    return (sentence.is_item, end in "?？؟", end in ":：", end.isalnum(), end in "!！")

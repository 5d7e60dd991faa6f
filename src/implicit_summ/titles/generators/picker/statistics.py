"""Which words reach the titles of a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from implicit_summ.titles.generators.picker.features import Floats
from implicit_summ.titles.generators.picker.reading import Message, Word, terms_of

# A word of fewer messages is not stored: it tells little, and may be someone's name.
_FEWEST_MESSAGES = 5
_FOLLOWING = 6
# A word's rates start as if this many messages had shown the usual rate.
_PRIOR, _USUAL_RATE = 4, 0.15
_NONE = (0.0, 0.0, 0.0)
COLUMNS = 6


def reached(message: Message, title: str) -> Floats:
    """For each word, the share of its terms that the title has."""
    held = set(terms_of(title))
    shares = [sum(term in held for term in word.terms) / len(word.terms) for word in message.words]
    return np.array(shares, dtype=np.float32)


@dataclass
class Statistics:
    """By a word's key: its messages, the titles that it reached, and those that the next did."""

    counts: dict[str, list[float]] = field(default_factory=dict)

    @classmethod
    def of(cls, pairs: Iterable[tuple[Message, str]]) -> "Statistics":
        sums: defaultdict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
        for message, title in pairs:
            for key, row in _tallies(message, reached(message, title)):
                sums[key] = [total + more for total, more in zip(sums[key], row, strict=True)]
        common = sorted(key for key, row in sums.items() if key and row[0] >= _FEWEST_MESSAGES)
        return cls({key: [round(total, 1) for total in sums[key]] for key in common})

    def columns(self, message: Message, counted: Floats | None = None) -> Floats:
        """`counted` is what `reached` gave, for a message whose own part must be taken out."""
        if not self.counts:
            return np.zeros((len(message.words), COLUMNS), dtype=np.float32)
        part = {} if counted is None else dict(_tallies(message, counted))

        def rates(keys: list[str]) -> Floats:
            rows = np.array([self.counts.get(key, _NONE) for key in keys], np.float32)
            rows -= np.array([part.get(key, _NONE) for key in keys], np.float32)
            rows[rows[:, 0] < _FEWEST_MESSAGES] = 0
            messages = rows[:, :1]
            shares = (rows[:, 1:].clip(0) + _PRIOR * _USUAL_RATE) / (messages + _PRIOR)
            return np.hstack([np.log(shares / _USUAL_RATE), np.log1p(messages) / 5, messages == 0])

        parts = list(map(_parts, message.words))
        sizes = np.array(list(map(len, parts)))
        of_parts = rates([key for keys in parts for key in keys])[:, [0, 2]]
        means = np.add.reduceat(of_parts, np.cumsum(sizes) - sizes) / sizes[:, None]
        return np.hstack([rates([word.key for word in message.words]), means], dtype=np.float32)


def _parts(word: Word) -> list[str]:
    """A rare word of a script with no spaces is still known by its characters."""
    return [f"-{term}" for term in word.terms] if word.unspaced else [word.key]


def _tallies(message: Message, labels: Floats) -> Iterator[tuple[str, tuple[float, float, float]]]:
    """One message's part of the counts. A word counts where it first stands."""
    seen, shares = set(), labels.tolist()
    for place, word in enumerate(message.words):
        for key in (word.key, *_parts(word)):
            if key not in seen:
                seen.add(key)
                following = shares[place + 1 : place + 1 + _FOLLOWING]
                yield key, (1.0, shares[place], sum(following) / _FOLLOWING)

"""Which words reach the titles of a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from implicit_summ.titles.generators.picker.features import Floats
from implicit_summ.titles.generators.picker.reading import Message, terms_of

# A word of fewer messages is not stored: it tells little, and may be someone's name.
_FEWEST_MESSAGES = 5
_FOLLOWING = 6
# A word's rates start as if this many messages had shown the usual rate.
_PRIOR, _USUAL_RATE = 4, 0.15
COLUMNS = 4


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
        rows = np.array([self.counts.get(word.key, (0, 0, 0)) for word in message.words], float)
        if counted is not None:
            part = dict(_tallies(message, counted))
            rows -= [part[word.key] for word in message.words]
        rows[rows[:, 0] < _FEWEST_MESSAGES] = 0
        messages = rows[:, :1]
        rates = (rows[:, 1:].clip(0) + _PRIOR * _USUAL_RATE) / (messages + _PRIOR)
        columns = [np.log(rates / _USUAL_RATE), np.log1p(messages) / 5, messages == 0]
        return np.hstack(columns, dtype=np.float32)


def _tallies(message: Message, labels: Floats) -> Iterator[tuple[str, tuple[float, float, float]]]:
    """One message's part of the counts. A word counts where it first stands."""
    seen, shares = set(), labels.tolist()
    for place, word in enumerate(message.words):
        if word.key not in seen:
            seen.add(word.key)
            following = shares[place + 1 : place + 1 + _FOLLOWING]
            yield word.key, (1.0, shares[place], sum(following) / _FOLLOWING)

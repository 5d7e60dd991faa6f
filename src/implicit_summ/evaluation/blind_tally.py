"""The blind comparison's counts, and the thesis's χ² test on the two sides' totals."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from implicit_summ.evaluation.blind_ratings import Votes
from implicit_summ.evaluation.blind_sheet import CRITERIA, STEPS, Key

_LEVEL = 0.05
# χ² is sound only where each side is expected at least five times.
_FEWEST_VOTES = 10


@dataclass(frozen=True)
class Sides:
    """Votes for the first and the second system, tested against an even split if there are any."""

    first: int
    second: int
    chi_square: float | None
    p: float | None

    @property
    def enough(self) -> bool:
        return self.first + self.second >= _FEWEST_VOTES

    @property
    def significant(self) -> bool:
        return self.enough and self.p is not None and self.p < _LEVEL


@dataclass(frozen=True)
class Tally:
    """`counts` runs from "the first system is better" to "the second is better".

    `by_pair` is there when a pair has several ratings, and gives each pair one vote, its raters'
    majority. `preferred` goes by it then, since ratings of one pair are not independent.
    """

    criterion: str
    systems: list[str]
    counts: list[int]
    blank: int
    votes: Sides
    by_pair: Sides | None
    by_sheet: dict[str, list[int]]
    preferred: str | None


def sides(first: int, second: int) -> Sides:
    """Pearson's test with one degree of freedom and no continuity correction."""
    if not first + second:
        return Sides(0, 0, None, None)
    chi_square = (first - second) ** 2 / (first + second)
    return Sides(first, second, chi_square, math.erfc(math.sqrt(chi_square / 2)))


def tally(sheets: Mapping[str, Votes], key: Key) -> list[Tally]:
    return [
        _tally(criterion, {name: votes[criterion] for name, votes in sheets.items()}, key)
        for criterion in CRITERIA
    ]


def _tally(criterion: str, sheets: Mapping[str, Mapping[str, int]], key: Key) -> Tally:
    ratings = [rating for votes in sheets.values() for rating in votes.items()]
    counts = _counts(step for _, step in ratings)
    votes = sides(sum(counts[:2]), sum(counts[2:]))
    leads: Counter[str] = Counter()
    for pair, step in ratings:
        leads[pair] += 1 if step < 2 else -1
    by_pair = None
    if len(leads) < len(ratings):
        by_pair = sides(sum(n > 0 for n in leads.values()), sum(n < 0 for n in leads.values()))
    test = by_pair or votes
    return Tally(
        criterion=criterion,
        systems=key.systems,
        counts=counts,
        blank=len(key.pairs) * len(sheets) - len(ratings),
        votes=votes,
        by_pair=by_pair,
        by_sheet={name: _counts(ratings.values()) for name, ratings in sheets.items()},
        preferred=key.systems[test.second > test.first] if test.significant else None,
    )


def _counts(steps: Iterable[int]) -> list[int]:
    counted = Counter(steps)
    return [counted[step] for step in range(len(STEPS))]

"""Filled sheets read back as people save them, their counts, and the thesis's χ² test."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.evaluation.blind_sheet import CRITERIA, SCALE, STEPS, Key
from implicit_summ.evaluation.columns import among, listed
from implicit_summ.evaluation.records import opened, read_table, text_in
from implicit_summ.sources.tables.columns import plain

_LEVEL = 0.05
# χ² is sound only where each side is expected at least five times.
_FEWEST_VOTES = 10
# For each criterion and pair, a step from 0 (the key's first system is better) to 3.
Votes = dict[str, dict[str, int]]

_COLUMNS = ("pair", *CRITERIA)
_LONGEST_CELL = 1000
_NUMBER = re.compile(r"([1-4])(?:[.,]0*)?")
_WORDS = {
    plain(written): position
    for position, step in enumerate(STEPS)
    for written in (step, f"{position + 1} {step}")
}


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


def read_votes(sheet: str, key: Key, encoding: str) -> Votes:
    """A blank cell or a deleted row gives no vote."""
    votes: Votes = {criterion: {} for criterion in CRITERIA}
    seen = set()
    for place, cells in _sheet_rows(sheet, encoding):
        code = cells["pair"].casefold()
        if not any(cells.values()):
            continue
        if code not in key.pairs:
            raise UserError(
                f"{place}: the key has no pair {listed([cells['pair']])}. Restore the column "
                "'pair', or name the key that was written with this sheet with --key."
            )
        if code in seen:
            raise UserError(f"{place}: pair '{code}' comes twice. Give each rater's sheet apart.")
        seen.add(code)
        for criterion in filter(cells.get, CRITERIA):
            step = _step(cells[criterion], f"{place}, column '{criterion}' (pair {code})")
            first_is_a = key.pairs[code]["A"] == key.systems[0]
            votes[criterion][code] = step if first_is_a else len(STEPS) - 1 - step
    if not any(votes.values()):
        raise UserError(f"{sheet} holds no ratings. Have it filled in first, or leave it out.")
    return votes


def check_unrated(sheet: Path) -> None:
    """Only a sheet that is known to be unfilled may be replaced."""
    mend = "Choose another name with --out."
    try:
        rows = list(_sheet_rows(str(sheet), "utf-8-sig"))
    except UserError as error:
        raise UserError(f"{sheet} exists, and is not an unfilled sheet. {mend}") from error
    if any(cells[criterion] for _, cells in rows for criterion in CRITERIA):
        raise UserError(f"{sheet} holds ratings, so it is kept. {mend}")


def _sheet_rows(sheet: str, encoding: str) -> Iterator[tuple[str, dict[str, str]]]:
    if Path(sheet).is_dir():
        raise UserError(f"{sheet} is a folder. Name each filled sheet.")
    with opened(sheet) as (location, kind):
        source = SourceParameters(path=[sheet], encoding=encoding)
        kind = "csv" if kind == "text" else kind
        table = read_table(location, kind, source, lambda name: plain(name) in _COLUMNS)
        columns = {name: among(table.columns, [name]) for name in _COLUMNS}
        if absent := [name for name, found in columns.items() if not found]:
            raise UserError(f"{table.name}: no column {listed(absent)}. Restore the column names.")
        for place, values, *_ in table.rows:
            cells = {n: text_in(place, name, values.get(name)) for n, (name, *_) in columns.items()}
            yield place, {name: _typed(cell) for name, cell in cells.items()}


def _typed(cell: str) -> str:
    """Full-width digits become plain ones. A long cell is no rating, and slow to normalise."""
    return unicodedata.normalize("NFKC", cell.strip()[:_LONGEST_CELL]).strip()


def _step(cell: str, place: str) -> int:
    if number := _NUMBER.fullmatch(cell):
        return int(number[1]) - 1
    if plain(cell) not in _WORDS:
        raise UserError(f"{place}: {listed([cell])} is no rating. Write one of {SCALE}.")
    return _WORDS[plain(cell)]

"""A search for titles in a given style. Every title ends where the model ends it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from implicit_summ.text.words import words
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.generators.consensus import most_agreed
from implicit_summ.titles.style.properties import Style, style_of_words

_FEWEST_BEAMS, _TRIES, _OPENINGS = 6, 3, 24
# In ROUGE-1, for the square of a title's distance in words from a predicted length.
_LENGTH_COST = 0.015
# Titles this near to the best in position and abstractedness count as equally good.
_SLACK = 0.1


@dataclass
class Wish:
    """`restore` makes the generator's output a title. `found` are the titles so far.

    `neutral` is the source with no style. It is given where the style is only a prediction.
    `earlier` are titles by the same author.
    """

    source: str
    body: str
    style: Style
    restore: Callable[[str], str]
    neutral: str | None = None
    earlier: Sequence[str] = ()
    found: list[str] = field(default_factory=list)

    def best(self) -> str:
        if self.neutral is None or self.style.words is None:
            return self._nearest()
        likeliest = words(self.found[0])
        # A habit of the author's needs no second opinion.
        if len(likeliest) == self.style.words and likeliest in map(words, self.earlier):
            return self.found[0]
        costs = [_LENGTH_COST * (len(words(own)) - self.style.words) ** 2 for own in self.found]
        return most_agreed(self.found, costs=costs)

    def _nearest(self) -> str:
        return most_agreed(self.found, nearest(self.found, self.body, self.style))

    def words_lacking(self) -> int:
        return (self.style.words or 0) - len(words(self._nearest()))


def steered(generator: TitleGenerator, wishes: Sequence[Wish]) -> list[str]:
    """A word is at least one token, so no title may end before it has a token for each word.

    Where words took several tokens and the titles fell short, the search is run again for longer.
    """
    beams = max(generator.parameters.beams, _FEWEST_BEAMS)
    waiting = [(wish.style.words, wish) for wish in wishes]
    for _ in range(_TRIES):
        _search(generator, waiting, beams)
        waiting = [
            (shortest + lacking + 1, wish)
            for shortest, wish in waiting
            if shortest is not None and (lacking := wish.words_lacking()) > 1
        ]
    # A title's first word mostly settles how long it must be, and beams share that word.
    missed = [
        (wish.style.words, wish)
        for wish in wishes
        if wish.neutral is None and wish.style.words and abs(wish.words_lacking()) > 1
    ]
    _search(generator, missed, 2, _OPENINGS)
    # A prediction can be wrong, so the titles written without it have a say too.
    if unsure := [wish for wish in wishes if wish.neutral is not None]:
        outputs = generator.candidates([wish.neutral for wish in unsure], beams)
        for wish, titles in zip(unsure, outputs, strict=True):
            wish.found += map(wish.restore, titles)
    return [wish.best() for wish in wishes]


def _search(
    generator: TitleGenerator,
    waiting: Sequence[tuple[int | None, Wish]],
    beams: int,
    openings: int | None = None,
) -> None:
    """Add to each wish's titles. It comes with the fewest tokens that they may have."""
    groups: defaultdict[int | None, list[Wish]] = defaultdict(list)
    for shortest, wish in waiting:
        groups[shortest].append(wish)
    for shortest, own in groups.items():
        sources = [wish.source for wish in own]
        outputs = generator.candidates(sources, beams, shortest, openings)
        for wish, titles in zip(own, outputs, strict=True):
            wish.found += map(wish.restore, titles)


def nearest(titles: Sequence[str], body: str, asked: Style) -> list[int]:
    """Their places in `titles`. Length comes first."""
    body_words = words(body)
    styles = {place: style_of_words(words(title), body_words) for place, title in enumerate(titles)}
    places = [place for place, style in styles.items() if style.words] or list(styles)
    for names, slack in ((["words"], 0), (["position", "abstractedness"], _SLACK)):
        gaps = {place: sum(_gap(styles[place], asked, name) for name in names) for place in places}
        places = [place for place in places if gaps[place] <= min(gaps.values()) + slack]
    return places


def _gap(got: Style, asked: Style, name: str) -> float:
    wanted, value = getattr(asked, name), getattr(got, name)
    return 0 if wanted is None else 1 if value is None else abs(value - wanted)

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
class Draft:
    """One message's title in the making. `finish` makes titles of the outputs that may be shown.

    `neutral` is the source with no style. It is given where the style is only a prediction.
    `learnt` tells whether the generator was trained to follow a style.
    """

    source: str
    body: str
    style: Style
    finish: Callable[[Sequence[str]], list[str]]
    neutral: str | None = None
    learnt: bool = True
    found: list[str] = field(default_factory=list)

    def best(self) -> str | None:
        if not self.found:
            return None
        if self.neutral is None or (length := self.style.words) is None:
            return self._nearest()
        costs = [_LENGTH_COST * (len(words(title)) - length) ** 2 for title in self.found]
        return most_agreed(self.found, costs=costs)

    def words_lacking(self) -> int:
        return (self.style.words or 0) - len(words(self._nearest())) if self.found else 0

    def misses_asked_length(self) -> bool:
        return self.neutral is None and bool(self.style.words) and abs(self.words_lacking()) > 1

    def _nearest(self) -> str:
        places = nearest(self.found, self.body, self.style)
        # A generator that is only forced to go on pads its unlikely beams, and those then agree.
        return most_agreed(self.found, places) if self.learnt else self.found[places[0]]


def steered(generator: TitleGenerator, drafts: Sequence[Draft]) -> list[str | None]:
    """A word is at least one token, so no title may end before it has a token for each word.

    Where words took several tokens and the titles fell short, the search is run again for longer.
    """
    beams = max(generator.parameters.beams, _FEWEST_BEAMS)
    waiting = [(draft.style.words, draft) for draft in drafts]
    for _ in range(_TRIES):
        _search(generator, waiting, beams)
        waiting = [
            (shortest + lacking + 1, draft)
            for shortest, draft in waiting
            if shortest is not None and (lacking := draft.words_lacking()) > 1
        ]
    # A title's first word mostly settles how long it must be, and beams share that word.
    missed = [draft for draft in drafts if not draft.found or draft.misses_asked_length()]
    _search(generator, [(draft.style.words, draft) for draft in missed], 2, _OPENINGS)
    # A prediction can be wrong, so the titles written without it have a say too.
    if unsure := [(draft.neutral, draft) for draft in drafts if draft.neutral is not None]:
        found = generator.candidates([source for source, _ in unsure], beams)
        for (_, draft), outputs in zip(unsure, found, strict=True):
            draft.found += draft.finish(outputs)
    return [draft.best() for draft in drafts]


def _search(
    generator: TitleGenerator,
    waiting: Sequence[tuple[int | None, Draft]],
    beams: int,
    openings: int | None = None,
) -> None:
    """Add to each draft's titles. It comes with the fewest tokens that they may have."""
    groups: defaultdict[int | None, list[Draft]] = defaultdict(list)
    for shortest, draft in waiting:
        groups[shortest].append(draft)
    for shortest, drafts in groups.items():
        found = generator.candidates([draft.source for draft in drafts], beams, shortest, openings)
        for draft, outputs in zip(drafts, found, strict=True):
            draft.found += draft.finish(outputs)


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

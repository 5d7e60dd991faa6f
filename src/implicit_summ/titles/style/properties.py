"""A title's length, source position and abstractedness (Tellols et al., section 3)."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from implicit_summ.text.words import words

PROPERTIES = ("words", "position", "abstractedness")
# The values that position and abstractedness are kept and asked for as.
LEVELS = {"position": (0.0, 0.2, 0.4, 0.6, 0.8), "abstractedness": (0.0, 0.25, 0.5, 0.75, 1.0)}


@dataclass(frozen=True, slots=True)
class Style:
    """None is a property that is undefined, or that nobody asks for."""

    words: int | None = None
    position: float | None = None
    abstractedness: float | None = None

    def rounded(self) -> "Style":
        """A position falls to the start of its fifth, and abstractedness to the nearest quarter."""
        position, new = self.position, self.abstractedness
        return Style(
            self.words,
            None if position is None else LEVELS["position"][min(int(5 * position), 4)],
            None if new is None else LEVELS["abstractedness"][int(4 * new + 0.5)],
        )


def style_of(title: str, body: str) -> Style:
    return style_of_words(words(title), words(body))


def style_of_words(title: Sequence[str], body: Sequence[str]) -> Style:
    return Style(len(title), source_position(title, body), abstractedness(title, body))


def abstractedness(title: Sequence[str], body: Sequence[str]) -> float | None:
    """The share of the title's distinct words that the body lacks."""
    distinct = set(title)
    return len(distinct.difference(body)) / len(distinct) if distinct else None


def source_position(title: Sequence[str], body: Sequence[str]) -> float | None:
    """Where the window most like the title starts, over the number of windows.

    Windows are all of one length, so the best ROUGE-1 F is the most words shared. A body shorter
    than its title is one window.
    """
    size = min(len(title), len(body))
    # How many more times each word of the title would count. Below zero, the window has spares.
    room = dict(Counter(title))
    shared, most = 0, 1
    starts: list[int] = []
    for end, word in enumerate(body):
        if word in room:
            shared += room[word] > 0
            room[word] -= 1
        if end >= size and (leaving := body[end - size]) in room:
            room[leaving] += 1
            shared -= room[leaving] > 0
        if shared >= most and end >= size - 1:
            if shared > most:
                most, starts = shared, []
            starts.append(end - size + 1)
    if not starts:
        return None
    # Seeded by the pair, so that its position is the same in every run.
    start = random.Random(" ".join([*title, str(len(body))])).choice(starts)
    return start / (len(body) - size + 1)

"""A style as the generator reads it: a few words before the body, and a mark within it.

Plain text needs no new token, so it works with frozen embeddings and with the 8-bit export.
"""

import random
from dataclasses import dataclass
from itertools import accumulate

from implicit_summ.text.words import word_starts
from implicit_summ.titles.style.earlier import Alike
from implicit_summ.titles.style.properties import Style

_MARK = "=>"
# A position is marked to within this many words, and to within a tenth of a short body.
_STEP = 16
# Of what comes before a far position, only this much is read.
_OPENING = 16
_TITLE_SHARE, _ASCII_TOKENS = 6, 0.25
# The likeness from which an earlier post is introduced by each word.
_INTRODUCTIONS = ((0.6, "same"), (0.3, "close"), (0.12, "related"), (0.0, "other"))
# In training, how often a pair shows nothing, and else how often it shows each part.
_NEUTRAL = 0.2
_SHOWN = {"words": 0.85, "position": 0.25, "abstractedness": 0.35, "earlier": 0.9}


@dataclass(frozen=True)
class Request:
    """`earlier` has titles by the same author, each with its post's likeness to this body.

    A `firm` style is asked for or is a steady habit. Any other is only the likeliest.
    """

    style: Style = Style()  # noqa: RUF009
    earlier: Alike = ()
    firm: bool = False

    def prefix(self, max_words: int) -> str:
        """`max_words` are all that the generator reads. Most of them are left for the body."""
        parts = [] if self.style.words is None else [f"{self.style.words} words"]
        if (level := self.style.rounded().abstractedness) is not None:
            parts.append(f"{level:.0%} new")
        for likeness, title in self.earlier:
            introduction = next(word for least, word in _INTRODUCTIONS if likeness >= least)
            parts.append(f"{introduction}: {_shortened(title, max_words / _TITLE_SHARE)}")
        return "".join(f"{part} | " for part in parts)

    def focused(self, body: str, marked: bool = True) -> str:
        """The body with the position brought within what a generator reads.

        One that knows no mark gets the body from there on, since it draws on what comes first.
        """
        if self.style.position is None:
            return body
        if not (starts := word_starts(body)):
            return body
        windows = max(len(starts) - (self.style.words or 1) + 1, 1)
        step = min(len(starts) // 10 + 1, _STEP)
        first = min(round(self.style.position * windows), windows - 1) // step * step
        if not marked:
            return body[starts[min(first, max(len(starts) - _STEP, 0))] :]
        opening = body[: starts[min(first, _OPENING)]].rstrip()
        return f"{opening} {_MARK} {body[starts[first] :]}".lstrip()

    def thinned(self, rng: random.Random) -> "Request":
        """With parts left out at random, so that a model learns to do without any of them."""
        if rng.random() < _NEUTRAL:
            return Request()
        shown = [name for name, share in _SHOWN.items() if rng.random() < share]
        kept = {name: getattr(self.style, name) for name in shown if name != "earlier"}
        return Request(Style(**kept), self.earlier if "earlier" in shown else ())


def _shortened(title: str, tokens: float) -> str:
    """Outside ASCII, an English model's tokenizer may spend a token on every byte."""
    costs = accumulate(_ASCII_TOKENS if char.isascii() else len(char.encode()) for char in title)
    return title[: sum(cost <= tokens for cost in costs)].rstrip()

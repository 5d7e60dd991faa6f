"""Wrong titles to tell the right ones from."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from implicit_summ.core.errors import UserError

_REDRAWS = 20


def draw_negatives(
    titles: Sequence[str], threads: Sequence[str], rng: np.random.Generator
) -> NDArray[np.int64]:
    """For each pair, the position of a random pair of another thread and another title."""
    title = pd.factorize(np.array([text.casefold() for text in titles], dtype=object))[0]
    thread = pd.factorize(np.array(threads, dtype=object))[0]
    drawn = np.zeros(len(title), dtype=np.int64)
    waiting = np.arange(len(title))
    for _ in range(_REDRAWS):
        drawn[waiting] = rng.integers(len(title), size=len(waiting))
        other = drawn[waiting]
        waiting = waiting[(title[other] == title[waiting]) | (thread[other] == thread[waiting])]
    # Drawing blindly seldom succeeds when most pairs share one title or thread.
    for position in waiting.tolist():
        allowed = np.flatnonzero((title != title[position]) & (thread != thread[position]))
        if not len(allowed):
            raise UserError(
                f"No other thread in its set has a title other than '{titles[position][:60]}', so "
                "there is no wrong title to learn from. Add messages, or check the title column."
            )
        drawn[position] = rng.choice(allowed)
    return drawn

"""The examples and the learning rate of every round, fixed before training starts.

A round is the training between two validations: a share of the budget, or with none an epoch.
"""

from collections.abc import Sequence

import numpy as np

from implicit_summ.config.parameters import CurriculumParameters
from implicit_summ.titles.curriculum.schedules import SCHEDULES, cut_segments

_WARM_UP, _COOL_DOWN = 0.05, 0.2


class Plan:
    def __init__(
        self, scores: Sequence[float], parameters: CurriculumParameters, seed: int
    ) -> None:
        self._seed = seed
        self._budget = parameters.budget
        segments = cut_segments(scores, parameters.segments, seed)
        # Only membership counts: the order within a pool owes nothing to the scores.
        self.pools = [sorted(pool) for pool in SCHEDULES[parameters.schedule](segments)]
        # A schedule of one pool has as many stages as any other. So under a budget it validates as
        # often, and with none it may have as many epochs that bring no gain.
        self.stages = parameters.segments
        self.max_rounds = parameters.max_epochs if self._budget is None else 1

    def positions(self, stage: int, epoch: int) -> list[int]:
        """The round's pairs, shuffled. Stages and epochs count from 1."""
        if self._budget is None:
            return self._shuffled(stage, epoch)
        start, end = (self._budget * done // self.stages for done in (stage - 1, stage))
        if len(self.pools) == 1:
            return self._drawn(1, end)[start:]
        return self._drawn(stage, end - start)

    def rate_share(self, seen: float) -> float:
        """The share of the learning rate after this many examples, rolled back or not.

        It stays level in between: a steady decay would teach the worst segments the hardest.
        """
        if self._budget is None:
            return 1.0
        done = seen / self._budget
        return min(done / _WARM_UP, 1.0, (1 - done) / _COOL_DOWN)

    def _pool(self, stage: int) -> list[int]:
        return self.pools[min(stage, len(self.pools)) - 1]

    def _drawn(self, stage: int, count: int) -> list[int]:
        """No pair comes again until all of the pool have come."""
        passes = count // len(self._pool(stage)) + 1
        return [row for epoch in range(passes) for row in self._shuffled(stage, epoch)][:count]

    def _shuffled(self, stage: int, epoch: int) -> list[int]:
        rng = np.random.default_rng([self._seed, stage, epoch])
        shuffled: list[int] = rng.permutation(self._pool(stage)).tolist()
        return shuffled

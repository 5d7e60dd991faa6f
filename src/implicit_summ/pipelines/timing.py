"""A run's cap on its training pairs, lowered to fit `minutes`."""

from collections.abc import Callable
from pathlib import Path

from implicit_summ import tracking
from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import merge
from implicit_summ.nn.timing import pairs_in_time

# Scoring and the report need the rest.
_TRAINING_SHARE = 0.5


def capped_to_time(
    parameters: Parameters,
    section: str,
    available: int,
    train: Callable[[Parameters], object],
    work: Path,
) -> Parameters:
    """`section` is the group of parameters whose `max_pairs` is lowered."""
    if parameters.minutes is None:
        return parameters

    def capped(pairs: int) -> Parameters:
        return Parameters(**merge(parameters.model_dump(), {f"{section}.max_pairs": pairs}))

    usable = min(available, getattr(parameters, section).max_pairs or available)
    seconds = _TRAINING_SHARE * tracking.current().seconds_left(parameters.minutes)
    key = [section, parameters.model_dump()]
    pairs = pairs_in_time(lambda count: train(capped(count)), usable, seconds, work, key)
    return parameters if pairs == usable else capped(pairs)

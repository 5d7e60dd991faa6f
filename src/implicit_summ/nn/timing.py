"""What fitting any training to `minutes` takes: a timed trial, and a plan that lasts."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from implicit_summ.store.cache import kept

_TRIAL_PAIRS = 500

logger = logging.getLogger(__name__)


def seconds_of(step: Callable[[], object]) -> float:
    started = time.monotonic()
    step()
    return time.monotonic() - started


def lasting_plan(work: Path, key: Any, make: Callable[[], dict[str, int]]) -> dict[str, int]:
    """Timings differ from run to run, and a run can only go on under the plan that it began."""
    plan: dict[str, int] = kept(work, "plans", [key], make)
    return plan


def pairs_in_time(
    train_on: Callable[[int], object], available: int, seconds: float, work: Path, key: Any
) -> int:
    """How many pairs `train_on` can take in these seconds, going by a trial on a few."""
    if available <= _TRIAL_PAIRS:
        return available

    def make() -> dict[str, int]:
        trial = seconds_of(lambda: train_on(_TRIAL_PAIRS))
        pairs = min(max(int(_TRIAL_PAIRS * (seconds - trial) / trial), _TRIAL_PAIRS), available)
        logger.info("The time allows training on %d of %d pairs.", pairs, available)
        return {"pairs": pairs}

    return lasting_plan(work, [key, available], make)["pairs"]

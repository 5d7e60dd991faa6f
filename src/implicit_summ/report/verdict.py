"""One sentence on whether a trained titler is worth using."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from implicit_summ.evaluation.opening import OPENING
from implicit_summ.report.page import FEW_TEST_EXAMPLES

# With fewer pairs than this, more of them help more than any setting does.
_FEW_PAIRS = 1000


def verdict(
    examples: pd.DataFrame, differences: pd.DataFrame, pairs: int, parameters: Mapping[str, Any]
) -> str:
    """`pairs` is how many there were to train on. The real titles of the test set are the judge."""
    gap = differences.set_index(["against", "references", "metric"]).loc[
        [(OPENING, "subject", "rouge1")]
    ]
    found = gap.to_dict("records")[0]
    scores = examples.groupby("system")["subject.rouge1"]
    means, tested = scores.mean(), int(scores.size()["titler"])
    how = {"better": "better than", "worse": "worse than", "tie": "not clearly better than"}
    told = (
        f"On {tested:,} of your messages that it did not train on, this titler is "
        f"{how[found['verdict']]} taking their opening words (ROUGE-1 {means['titler']:.3f} "
        f"against {means[OPENING]:.3f}, a difference of {found['mean']:+.3f} with a 95% interval "
        f"from {found['low']:+.3f} to {found['high']:+.3f})"
    )
    if found["verdict"] == "better":
        return f"{told}."
    unsure = found["verdict"] == "tie" and found["mean"] > 0 and tested < FEW_TEST_EXAMPLES
    mend = _mend(pairs, unsure, parameters)
    return f"{told}, so use the command title with no --model, or {mend}."


def _mend(pairs: int, unsure: bool, parameters: Mapping[str, Any]) -> str:
    if pairs < _FEW_PAIRS:
        return f"train on a few thousand titled messages in place of {pairs:,}"
    if parameters["preset"] not in ("default", "best"):
        return "train again with --preset default"
    if unsure:
        return "test on more messages, by raising split.test_share and evaluation.test_examples"
    return "train for longer with --minutes, on messages whose titles you would like to get"

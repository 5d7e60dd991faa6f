"""One sentence on whether a trained titler or writer is worth using."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from implicit_summ.config.presets import WRITER_PRESETS
from implicit_summ.evaluation.opening import OPENING
from implicit_summ.evaluation.significance import FEWEST_EXAMPLES
from implicit_summ.report.page import FEW_TEST_EXAMPLES


@dataclass(frozen=True)
class Trial:
    """What a kind of model is set beside, and the words for it.

    With fewer than `few_pairs`, more of them help more than any setting does.
    """

    against: str
    references: str
    tested: str
    baseline: str
    without: str
    few_pairs: int
    more_pairs: str
    targets: str


TRIALS = {
    "titler": Trial(
        *(OPENING, "subject", "messages", "taking their opening words"),
        *("the command title with no --model", 1000, "a few thousand titled messages", "titles"),
    ),
    "writer": Trial(
        *("picked_sentences", "summaries_mean", "threads", "the digest's picked sentences"),
        *("the digest with no --writer", 500, "a thousand summaries", "summaries"),
    ),
}


def verdict(
    examples: pd.DataFrame, differences: pd.DataFrame, pairs: int, parameters: Mapping[str, Any]
) -> str:
    """`pairs` is how many there were to train on. What people wrote is the judge."""
    kind = differences["system"].iloc[0]
    trial = TRIALS[kind]
    gap = differences.set_index(["against", "references", "metric"]).loc[
        [(trial.against, trial.references, "rouge1")]
    ]
    found = gap.to_dict("records")[0]
    scores = examples.groupby("system")[f"{trial.references}.rouge1"]
    means, tested = scores.mean(), int(scores.size()[kind])
    if tested < FEWEST_EXAMPLES:
        return (
            f"This {kind} was tested on only {tested} of your {trial.tested}, which is too few to "
            f"tell whether it is better than {trial.baseline} (ROUGE-1 {means[kind]:.3f} against "
            f"{means[trial.against]:.3f}), so {_mend(trial, pairs, True, parameters)}."
        )
    how = {"better": "better than", "worse": "worse than", "tie": "not clearly better than"}
    told = (
        f"On {tested:,} of your {trial.tested} that it did not train on, this {kind} is "
        f"{how[found['verdict']]} {trial.baseline} (ROUGE-1 {means[kind]:.3f} against "
        f"{means[trial.against]:.3f}, a difference of {found['mean']:+.3f} with a 95% interval "
        f"from {found['low']:+.3f} to {found['high']:+.3f})"
    )
    if found["verdict"] == "better":
        return f"{told}."
    unsure = found["verdict"] == "tie" and found["mean"] > 0 and tested < FEW_TEST_EXAMPLES
    return f"{told}, so use {trial.without}, or {_mend(trial, pairs, unsure, parameters)}."


def _mend(trial: Trial, pairs: int, unsure: bool, parameters: Mapping[str, Any]) -> str:
    if pairs < trial.few_pairs:
        return f"train on {trial.more_pairs} in place of {pairs:,}"
    if not any(parameters["preset"] in (n, WRITER_PRESETS[n]) for n in ("default", "best")):
        return "train again with --preset default"
    if unsure:
        return (
            f"test on more {trial.tested}, by raising split.test_share and evaluation.test_examples"
        )
    return (
        f"train for longer with --minutes, on {trial.tested} whose {trial.targets} you would like "
        "to get"
    )

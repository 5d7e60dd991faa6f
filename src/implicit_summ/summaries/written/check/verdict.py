"""The four faults that a claim can have, each weighed from its features by a linear model."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.support import Support

UNSUPPORTED = "no message supports it"
REASONS = {
    "unsupported": UNSUPPORTED,
    "speaker": "someone else said it",
    "added": "it denies what the thread does not",
    "lost": "the thread denies it",
}


@dataclass(frozen=True, slots=True)
class Scale:
    """A claim has the fault if the weighted sum of its features is above the `limit`."""

    weights: dict[str, float]
    limit: float

    def excess(self, features: dict[str, float]) -> float:
        return sum(weight * features[name] for name, weight in self.weights.items()) - self.limit


@cache
def saved_scales() -> dict[str, dict[str, Scale]]:
    """Under "both" for English, and under "words" for where no entailment model can judge."""
    saved = json.loads(files(__package__).joinpath("scales.json").read_text(encoding="utf-8"))
    return {
        kind: {fault: Scale(**scale) for fault, scale in scales.items()}
        for kind, scales in saved["scales"].items()
    }


def possible_faults(claim: Claim, support: Support) -> list[str]:
    speaker = ["speaker"] if support.others else []
    return [*speaker, "unsupported", "added" if claim.reading.denies else "lost"]


def reason_against(claim: Claim, support: Support, scales: dict[str, Scale]) -> str | None:
    for fault in possible_faults(claim, support):
        if scales[fault].excess(support.features) > 0:
            unsaid = fault == "speaker" and support.features["lead"] >= 0
            return UNSUPPORTED if unsaid else REASONS[fault]
    return None

"""The four faults that a claim can have, each weighed from its features by a linear model."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from implicit_summ.summaries.written.check.acts import takes_a_wish_for_a_fact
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
    features = support.features
    for fault in possible_faults(claim, support):
        flatly = fault in ("added", "lost") and features["flatly"]
        if flatly or scales[fault].excess(features) > 0:
            return UNSUPPORTED if fault == "speaker" and features["lead"] >= 0 else REASONS[fault]
    return _plain_fault(claim, support) if "entailed" in features else None


def _plain_fault(claim: Claim, support: Support) -> str | None:
    """What a scale lets pass, since the rest of the claim is so close to its messages."""
    features = support.features
    if features["entailed"] >= 0.5:
        return None
    # The model has then read nearly all that could bear the claim out.
    read = features["read"] > 0.9
    if features["contradicted_closely"] > (0.3 if read else 0.45):
        return REASONS["lost"]
    if takes_a_wish_for_a_fact(claim, support.chosen):
        return "the thread only asks for it"
    invented = read and features["entailed"] < 0.05 and features["missing"] > 0.6
    return UNSUPPORTED if invented or features["stray"] >= 2 else None

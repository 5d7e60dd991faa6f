"""The claims of the thesis's chapter 4, and the rule that gives each its verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from implicit_summ.evaluation.significance import FEWEST_EXAMPLES
from implicit_summ.research.study import published
from implicit_summ.research.study.arms import Arm, Gap, gap_between, seed_gap, seeds_to_settle

HOLDS, FAILS, UNTOLD = "holds", "does not hold", "cannot be told at this budget"
RULE = (
    "Each claim says that one arm is ahead of another. It holds if the 95% interval of the "
    "difference, over examples and seeds, lies above zero. It does not hold if the interval lies "
    "below zero, or if it includes zero and ends below half of the thesis's own ROUGE-1 "
    "difference; that last case needs both arms to reach half of the thesis's scores. Otherwise "
    "it cannot be told, as with an arm that was not run, or one seed on both sides. The intervals "
    "are not corrected for the number of claims."
)
_COLUMNS = [
    *("claim", "section", "corpus", "generator", "segments", "measure"),
    *("gap", "low", "high", "gap_thesis", "verdict", "reason", "needs"),
]

Order = tuple[str, str | None]


@dataclass(frozen=True)
class Claim:
    """That `ahead` is ahead of `behind`, on `corpus` or on any."""

    text: str
    section: str
    ahead: Order
    behind: Order
    pretrained: bool = True
    corpus: str | None = None
    measure: str = "rouge1"


_NONE = ("none", None)
_ONE_PASS, _BABY_STEP, _ANNEALING, _FILTERING = (
    (schedule, "appropriateness")
    for schedule in ("one_pass", "baby_step", "noise_annealing", "filtering")
)
_LENGTH, _SOURCE, _EXTRACTION, _ENTAILMENT, _RANDOM = (
    ("one_pass", score)
    for score in ("target_length", "source_length", "extraction_rate", "entailment", "random")
)
CLAIMS = (
    Claim("One-Pass helps a pretrained model", "4.5.1", _ONE_PASS, _NONE),
    Claim("Noise-Annealing helps a pretrained model", "4.5.1", _ANNEALING, _NONE),
    Claim("Baby step hurts a pretrained model", "4.5.1", _NONE, _BABY_STEP),
    Claim("Noise-Annealing helps a model from scratch", "4.5.1", _ANNEALING, _NONE, False),
    Claim("One-Pass hurts a model from scratch", "4.5.1", _NONE, _ONE_PASS, False),
    Claim("Baby step hurts a model from scratch", "4.5.1", _NONE, _BABY_STEP, False),
    Claim("Appropriateness beats target length", "4.4.2", _ONE_PASS, _LENGTH),
    Claim("Appropriateness beats source length", "table 4.8", _ONE_PASS, _SOURCE),
    Claim("Appropriateness beats extraction rate", "table 4.8", _ONE_PASS, _EXTRACTION),
    Claim("Appropriateness beats entailment", "table 4.8", _ONE_PASS, _ENTAILMENT),
    # The thesis's own One-Pass figures bear these two out on Enron alone.
    Claim("Sorting by extraction rate helps", "table 4.8", _EXTRACTION, _NONE, corpus="aeslc"),
    Claim("Sorting by entailment helps", "table 4.8", _ENTAILMENT, _NONE, corpus="aeslc"),
    Claim(
        "The best stage comes later by appropriateness than by target length",
        *("4.5.5", _ONE_PASS, _LENGTH),
        measure="stage",
    ),
    Claim("Filtering beats One-Pass on Enron", "4.5.6", _FILTERING, _ONE_PASS, corpus="aeslc"),
    Claim("One-Pass beats filtering on Reddit", "4.5.6", _ONE_PASS, _FILTERING, corpus="tifu"),
    Claim(
        "Filtering by appropriateness beats filtering by target length",
        *("4.5.6", _FILTERING, ("filtering", "target_length")),
    ),
    Claim("Appropriateness beats a random order", "our control", _ONE_PASS, _RANDOM),
)


def claim_table(arms: Sequence[Arm]) -> pd.DataFrame:
    """A row for each corpus, generator and K on which the grid tries a claim, and at least one."""
    rows = []
    for claim in CLAIMS:
        tried = [_judged(claim, *pair) for pair in _pairs(claim, arms)]
        named = {"claim": claim.text, "section": claim.section, "measure": claim.measure}
        rows += [named | row for row in tried or [{"verdict": UNTOLD, "reason": "not in the grid"}]]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"segments": "Int64"})


def verdict(gap: Gap | None, expected: float | None = None) -> tuple[str, str]:
    """The verdict by `RULE`, and its reason. `expected` is the thesis's own difference."""
    if gap is None:
        return UNTOLD, "not run"
    if not gap.over_seeds:
        return UNTOLD, "one seed on both sides, or seeds with no spread"
    if gap.over_examples and gap.over_examples.examples < FEWEST_EXAMPLES:
        return UNTOLD, f"fewer than {FEWEST_EXAMPLES} examples"
    if gap.low > 0:
        return HOLDS, "the interval is above zero"
    if gap.high < 0:
        return FAILS, "the interval is below zero"
    if expected is not None and gap.high < expected / 2:
        return FAILS, "under half of the thesis's difference"
    return UNTOLD, "the interval includes zero"


def _pairs(claim: Claim, arms: Sequence[Arm]) -> Iterator[tuple[Arm, Arm]]:
    fitting = [
        arm
        for arm in arms
        if arm.standard
        and arm.pretrained == claim.pretrained
        and claim.corpus in (None, arm.cell.corpus)
    ]
    ahead, behind = (
        [arm for arm in fitting if (arm.cell.schedule, arm.cell.score) == order]
        for order in (claim.ahead, claim.behind)
    )
    return ((first, second) for first in ahead for second in behind if first.matches(second))


def _judged(claim: Claim, ahead: Arm, behind: Arm) -> dict[str, Any]:
    cell, in_stages = ahead.cell, claim.measure == "stage"
    known = published.PEAKS if in_stages else published.ROUGE
    rows = [(cell.corpus, cell.generator, *order) for order in (claim.ahead, claim.behind)]
    theirs = [known[row][0] for row in rows if row in known]
    difference = theirs[0] - theirs[1] if len(theirs) == 2 else None
    gap, expected = None, None
    if in_stages and ahead.records and behind.records:
        gap = seed_gap(ahead.peaks(), behind.peaks())
    elif not in_stages and (gap := gap_between(ahead, behind)) and difference is not None:
        # Two models that have learnt nothing tie, whatever the order would do for better ones.
        ours = [arm.scores(f"{arm.references}.rouge1").mean() for arm in (ahead, behind)]
        expected = difference if min(ours) >= min(theirs) / 2 else None
    judged = dict(zip(("verdict", "reason"), verdict(gap, expected), strict=True))
    if judged["verdict"] == UNTOLD and gap and gap.over_seeds and not in_stages:
        judged["needs"] = _needs(ahead, behind, gap.mean, expected)
    return (
        {"corpus": cell.corpus, "generator": cell.generator, "gap_thesis": difference}
        | {"segments": cell.segments}
        | ({"gap": gap.mean} if gap else {})
        | ({"low": gap.low, "high": gap.high} if gap and gap.over_seeds else {})
        | judged
    )


def _needs(ahead: Arm, behind: Arm, gap: float, expected: float | None) -> str:
    """What would give a verdict, if the difference stayed as it is."""
    size = max(abs(gap), (expected or 0) / 2 - gap)
    figure = f"{ahead.references}.rouge1"
    seeds = seeds_to_settle(ahead.scores(figure), behind.scores(figure), size)
    return "more test examples" if seeds is None else f"{seeds} seeds"

"""An arm: the cells that differ only in their seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from implicit_summ.research.study.cell import Cell, Outcome, Record
from implicit_summ.research.study.grid import same_examples
from implicit_summ.research.study.records import scores_of
from implicit_summ.research.study.significance import Gap, paired_gap
from implicit_summ.titles.generators.registry import GENERATORS

# What may differ between arms that are compared to learn about the order of training.
_ORDER = ("seed", "estimator.", "scores.", "curriculum.schedule", "curriculum.score")


@dataclass(eq=False)
class Arm:
    outcomes: list[Outcome]

    @property
    def cell(self) -> Cell:
        return self.outcomes[0].cell

    @cached_property
    def records(self) -> list[Record]:
        return [outcome.record for outcome in self.outcomes if outcome.record]

    @property
    def pretrained(self) -> bool:
        return self.cell.generator not in GENERATORS

    @property
    def standard(self) -> bool:
        """Whether it can stand in the thesis's tables."""
        return self.cell.label is None and self.cell.split == "test"

    @property
    def references(self) -> str:
        """What it is judged by, as in the thesis: the annotations, where there are any."""
        annotated = "annotations_mean.rouge1" in self.records[0]["scores"]
        return "annotations_mean" if annotated else "subject"

    @property
    def status(self) -> str:
        failed = sum(outcome.failed for outcome in self.outcomes)
        if len(self.records) == len(self.outcomes):
            return "done"
        if not self.records:
            return "failed" if failed else "not run"
        done = f"{len(self.records)} of {len(self.outcomes)} seeds"
        return f"{done}, {failed} failed" if failed else done

    def scores(self, figure: str) -> NDArray[np.float64]:
        """A row for each finished seed, and a column for each example."""
        return np.array([scores_of(record, figure) for record in self.records])

    def peaks(self) -> list[int]:
        """For each seed, the first stage to reach its best development score."""
        bests = (
            max(record["rounds"], key=lambda done: done["dev_rouge1"]) for record in self.records
        )
        return [best["stage"] for best in bests]

    def matches(self, other: "Arm") -> bool:
        """Whether the two differ in nothing but the order of training."""
        return self._conditions == other._conditions and same_examples(self.cell, other.cell)

    @cached_property
    def _conditions(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.cell.settings.items() if not name.startswith(_ORDER)
        }


def arms_of(outcomes: Sequence[Outcome]) -> list[Arm]:
    grouped: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        grouped.setdefault(outcome.cell.arm, []).append(outcome)
    return [Arm(seeds) for seeds in grouped.values()]


def control_of(arm: Arm, arms: Sequence[Arm]) -> Arm | None:
    """The first arm of the block that it names, or else the matching one with no curriculum."""
    if block := arm.cell.against:
        found = [
            other
            for other in arms
            if any(block in outcome.cell.blocks for outcome in other.outcomes)
            and same_examples(arm.cell, other.cell)
        ]
    elif arm.cell.schedule == "none":
        return None
    else:
        found = [other for other in arms if other.cell.schedule == "none" and arm.matches(other)]
    return next((other for other in found if other is not arm), None)


def gap_between(first: Arm, second: Arm, metric: str = "rouge1") -> Gap | None:
    """None unless both have finished cells, all on the same data."""
    pairs = {record["data"].partition("+")[0] for record in first.records + second.records}
    if not (first.records and second.records) or len(pairs) > 1:
        return None
    figure = f"{first.references}.{metric}"
    return paired_gap(first.scores(figure), second.scores(figure))

"""What the cells still to do will cost."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from implicit_summ.research.study.cell import Cell, Record
from implicit_summ.titles.curriculum.schedules import SCHEDULES, cut_segments
from implicit_summ.titles.generators.registry import GENERATORS

# Examples trained on, or titles written, in a second: rough, and for two cores with no GPU.
_PRETRAINED_RATE, _SCRATCH_RATE = 2, 40
# With no budget, a stage has at least one epoch that gains and one that does not.
_EPOCHS = 2


@dataclass(frozen=True)
class Cost:
    examples: int
    seconds: float
    basis: str


def cost_of(cell: Cell, pairs: pd.DataFrame, records: Sequence[Record]) -> Cost:
    """By the speed of the finished cells of the same generator, validation included."""
    sizes, model = pairs["split"].value_counts(), cell.settings["generator.model"]
    examples = _examples(cell, int(sizes["train"]))
    titles = min(int(sizes[cell.split]), cell.parameters.evaluation.test_examples or math.inf)
    alike = [record for record in records if record["settings"]["generator.model"] == model]
    if not alike:
        rate = _SCRATCH_RATE if model in GENERATORS else _PRETRAINED_RATE
        basis = f"a rough {rate} examples a second, as on two cores"
        return Cost(examples, (examples + titles) / rate, basis)
    seconds = examples * _ratio(alike, "training_seconds", "examples_seen")
    seconds += titles * _ratio(alike, "scoring_seconds", "examples")
    return Cost(examples, seconds, "the speed of its finished cells")


def total(costs: Mapping[str, Cost]) -> str:
    examples = sum(cost.examples for cost in costs.values())
    seconds = sum(cost.seconds for cost in costs.values())
    return f"{len(costs)} to do, {examples:,} examples, about {duration(seconds)}"


def duration(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    return f"{minutes} min" if minutes < 100 else f"{minutes / 60:.1f} h"


def _examples(cell: Cell, pairs: int) -> int:
    curriculum = cell.parameters.curriculum
    if curriculum.budget is not None:
        return curriculum.budget
    pools = SCHEDULES[curriculum.schedule](cut_segments(range(pairs), curriculum.segments, 0))
    stages_a_pool = curriculum.segments // len(pools)
    return min(_EPOCHS, curriculum.max_epochs) * stages_a_pool * sum(map(len, pools))


def _ratio(records: Sequence[Record], over: str, under: str) -> float:
    return float(sum(record[over] for record in records) / sum(record[under] for record in records))

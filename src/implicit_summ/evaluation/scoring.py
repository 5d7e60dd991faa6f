"""Any systems' ROUGE on matched examples, and the differences between them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import combinations, product
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from implicit_summ.core.progress import progress
from implicit_summ.evaluation.matching import Example
from implicit_summ.evaluation.rouge import METRICS, Rouge
from implicit_summ.evaluation.significance import compare, estimate
from implicit_summ.output.journal import Journal
from implicit_summ.text.words import words

EXAMPLES_AT_ONCE = 500
# How the scores against several references become one.
_OVER: dict[str, Callable[[list[float]], float]] = {"mean": fmean, "best": max}
_FEWEST_FOR_INTERVALS = 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evaluation:
    """Figures are F-measures from 0 to 1.

    `results` has a record for each system, `over` ("mean" or "best") and metric; `differences`
    has one for each two systems too. `scores[system]` is indexed by example, `over` and metric.
    """

    references: str
    stemming: bool
    examples: list[Example]
    signatures: dict[str, str]
    scores: dict[str, NDArray[np.float64]]
    results: list[dict[str, Any]]
    differences: list[dict[str, Any]]

    @property
    def systems(self) -> list[str]:
        return list(self.scores)

    def system_records(self) -> list[dict[str, Any]]:
        """For each system, its means over the references, and then all of its figures."""
        records = []
        for system in self.systems:
            results = [row for row in self.results if row["system"] == system]
            outputs = [example.outputs[system] for example in self.examples]
            records.append(
                {"system": system}
                | {row["metric"]: row["mean"] for row in results if row["over"] == "mean"}
                | {
                    "signature": self.signatures["mean"],
                    "references": self.references,
                    "examples": len(outputs),
                    "empty": sum(not output.strip() for output in outputs),
                    "words": fmean(len(words(output)) for output in outputs),
                    "results": results,
                    "differences": [row for row in self.differences if row["system"] == system],
                }
            )
        return records

    def example_records(self, text: bool = True) -> Iterator[dict[str, Any]]:
        """One for each example and system. Without `text` there is no id, which may be a name."""
        columns = [
            metric if over == "mean" else f"{metric}_{over}"
            for over, metric in product(self.signatures, METRICS)
        ]
        for (place, example), system in product(enumerate(self.examples), self.systems):
            output = example.outputs[system]
            told = {"id": example.id, "output": output, "references": example.references}
            yield (
                {"example": example.number, "system": system}
                | (told if text else {})
                | {"words": len(words(output))}
                | dict(zip(columns, self.scores[system][place].ravel().tolist(), strict=True))
            )


def score(
    examples: list[Example],
    systems: Sequence[str],
    kind: str,
    stemming: bool,
    journal: Journal | None = None,
) -> Evaluation:
    """With a `journal`, what an interrupted run has scored is not scored again."""
    if len(examples) < _FEWEST_FOR_INTERVALS:
        logger.warning(
            "With only %d examples, the intervals and verdicts mean little.", len(examples)
        )
    rouge = Rouge(stemming)
    several = any(len(example.references) > 1 for example in examples)
    overs = list(_OVER) if several else ["mean"]
    splits = {example.split or "all" for example in examples}
    split = splits.pop() if len(splits) == 1 else "all"
    signatures = {
        over: rouge.signature(f"{kind}_{over}" if several else kind, split, len(examples))
        for over in overs
    }
    scores = _scores(examples, systems, overs, rouge, journal)
    figures = [
        (
            {"over": over, "metric": metric, "signature": signatures[over]},
            {system: table[:, row, column] for system, table in scores.items()},
        )
        for (row, over), (column, metric) in product(enumerate(overs), enumerate(METRICS))
    ]
    results = [
        {"system": system} | figure | asdict(estimate(values[system]))
        for system, (figure, values) in product(systems, figures)
    ]
    differences = []
    for (system, other), (figure, values) in product(combinations(systems, 2), figures):
        gap = compare(values[system], values[other])
        differences.append({"system": system, "against": other} | figure | gap.columns())
    return Evaluation(kind, stemming, examples, signatures, scores, results, differences)


def _scores(
    examples: Sequence[Example],
    systems: Sequence[str],
    overs: Sequence[str],
    rouge: Rouge,
    journal: Journal | None,
) -> dict[str, NDArray[np.float64]]:
    parts = []
    with progress("Scoring", len(examples), "examples") as bar:
        for start in range(0, len(examples), EXAMPLES_AT_ONCE):
            batch = [
                (example.references, [example.outputs[system] for system in systems])
                for example in examples[start : start + EXAMPLES_AT_ONCE]
            ]
            compute = partial(_batch_scores, batch, overs, rouge)
            inputs = [batch, overs, rouge.stemming]
            parts.append(np.array(journal.once(inputs, compute) if journal else compute()))
            bar.update(len(batch))
    return dict(zip(systems, np.concatenate(parts).swapaxes(0, 1), strict=True))


def _batch_scores(
    batch: Sequence[tuple[list[str], list[str]]], overs: Sequence[str], rouge: Rouge
) -> list[Any]:
    """Indexed by example, system, `over` and metric."""
    found = []
    for references, outputs in batch:
        # Systems often agree, and an output need be scored only once.
        each = {output: rouge.each(output, references) for output in set(outputs)}
        found.append(
            [[[_OVER[o](each[output][m]) for m in METRICS] for o in overs] for output in outputs]
        )
    return found

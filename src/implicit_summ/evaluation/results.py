"""From systems' outputs to the per-example table, the result table and the differences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from itertools import product
from statistics import fmean

import pandas as pd

from implicit_summ.evaluation.rouge import METRICS, Rouge
from implicit_summ.evaluation.significance import compare, estimate
from implicit_summ.text.words import words

_OVER_ANNOTATIONS: dict[str, Callable[[list[float]], float]] = {
    "annotations_mean": fmean,
    "annotations_best": max,
}
# The last two are for summaries: the mean over the written ones, or the reply where there are none.
REFERENCES = ("subject", *_OVER_ANNOTATIONS, "summaries_mean", "reply")


def example_scores(
    pairs: pd.DataFrame, outputs: Mapping[str, Sequence[str]], rouge: Rouge
) -> pd.DataFrame:
    """A row for each system and pair, with a column such as `subject.rouge1` for each figure.

    The annotations count only when every pair has some.
    """
    annotated = all(len(annotations) for annotations in pairs["annotations"])
    rows = []
    for system, titles in outputs.items():
        for pair, output in zip(pairs.to_dict("records"), titles, strict=True):
            row = {"system": system, "id": pair["id"], "output": output, "subject": pair["title"]}
            row["words"] = len(words(output))
            for metric, (score,) in rouge.each(output, [pair["title"]]).items():
                row[f"subject.{metric}"] = score
            if annotated:
                scores = rouge.each(output, list(pair["annotations"]))
                for (kind, combine), metric in product(_OVER_ANNOTATIONS.items(), METRICS):
                    row[f"{kind}.{metric}"] = combine(scores[metric])
            rows.append(row)
    return pd.DataFrame(rows)


def result_table(examples: pd.DataFrame, rouge: Rouge, split: str) -> pd.DataFrame:
    """Each system's mean for each kind of reference and metric, with interval and signature."""
    return pd.DataFrame(
        {"system": system, "references": kind, "metric": metric}
        | asdict(estimate(rows[f"{kind}.{metric}"]))
        | {"words": rows["words"].mean(), "signature": rouge.signature(kind, split, len(rows))}
        for system, rows in examples.groupby("system", sort=False)
        for kind, metric in _figures(examples)
    )


def difference_table(examples: pd.DataFrame, system: str, rouge: Rouge, split: str) -> pd.DataFrame:
    """`system` minus each other system, paired by id."""
    by_system = {
        str(name): rows.set_index("id").sort_index() for name, rows in examples.groupby("system")
    }
    ours = by_system.pop(system)
    rows = []
    for (other, theirs), (kind, metric) in product(by_system.items(), _figures(examples)):
        if not ours.index.equals(theirs.index):
            raise ValueError(f"{system} and {other} were scored on different examples.")
        gap = compare(ours[f"{kind}.{metric}"], theirs[f"{kind}.{metric}"])
        rows.append(
            {"system": system, "against": other, "references": kind, "metric": metric}
            | gap.columns()
            | {"signature": rouge.signature(kind, split, len(ours))}
        )
    return pd.DataFrame(rows)


def _figures(examples: pd.DataFrame) -> list[tuple[str, str]]:
    return [figure for figure in product(REFERENCES, METRICS) if ".".join(figure) in examples]

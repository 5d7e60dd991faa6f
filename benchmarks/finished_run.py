"""What the last quotes run of a Kedro environment learnt from, and was tested on."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd
import yaml

import implicit_summ
from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import merge, resolve
from implicit_summ.research.ran_on import ran_on
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.summaries.extractive.evaluation_sets import (
    EvaluationSet,
    make_test_sets,
    reference_documents,
)


@dataclass(frozen=True)
class Run:
    given: dict[str, object]
    inputs: pd.DataFrame
    test_sets: list[EvaluationSet]
    work: Path

    def parameters(self, changes: dict[str, object]) -> Parameters:
        return resolve(merge(self.given, changes))

    @cached_property
    def data(self) -> str:
        return fingerprint(*(list(self.inputs[name]) for name in ("id", "split", "text")))

    def ran_on(self) -> dict[str, object]:
        pairs = self.inputs["split"].value_counts().to_dict()
        device = self.parameters({}).device
        return ran_on(device) | {"given": self.given, "data": self.data, "pairs": pairs}


def latest_inputs(name: str) -> pd.DataFrame:
    versions = sorted(Path("data/05_model_input", name).glob("reply_inputs.parquet/*/*"))
    if not versions:
        raise SystemExit(f"First run `kedro run --pipeline=quotes` with the name {name}.")
    return pd.read_parquet(versions[-1])


def finished_run(environment: str, changes: dict[str, object] | None = None) -> Run:
    given = yaml.safe_load(Path("conf", environment, "parameters.yml").read_text(encoding="utf-8"))
    given = merge(given, changes or {})
    parameters = resolve(given)
    inputs, summarizer = latest_inputs(parameters.name), parameters.summarizer
    sets = {
        name: reference_documents(
            name, list(implicit_summ.read(path)), summarizer.min_summary_words
        )
        for name, path in summarizer.references.items()
        if path is not None
    }
    test_sets = make_test_sets(sets, inputs, parameters.evaluation.test_examples)
    return Run(given, inputs, test_sets, Path("data/work", parameters.name))

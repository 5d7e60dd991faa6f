"""Methods side by side: each one's setting chosen on development data, then tested once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import pandas as pd

from implicit_summ.core.progress import progress
from implicit_summ.evaluation.results import difference_table, result_table
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.summaries.extractive.document import Scorer
from implicit_summ.summaries.extractive.evaluation_sets import EvaluationSet
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import select, summaries_by
from implicit_summ.text.sentences import length_of

# A method's settings, such as a model's epochs, each by a name for the report.
Settings = Mapping[str, Scorer]


@dataclass(frozen=True)
class Choice:
    """Each method's best setting for one test set and length: its name, and the method so set."""

    test_set: EvaluationSet
    length: Length
    settings: dict[str, tuple[str, Scorer]]

    def methods(self) -> dict[str, Scorer]:
        """Those that read no reference."""
        return {name: scorer for name, (_, scorer) in self.settings.items() if name != "oracle"}


def choose_settings(
    methods: Mapping[str, Settings],
    test_sets: Sequence[EvaluationSet],
    lengths: Sequence[Length],
    rouge: Rouge,
) -> list[Choice]:
    """By development ROUGE-1. Of equals, the first wins."""
    cases = [(test_set, length) for test_set in test_sets for length in lengths]
    total = len(cases) * sum(len(settings) for settings in methods.values() if len(settings) > 1)
    with progress("Choosing settings", total, "settings") as bar:

        def best(settings: Settings, test_set: EvaluationSet, length: Length) -> tuple[str, Scorer]:
            def figure(name: str) -> float:
                bar.update()
                summaries = summaries_by(settings[name], test_set.dev, length)
                return rouge.mean_rouge1(summaries, [each.references for each in test_set.dev])

            name = max(settings, key=figure) if len(settings) > 1 else next(iter(settings))
            return name, settings[name]

        return [
            Choice(*case, {method: best(settings, *case) for method, settings in methods.items()})
            for case in cases
        ]


def summary_scores(choices: Sequence[Choice], rouge: Rouge) -> pd.DataFrame:
    """A row for each test set, length, method and text."""
    rows = []
    total = sum(len(choice.test_set.test) * len(choice.settings) for choice in choices)
    with progress("Testing", total, "summaries") as bar:
        for choice in choices:
            test_set, length = choice.test_set, choice.length
            for system, (setting, scorer) in choice.settings.items():
                case = {
                    "set": test_set.name,
                    "length": str(length),
                    "system": system,
                    "setting": setting,
                }
                for document, scores in zip(
                    test_set.test, scorer(test_set.test, length), strict=True
                ):
                    chosen = select(document, scores, length)
                    output = " ".join(chosen.values())
                    figures = rouge.each(output, document.references).items()
                    rows.append(
                        case
                        | {"id": document.id, "output": output, "selected": list(chosen)}
                        | {"words": length_of(output)}
                        | {
                            f"{test_set.references}.{metric}": fmean(values)
                            for metric, values in figures
                        }
                    )
                    bar.update()
    return pd.DataFrame(rows)


def summary_tables(
    examples: pd.DataFrame, systems: Sequence[str], rouge: Rouge
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every method's figures, and each of `systems` less each other method."""
    results, differences = [], []
    for (name, length), of_case in examples.groupby(["set", "length"], sort=False):
        case = {"set": str(name), "length": str(length)}
        table = result_table(of_case, rouge, case["set"])
        settings = of_case.groupby("system")["setting"].first()
        results.append(table.assign(**case, setting=table["system"].map(settings)))
        differences += [
            difference_table(of_case, system, rouge, case["set"]).assign(**case)
            for system in systems
        ]
    return pd.concat(results, ignore_index=True), pd.concat(differences, ignore_index=True)

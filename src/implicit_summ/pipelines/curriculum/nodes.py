"""The nodes. Each imports its heavy libraries itself, so that a mistake is told at once."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ import tracking
from implicit_summ.config.parameters import EvaluationParameters, Parameters
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.pipelines.curriculum.checks import check_models, check_pairs

Table = pd.DataFrame

# The best number of opening words is found on this many development pairs.
_OPENINGS_TRIED = 500

logger = logging.getLogger(__name__)


def check_run(pairs: Table, dropped: Table, parameters: dict[str, Any]) -> bool:
    checked = Parameters(**parameters)
    check_pairs(pairs, dropped, checked)
    check_models(pairs, checked)
    sizes = pairs["split"].value_counts()
    logger.info(
        "%d pairs to train on, %d for development and %d to test; %d messages dropped.",
        *(sizes["train"], sizes["dev"], sizes["test"], len(dropped)),
    )
    return True


def mask_names(pairs: Table, parameters: dict[str, Any], work: Path, _checked: bool) -> Table:
    return model_inputs(pairs, Parameters(**parameters), work / "names.sqlite")


def train_estimator(pairs: Table, parameters: dict[str, Any], work: Path, _checked: bool) -> Any:
    from implicit_summ.titles.appropriateness.scoring import fitted_estimator

    return fitted_estimator(pairs, Parameters(**parameters), work)


def score_pairs(pairs: Table, estimator: Any, parameters: dict[str, Any], work: Path) -> Table:
    from implicit_summ.titles.appropriateness import scores, scoring

    table = scores.score_pairs(pairs, _keeping_vectors(estimator, work))
    return scoring.with_asked_score(table, pairs, Parameters(**parameters), work)


def assess_estimator(pairs: Table, estimator: Any, work: Path) -> dict[str, dict[str, float]]:
    from implicit_summ.titles.appropriateness.assessment import assess

    return assess(_keeping_vectors(estimator, work), of_split(pairs, "test"))


def _keeping_vectors(estimator: Any, work: Path) -> Any:
    """The catalog opens an estimator without the vectors that its training computed."""
    if hasattr(estimator, "embedder"):
        estimator.embedder.work = work
    return estimator


def train_titler(
    inputs: Table, scores: Table, parameters: dict[str, Any], work: Path, pairs: Table
) -> tuple[Any, Table]:
    from implicit_summ.titles import training
    from implicit_summ.titles.timing import fit_to_minutes

    checked, run = Parameters(**parameters), tracking.current()
    if checked.minutes is not None:
        tested, left = len(of_split(scores, "test")), run.seconds_left(checked.minutes)
        checked = fit_to_minutes(inputs, tested, checked, left, work)
    titler, rounds = training.train_titler(
        inputs, scores, checked, work / "checkpoints", run.log_round, pairs
    )
    return titler, Table(map(asdict, rounds))


def title_test_set(pairs: Table, titler: Any, evaluation: EvaluationParameters) -> Table:
    from implicit_summ.evaluation.baselines import baseline_titles
    from implicit_summ.evaluation.opening import OPENING, best_length, opening
    from implicit_summ.evaluation.results import example_scores
    from implicit_summ.evaluation.rouge import Rouge

    # A run that was fitted to a time states how many it can afford.
    size = titler.training.get("test_examples", evaluation.test_examples)
    test = fixed_subset(of_split(pairs, "test"), size)
    texts = list(test["text"])
    baselines = baseline_titles(texts, list(of_split(pairs, "train")["title"]))
    rouge, dev = Rouge(evaluation.stemming), fixed_subset(of_split(pairs, "dev"), _OPENINGS_TRIED)
    length = best_length(list(dev["text"]), list(dev["title"]), rouge)
    baselines[OPENING] = [opening(text, length) for text in texts]
    outputs = {"titler": titler.titles(texts, cut=False, guard=evaluation.guard)} | baselines
    # The parameters may say "auto".
    return example_scores(test, outputs, rouge).assign(generator=titler.generator.parameters.model)


def compare_systems(examples: Table, evaluation: EvaluationParameters) -> tuple[Table, Table]:
    """The trained model's rows come first."""
    from implicit_summ.evaluation.results import difference_table, result_table
    from implicit_summ.evaluation.rouge import Rouge

    rouge = Rouge(evaluation.stemming)
    results, trained = result_table(examples, rouge, "test"), examples["system"].iloc[0]
    for row in results.query(f"system == '{trained}' and metric == 'rouge1'").to_dict("records"):
        logger.info("ROUGE-1 {mean:.3f} [{low:.3f}, {high:.3f}]  {signature}".format_map(row))
    return results, difference_table(examples, trained, rouge, "test")


def write_report(parameters: dict[str, Any], **tables: Any) -> str:
    from implicit_summ.report.curriculum import curriculum_report

    return curriculum_report(parameters=Parameters(**parameters).model_dump(), **tables)

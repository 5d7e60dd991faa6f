"""The nodes that a writer has of its own."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.corpus.parents import link_quoted_parents
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.pipelines.curriculum import nodes as curriculum
from implicit_summ.pipelines.curriculum.checks import check_models
from implicit_summ.pipelines.writer.checks import check_pairs, check_preset

Table = pd.DataFrame

logger = logging.getLogger(__name__)


def make_summary_pairs(
    items: Iterator[Message | Unreadable],
    given: list[dict[str, list[str]]],
    excluded: list[str],
    parameters: dict[str, Any],
) -> tuple[Table, Table, dict[str, Any]]:
    from implicit_summ.summaries.written.pairs import summarised_threads, summary_pairs

    checked = Parameters(**parameters)
    check_preset(checked)
    messages = list(link_quoted_parents(item for item in items if isinstance(item, Message)))
    threads = summarised_threads(messages, given, checked.writer.column)
    pairs, dropped = summary_pairs(threads, checked, EvaluationTexts(excluded))
    held_out = set(pairs["thread"][pairs["split"] != "train"])
    return pairs, dropped, {t.messages[0].id: t for t in threads if t.messages[0].id in held_out}


def check_run(pairs: Table, dropped: Table, parameters: dict[str, Any]) -> bool:
    from implicit_summ.summaries.written.check.checker import Checker

    checked = Parameters(**parameters)
    check_pairs(pairs, dropped, checked)
    check_models(pairs, checked)
    Checker(checked.device).load()
    sizes = pairs["split"].value_counts()
    logger.info(
        "%d pairs to train on, %d for development and %d to test; %d threads dropped.",
        *(sizes["train"], sizes["dev"], sizes["test"], len(dropped)),
    )
    return True


def train_writer(
    inputs: Table, scores: Table, parameters: dict[str, Any], work: Path, pairs: Table
) -> tuple[Any, Table]:
    from implicit_summ.summaries.written.trained import TrainedWriter

    titler, rounds = curriculum.train_titler(inputs, scores, parameters, work, pairs)
    training = titler.training | {"reads": pairs["reads"].iloc[0]}
    return TrainedWriter(titler.generator, titler.preparation, training), rounds


def write_test_set(
    pairs: Table, threads: dict[str, Any], writer: Any, parameters: dict[str, Any]
) -> Table:
    from implicit_summ.summaries.written.comparison import compared

    checked = Parameters(**parameters)
    size = writer.training.get("test_examples", checked.evaluation.test_examples)
    test, dev = fixed_subset(of_split(pairs, "test"), size), of_split(pairs, "dev")
    tested, tuning = ([threads[name] for name in part["thread"].unique()] for part in (test, dev))
    examples = compared(tested, tuning, writer, checked.evaluation.stemming, checked.device)
    return examples.assign(generator=writer.generator.parameters.model)

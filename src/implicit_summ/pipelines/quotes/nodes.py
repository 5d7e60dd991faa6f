"""The nodes. Each imports its heavy libraries itself, so that a mistake is told at once."""

import logging
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.parameters import Parameters, SummarizerParameters
from implicit_summ.core.message import SPLITS, Message
from implicit_summ.corpus.reply_inputs import reply_inputs
from implicit_summ.corpus.tables import of_split
from implicit_summ.pipelines.quotes.checks import check_inputs, check_models
from implicit_summ.pipelines.timing import capped_to_time
from implicit_summ.summaries.extractive.evaluation_sets import (
    EvaluationSet,
    make_test_sets,
    reference_documents,
)

Table = pd.DataFrame
Methods = dict[str, Any]

logger = logging.getLogger(__name__)


def prepare_replies(
    pairs: Table,
    dropped: Table,
    messages: Table,
    references: dict[str, list[Message]],
    parameters: dict[str, Any],
) -> tuple[Table, list[EvaluationSet]]:
    checked = Parameters(**parameters)
    summarizer = checked.summarizer
    sets = {
        name: reference_documents(name, found, summarizer.min_summary_words)
        for name, found in references.items()
    }
    evaluated = [" ".join(document.sentences) for each in sets.values() for document in each]
    inputs = reply_inputs(pairs, messages, evaluated, summarizer.hold_out_quotes)
    check_inputs(inputs, dropped)
    check_models(checked)
    sizes = inputs["split"].value_counts()
    logger.info("%d reply pairs to train on, %d for development and %d to test.", *sizes[[*SPLITS]])
    return inputs, make_test_sets(sets, inputs, checked.evaluation.test_examples)


def learn_from_replies(inputs: Table, parameters: dict[str, Any], work: Path) -> Methods:
    from implicit_summ.summaries.extractive.training import reply_methods

    return reply_methods(inputs, _in_time(Parameters(**parameters), "ranker", inputs, work), work)


def train_quote_extractor(
    inputs: Table, parameters: dict[str, Any], work: Path
) -> tuple[Methods, dict[str, Any]]:
    from implicit_summ.summaries.extractive.training import iqe_methods

    checked = Parameters(**parameters)
    if checked.summarizer.trains_iqe():
        return iqe_methods(inputs, _in_time(checked, "iqe", inputs, work), work)
    logger.info("Left out. summarizer.compare_iqe=true trains it.")
    return {}, {}


def choose_settings(
    ours: Methods,
    iqe: Methods,
    test_sets: list[EvaluationSet],
    inputs: Table,
    parameters: dict[str, Any],
    work: Path,
) -> tuple[Any, Any]:
    from implicit_summ.summaries.extractive.training import (
        baseline_methods,
        choose,
        chosen_summarizer,
    )

    checked = Parameters(**parameters)
    choices = choose(ours | iqe | baseline_methods(checked, work), test_sets, checked.summarizer)
    # The model's card counts the pairs that it was given.
    used = _in_time(checked, "iqe" if checked.summarizer.model == "iqe" else "ranker", inputs, work)
    return choices, chosen_summarizer(choices, inputs, used)


def _in_time(parameters: Parameters, section: str, inputs: Table, work: Path) -> Parameters:
    from implicit_summ.summaries.extractive.training import iqe_methods, reply_methods

    train = partial(iqe_methods if section == "iqe" else reply_methods, inputs, work=work)
    return capped_to_time(parameters, section, len(of_split(inputs, "train")), train, work)


def summarize_test_sets(choices: Any, summarizer: SummarizerParameters) -> Table:
    from implicit_summ.evaluation.rouge import Rouge
    from implicit_summ.summaries.extractive.comparison import summary_scores

    return summary_scores(choices, Rouge(summarizer.stemming))


def compare_summaries(examples: Table, summarizer: SummarizerParameters) -> tuple[Table, Table]:
    from implicit_summ.evaluation.rouge import Rouge
    from implicit_summ.summaries.extractive.comparison import summary_tables

    systems = [name for name in ("replies", "iqe", "coverage") if name in set(examples["system"])]
    results, differences = summary_tables(examples, systems, Rouge(summarizer.stemming))
    ours = results[(results["system"] == summarizer.model) & (results["metric"] == "rouge1")]
    for row in ours.to_dict("records"):
        line = "ROUGE-1 at {length}: {mean:.3f} [{low:.3f}, {high:.3f}]  {signature}"
        logger.info(line.format_map(row))
    return results, differences


def analyse_quotes(
    choices: Any, inputs: Table, summarizer: SummarizerParameters
) -> tuple[Table, Table, Table]:
    from implicit_summ.evaluation.rouge import Rouge
    from implicit_summ.summaries.extractive import analyses

    rouge = Rouge(summarizer.stemming)
    counted = [choice for choice in choices if choice.length.words is None]
    return (
        analyses.quote_precision(analyses.quote_hits(inputs, counted[0].methods())),
        analyses.quotes_as_summaries(inputs, rouge),
        pd.concat(
            [analyses.rouge_by_pagerank(each.test_set, each.methods(), rouge) for each in counted],
            ignore_index=True,
        ),
    )


def draw_summary_plots(**tables: Any) -> dict[str, str]:
    from implicit_summ.report.summary_figures import summary_plots

    return summary_plots(**tables)


def write_summary_report(parameters: dict[str, Any], **tables: Any) -> str:
    from implicit_summ.report.summaries import summary_report

    return summary_report(parameters=Parameters(**parameters).model_dump(), **tables)

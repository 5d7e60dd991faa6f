"""The nodes and their graph. Each imports its heavy libraries, so a mistake is told at once."""

import logging
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from kedro.pipeline import Pipeline

from implicit_summ.config.parameters import Parameters, SummarizerParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import require
from implicit_summ.core.message import SPLITS, Message
from implicit_summ.corpus.reply_inputs import HELD_OUT, reply_inputs
from implicit_summ.corpus.splits import MIN_THREADS
from implicit_summ.corpus.tables import of_split
from implicit_summ.pipelines.ingest import pipeline as ingest
from implicit_summ.pipelines.node import QUIET, node
from implicit_summ.pipelines.timing import capped_to_time
from implicit_summ.summaries.extractive.evaluation_sets import (
    EvaluationSet,
    make_test_sets,
    reference_documents,
)
from implicit_summ.text.language import warn_of_other_language

_ANALYSES = ["quote_precision", "quotes_as_summaries", "rouge_by_pagerank"]
_PLOTTED = {"results": "summary_results", "iqe": "iqe_record"} | {name: name for name in _ANALYSES}
_REPORTED = _PLOTTED | {
    "inputs": "reply_inputs",
    "dropped": "dropped_replies",
    "test_sets": "summary_trials",
    "examples": "summary_scores",
    "differences": "summary_differences",
    "plots": "summary_plots",
    "parameters": "parameters",
}
Table = pd.DataFrame
Methods = dict[str, Any]

logger = logging.getLogger(__name__)


def create_pipeline() -> Pipeline:
    read = ["reply_pairs", "dropped_replies", "messages", "reference_messages", "parameters"]
    learnt_from, summarizer = ["reply_inputs", "parameters", "work_folder"], "params:summarizer"
    return ingest.create_pipeline().to_outputs("reply_pairs") + Pipeline(
        [
            node(prepare_replies, read, ["reply_inputs", "summary_trials"], QUIET),
            node(learn_from_replies, learnt_from, "reply_methods"),
            node(train_quote_extractor, learnt_from, ["iqe_methods", "iqe_record"]),
            node(
                choose_settings,
                ["reply_methods", "iqe_methods", "summary_trials", *learnt_from],
                ["chosen_methods", "summarizer"],
            ),
            node(summarize_test_sets, ["chosen_methods", summarizer], "summary_scores"),
            node(
                compare_summaries,
                ["summary_scores", summarizer],
                ["summary_results", "summary_differences"],
            ),
            node(analyse_quotes, ["chosen_methods", "reply_inputs", summarizer], _ANALYSES),
            node(draw_summary_plots, _PLOTTED, "summary_plots"),
            node(write_summary_report, _REPORTED, "summary_report"),
        ]
    )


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
    warn_of_other_language(messages["text"].array, checked.language)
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
    from implicit_summ.report.summaries import summary_plots

    return summary_plots(**tables)


def write_summary_report(parameters: dict[str, Any], **tables: Any) -> str:
    from implicit_summ.report.summaries import summary_report

    return summary_report(parameters=Parameters(**parameters).model_dump(), **tables)


def check_inputs(inputs: pd.DataFrame, dropped: pd.DataFrame) -> None:
    if inputs.empty and dropped.empty:
        raise UserError(
            "No message is a reply, so there is nothing to learn from. In a table, name the "
            "column with --parent-id-column, --ticket-id-column or --reply-column "
            "(source.columns). `implicit-summ summarize` also works with no model."
        )
    counts = dropped["reason"].value_counts().to_dict()
    if held := len(of_split(inputs, HELD_OUT)):
        counts["kept for evaluation"] = held
    why = "; ".join(f"{reason}: {count}" for reason, count in counts.items())
    for split in SPLITS:
        if of_split(inputs, split)["thread"].nunique() < MIN_THREADS:
            raise UserError(
                f"{len(inputs) + len(dropped)} replies gave {len(inputs) - held} pairs"
                f"{f' ({why})' if why else ''}, which leaves fewer than {MIN_THREADS} threads for "
                f"the {split} set. Add more messages, or lower pairs.post_words_over and "
                "pairs.reply_words_over."
            )


def check_models(parameters: Parameters) -> None:
    """With the usual parameters nothing is loaded here, not even PyTorch."""
    if parameters.summarizer.trains_iqe():
        from implicit_summ.nn.device import pick_device
        from implicit_summ.text.names import load_recogniser

        pick_device(parameters.device)
        require("vectors")
        if parameters.iqe.masking:
            load_recogniser(parameters.masking.model)
    for name in filter(None, (parameters.ranker.encoder, parameters.summarizer.compare_bert)):
        from implicit_summ.nn.encoder import SentenceEncoder

        SentenceEncoder(name, parameters.device)

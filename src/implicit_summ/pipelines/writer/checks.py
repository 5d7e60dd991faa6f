"""Mistakes that would otherwise show only after minutes of training."""

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import WRITER_PRESETS
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import SPLITS
from implicit_summ.corpus.splits import MIN_THREADS
from implicit_summ.corpus.tables import of_split
from implicit_summ.text.language import languages_of


def check_preset(parameters: Parameters) -> None:
    if parameters.preset not in WRITER_PRESETS.values():
        raise UserError(
            f"The preset '{parameters.preset}' is for titles. For the pipeline writer, set preset "
            f"to one of {', '.join(WRITER_PRESETS.values())}."
        )
    if parameters.generator.model in ("picker", "auto"):
        raise UserError("A writer cannot be a picker. Set generator.model to a model's name.")


def check_pairs(pairs: pd.DataFrame, dropped: pd.DataFrame, parameters: Parameters) -> None:
    if pairs.empty and set(dropped["reason"]) <= {"no summary"}:
        raise UserError(
            "These messages have no summaries to learn from. Name a column of them with "
            "--summary-column, or a file with --summaries. With neither, TL;DRs are used."
        )
    few = any(of_split(pairs, split)["thread"].nunique() < MIN_THREADS for split in SPLITS)
    if few or len(of_split(pairs, "train")) < parameters.curriculum.segments:
        why = "; ".join(f"{reason}: {n}" for reason, n in dropped["reason"].value_counts().items())
        raise UserError(
            f"Only {pairs['thread'].nunique()} threads have a summary to learn from"
            f"{f' ({why})' if why else ''}. A writer wants a few hundred."
        )
    found = languages_of(list(pairs["title"]))
    if parameters.language and found[parameters.language] < found.total() / 2:
        other = found.most_common(1)[0][0]
        raise UserError(
            f"Most of these summaries are in the language '{other}', which "
            f"{parameters.generator.model} would garble. Use your own language model with "
            f"--writer URL, or set language={other} and a generator.model that knows it."
        )

"""Mistakes that would otherwise show only after minutes of training."""

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import SPLITS
from implicit_summ.corpus.splits import MIN_THREADS
from implicit_summ.corpus.tables import of_split
from implicit_summ.text.language import warn_of_other_language


def check_pairs(pairs: pd.DataFrame, dropped: pd.DataFrame, parameters: Parameters) -> None:
    counts = dropped["reason"].value_counts()
    why = "; ".join(f"{reason}: {count}" for reason, count in counts.items())
    found = f"{len(pairs) + len(dropped)} messages gave {len(pairs)} title pairs"
    found += f" ({why})" if why else ""
    if pairs.empty and "no title" in counts:
        raise UserError(
            f"{found}. If they are in a table, name the titles' column with --title-column "
            "(source.columns.title)."
        )
    for split in SPLITS:
        if of_split(pairs, split)["thread"].nunique() < MIN_THREADS:
            raise UserError(
                f"{found}, which leaves fewer than {MIN_THREADS} threads for the {split} set. "
                "Add more messages."
            )
    train, segments = len(of_split(pairs, "train")), parameters.curriculum.segments
    if train < segments:
        raise UserError(
            f"{found}, {train} of them for training: too few for {segments} segments. "
            "Add more messages, or lower curriculum.segments."
        )


def check_models(pairs: pd.DataFrame, parameters: Parameters) -> None:
    import numpy as np

    from implicit_summ.titles.appropriateness.negatives import draw_negatives
    from implicit_summ.titles.checks import check_training

    for _, part in pairs.groupby("split"):
        draw_negatives(list(part["title"]), list(part["thread"]), np.random.default_rng(0))
    warn_of_other_language(pairs["text"].array, check_training(pairs, parameters).language)

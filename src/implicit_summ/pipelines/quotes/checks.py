"""Mistakes that would otherwise show only after minutes of training."""

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import require
from implicit_summ.core.message import SPLITS
from implicit_summ.corpus.reply_inputs import HELD_OUT
from implicit_summ.corpus.splits import MIN_THREADS
from implicit_summ.corpus.tables import of_split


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

"""From the table that `reply_inputs` gives to trained methods, each with its settings."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.parameters import Parameters, SummarizerParameters
from implicit_summ.core.version import VERSION
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.summaries.extractive.baselines import oracle
from implicit_summ.summaries.extractive.comparison import Choice, Settings, choose_settings
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import EachDocument
from implicit_summ.summaries.extractive.evaluation_sets import EvaluationSet, post_documents
from implicit_summ.summaries.extractive.graphs import PacSum
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.methods import METHODS, PACSUM_BERT, EncodedPacSum
from implicit_summ.summaries.extractive.replies.training import train_ranker
from implicit_summ.summaries.extractive.summarizer import Summarizer

# Position, personal words and size. The first is nearest to the untrained method, and wins a tie.
COVERAGE_SETTINGS = list(product((0.4, 0.0, 0.8), (1.0, 0.3), (30, 80)))
_TRUST = (0.7, 1.5)
_PACSUM = [PacSum(*each) for each in product((0.0, 0.3, 0.6), (-2.0, -1.0, -0.3, 0.0, 0.5, 1.0))]
# IQE is judged on this many held-out pairs of each split.
_MAX_HELD_OUT = 1000


def reply_methods(inputs: pd.DataFrame, parameters: Parameters, work: Path) -> dict[str, Settings]:
    """Our summariser; the same without what replies taught it; and what they taught, alone."""
    train = fixed_subset(of_split(inputs, "train"), parameters.ranker.max_pairs)
    ranker = train_ranker(
        post_documents(train),
        list(train["thread"]),
        parameters.ranker,
        parameters.seed,
        parameters.device,
        work / "vectors.sqlite",
    )
    joined = [
        Coverage(*setting, trust, ranker) for setting, trust in product(COVERAGE_SETTINGS, _TRUST)
    ]
    return {
        "replies": _named(joined),
        "without_replies": _named([Coverage(*setting) for setting in COVERAGE_SETTINGS]),
        "replies_alone": {"": EachDocument(ranker)},
    }


def iqe_methods(
    inputs: pd.DataFrame, parameters: Parameters, work: Path
) -> tuple[dict[str, Settings], dict[str, Any]]:
    """IQE and IQETextRank by epoch, and the record of the training.

    With no references there is one epoch to choose from: that with the best development F1.
    """
    from implicit_summ.summaries.extractive.iqe.training import (
        Pairs,
        reply_figures,
        token_pairs,
        train_iqe,
    )

    iqe, kept_names = parameters.iqe, work / "names.sqlite"
    names_model = parameters.masking.model if iqe.masking else None

    def pairs(split: str, cap: int | None) -> Pairs:
        rows = fixed_subset(of_split(inputs, split), cap)
        return token_pairs(rows, iqe.max_sentences, names_model, kept_names, parameters.cluster)

    train, dev = pairs("train", iqe.max_pairs), pairs("dev", _MAX_HELD_OUT)
    settings = parameters.model_dump(include={"iqe", "seed"})
    folder = work / "iqe" / fingerprint(VERSION, vars(train), vars(dev), settings, names_model)
    models, history = train_iqe(
        train, dev, iqe, folder, names_model, parameters.seed, parameters.device
    )
    for model in models:
        model.kept_names = kept_names
    best = max(models, key=lambda model: history[model.epoch - 1].dev_f1)
    record = {
        "pairs": len(train.posts),
        "epochs": list(map(asdict, history)),
        "test": {"epoch": best.epoch, **reply_figures(best, pairs("test", _MAX_HELD_OUT))},
    }
    models = models if any(parameters.summarizer.references.values()) else [best]
    return {
        "iqe": {str(model): model for model in models},
        "iqe_textrank": {str(best): best.textrank},
    }, record


def baseline_methods(parameters: Parameters, work: Path) -> dict[str, Settings]:
    methods: dict[str, Settings] = {name: {"": scorer} for name, scorer in METHODS.items()}
    methods["pacsum"] = _named(_PACSUM)
    if (bert := parameters.summarizer.compare_bert) is not None:
        from implicit_summ.nn.encoder import SentenceEncoder

        encoder = SentenceEncoder(bert, parameters.device, work / "vectors.sqlite")
        methods[PACSUM_BERT] = {str(each): EncodedPacSum(encoder, each) for each in _PACSUM}
    return methods | {"oracle": {"": EachDocument(oracle)}}


def choose(
    methods: Mapping[str, Settings],
    test_sets: Sequence[EvaluationSet],
    parameters: SummarizerParameters,
) -> list[Choice]:
    lengths = [Length(words=parameters.words), Length(parameters.sentences)]
    return choose_settings(methods, test_sets, lengths, Rouge(parameters.stemming))


def chosen_summarizer(
    choices: Sequence[Choice], inputs: pd.DataFrame, parameters: Parameters
) -> Summarizer:
    """The model as it was set for the first test set. IQE keeps the epoch chosen for sentences."""
    model, first = parameters.summarizer.model, choices[0].test_set
    by_unit: Mapping[bool, Any] = {
        choice.length.words is None: choice.settings[model][1]
        for choice in choices
        if choice.test_set is first
    }
    cap = (parameters.iqe if model == "iqe" else parameters.ranker).max_pairs
    training = {
        "model": model,
        "training_pairs": len(of_split(inputs, "train")[:cap]),
        "seed": parameters.seed,
        "language": parameters.language,
        "chosen_on": first.chosen_on,
    }
    return Summarizer(by_unit[True], training, None if model == "iqe" else by_unit[False])


def _named(settings: Sequence[Coverage | PacSum]) -> Settings:
    return {str(each): EachDocument(each) for each in settings}

"""Mistakes in a titler's parameters that would otherwise show only after minutes of work."""

import pandas as pd

from implicit_summ.config.parameters import COLUMN, Parameters
from implicit_summ.corpus.inputs import preparation_for
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.nn.device import pick_device
from implicit_summ.text.names import load_recogniser
from implicit_summ.titles.appropriateness.column import column_scores
from implicit_summ.titles.appropriateness.scoring import scores_needed
from implicit_summ.titles.generators.choice import choose
from implicit_summ.titles.generators.registry import generator_class

_PAIRS_READ = 400


def check_training(pairs: pd.DataFrame, parameters: Parameters, scored: bool = True) -> Parameters:
    """Returns them as they will be used, with the generator that `auto` stands for."""
    pick_device(parameters.device)
    train = fixed_subset(of_split(pairs, "train"), _PAIRS_READ)
    texts = list(map(preparation_for(parameters).part_to_read, train["text"]))
    chosen = choose(parameters, list(train["title"]), texts).parameters
    generator_class(chosen.generator.model).check(chosen.generator)
    for score in scores_needed(parameters) if scored else ():
        if score == "entailment":
            from implicit_summ.titles.appropriateness.entailment import entailment_label

            entailment_label(parameters.scores.entailment_model)
        elif score.startswith(COLUMN):
            column_scores(pairs, score, warn=False)
    if parameters.masking.enabled:
        load_recogniser(parameters.masking.model)
    return chosen

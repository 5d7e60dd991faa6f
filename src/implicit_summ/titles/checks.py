"""Mistakes in a titler's parameters that would otherwise show only after minutes of work."""

import pandas as pd

from implicit_summ.config.parameters import COLUMN, Parameters
from implicit_summ.nn.device import pick_device
from implicit_summ.text.names import load_recogniser
from implicit_summ.titles.appropriateness.column import column_scores
from implicit_summ.titles.appropriateness.scoring import scores_needed
from implicit_summ.titles.generators.registry import generator_class


def check_training(pairs: pd.DataFrame, parameters: Parameters, scored: bool = True) -> None:
    pick_device(parameters.device)
    generator_class(parameters.generator.model).check(parameters.generator)
    for score in scores_needed(parameters) if scored else ():
        if score == "entailment":
            from implicit_summ.titles.appropriateness.entailment import entailment_label

            entailment_label(parameters.scores.entailment_model)
        elif score.startswith(COLUMN):
            column_scores(pairs, score, warn=False)
    if parameters.masking.enabled:
        load_recogniser(parameters.masking.model)

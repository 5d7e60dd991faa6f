"""Mistakes in a cell that would otherwise show only when its turn came, hours later."""

import pandas as pd

from implicit_summ.core.errors import UserError
from implicit_summ.core.parameters import COLUMN
from implicit_summ.study.cell import Cell


def check_cell(cell: Cell, pairs: pd.DataFrame) -> None:
    from implicit_summ.abstractive.generators import check_generator
    from implicit_summ.appropriateness.column import column_scores
    from implicit_summ.appropriateness.entailment import entailment_label
    from implicit_summ.appropriateness.scoring import scores_needed
    from implicit_summ.nn.device import pick_device
    from implicit_summ.text.names import load_recogniser

    parameters = cell.parameters
    try:
        pick_device(parameters.device)
        check_generator(parameters.generator)
        for score in scores_needed(parameters) if cell.score else ():
            if score == "entailment":
                entailment_label(parameters.scores.entailment_model)
            elif score.startswith(COLUMN):
                column_scores(pairs, score, warn=False)
        if parameters.masking.enabled:
            load_recogniser(parameters.masking.model)
    except UserError as error:
        raise UserError(f"Block '{cell.blocks[0]}': {error}") from error

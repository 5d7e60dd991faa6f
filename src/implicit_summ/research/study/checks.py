"""Mistakes in a cell that would otherwise show only when its turn came, hours later."""

import pandas as pd

from implicit_summ.core.errors import UserError
from implicit_summ.research.study.cell import Cell


def check_cell(cell: Cell, pairs: pd.DataFrame) -> None:
    from implicit_summ.titles.checks import check_training

    try:
        check_training(pairs, cell.parameters, scored=cell.score is not None)
    except UserError as error:
        raise UserError(f"Block '{cell.blocks[0]}': {error}") from error

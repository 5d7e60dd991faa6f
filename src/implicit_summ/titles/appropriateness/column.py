"""A column of the user's own as a score."""

import logging

import numpy as np
import pandas as pd

from implicit_summ.core.errors import UserError

logger = logging.getLogger(__name__)


def column_scores(pairs: pd.DataFrame, score: str, warn: bool = True) -> "pd.Series[float]":
    """Its numbers, or its ISO dates in days. A blank cell counts as the lowest."""
    if score not in pairs:
        raise UserError(f"The stored pairs lack {score}. Run the pipeline from its first node.")
    cells = pairs[score].fillna("").str.strip()
    filled = cells[cells != ""]
    if filled.empty:
        raise UserError(f"curriculum.score={score} is blank for every pair. Name another column.")
    values = pd.to_numeric(filled, errors="coerce").astype(float)
    if values.isna().all():
        dates = pd.to_datetime(filled, errors="coerce", format="ISO8601", utc=True)
        values = (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds() / 86_400
    if len(bad := filled[~np.isfinite(values)]):
        raise UserError(
            f"curriculum.score={score} holds '{bad.iloc[0][:40]}' for the id "
            f"'{pairs['id'][bad.index[0]]}'. Write every cell as a number, such as 0.5, or every "
            "cell as a date, such as 2024-01-31."
        )
    if warn and len(filled) < len(cells):
        logger.warning(
            "%s is blank for %d pairs, which come first.", score, len(cells) - len(filled)
        )
    return values.reindex(pairs.index, fill_value=values.min() - 1)

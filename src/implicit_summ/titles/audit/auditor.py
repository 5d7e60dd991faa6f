"""An estimator with the audit's rules around it: raw messages in, scores and reasons out."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.core.message import Message
from implicit_summ.store.files import new_folder
from implicit_summ.store.model_folder import model_card, read_manifest, write_manifest
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.appropriateness.folds import OutOfFold, train_out_of_fold
from implicit_summ.titles.audit.reasons import scores_and_reasons
from implicit_summ.titles.audit.result import Audit
from implicit_summ.titles.audit.titles import judged, titles_table, training_pairs

_KIND, _ESTIMATOR = "auditor", "estimator"
_IDS_NAMED = 5

logger = logging.getLogger(__name__)


@dataclass
class Auditor:
    estimator: OutOfFold

    @classmethod
    def fit(
        cls,
        messages: Sequence[Message],
        parameters: EstimatorParameters,
        seed: int = 1,
        device: str = "auto",
        work: Path | None = None,
    ) -> "Auditor":
        pairs = training_pairs(titles_table(messages))
        return cls(train_out_of_fold(pairs, parameters, seed, device, work))

    def audit(self, messages: Sequence[Message], score: Callable[..., Any] | None = None) -> Audit:
        """`score` does the estimator's work in its place."""
        table = titles_table(messages)
        rows, fit = judged(table), pd.Series(np.nan, index=table.index)
        fit[rows.index] = (score or self.estimator.score)(
            texts=list(rows["text"]), titles=list(rows["title"])
        )
        found = table[["id"]].assign(title=table["given"]).join(scores_and_reasons(table, fit))
        audit = Audit(messages, found.join(table["untitled_reply"]), self.estimator.kind)
        _warn(audit)
        return audit

    def save(self, path: Path) -> None:
        with new_folder(path) as folder:
            self.estimator.save(folder / _ESTIMATOR)
            about = "Trained by implicit-summ to judge how well a title fits its body."
            training = self.estimator.training
            card = model_card("Title auditor", about, command="audit", training=training)
            write_manifest(folder, _KIND, {}, card)

    @classmethod
    def load(cls, path: Path, device: str = "auto", work: Path | None = None) -> "Auditor":
        read_manifest(path, _KIND)
        estimator = OutOfFold.load(path / _ESTIMATOR, device, work)
        if not estimator.members:
            logger.warning("%s had too few rows to learn from, so its score is lexical.", path)
        return cls(estimator)


def _warn(audit: Audit) -> None:
    if repeated := audit.repeated_ids():
        named = ", ".join(f"'{one_line(name)[:60]}'" for name in list(repeated)[:_IDS_NAMED])
        more = len(repeated) - _IDS_NAMED
        logger.warning(
            "Duplicate ids: %s%s. Each of their rows is scored.",
            *(named, f" and {more} more" if more > 0 else ""),
        )
    if audit.messages and not any(audit.table["title"]):
        logger.warning("No message has a title. In a table, name its column with --title-column.")

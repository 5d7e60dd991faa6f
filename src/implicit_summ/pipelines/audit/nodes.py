"""The nodes that train an auditor, and audit the messages that it learnt from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.pipelines.timing import capped_to_time


def read_titles(items: Iterator[Message | Unreadable]) -> list[Message]:
    messages = [item for item in items if isinstance(item, Message)]
    if not any(message.title for message in messages):
        raise UserError(
            f"None of the {len(messages)} messages has a title. If they are in a table, name the "
            "titles' column with --title-column (source.columns.title)."
        )
    return messages


def train_auditor(messages: list[Message], parameters: dict[str, Any], work: Path) -> Any:
    from implicit_summ.titles.audit.auditor import Auditor

    def fit(capped: Parameters, used: list[Message] = messages) -> Auditor:
        return Auditor.fit(used, capped.estimator, capped.seed, capped.device, work)

    titled = [message for message in messages if message.title]

    def trial(capped: Parameters) -> Auditor:
        return fit(capped, titled[:: len(titled) // (2 * (capped.estimator.max_pairs or 1)) + 1])

    return fit(capped_to_time(Parameters(**parameters), "estimator", len(titled), trial, work))


def audit_titles(
    messages: list[Message], auditor: Any, work: Path
) -> tuple[pd.DataFrame, dict[str, float], str]:
    from implicit_summ.report.audit import audit_report

    if hasattr(auditor.estimator, "embedder"):
        auditor.estimator.embedder.work = work
    audit = auditor.audit(messages)
    return audit.table, audit.figures(), audit_report(audit)

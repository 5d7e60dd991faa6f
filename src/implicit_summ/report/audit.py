"""An audit's report."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from implicit_summ.report import figures
from implicit_summ.report.page import fill
from implicit_summ.titles.audit.breakdown import breakdown, check_columns, likely_columns
from implicit_summ.titles.audit.reasons import BAD_BELOW, EMPTY_TITLE
from implicit_summ.titles.audit.result import Audit
from implicit_summ.titles.audit.titles import body_of

_WORST, _OTHERS, _OF_A_REASON = 20, 8, 4
_SHARES = (0.95, 0.9, 0.8, 0.7, 0.5)


def audit_report(audit: Audit, by: Sequence[str] = (), text: bool = True) -> str:
    """Without `text`, the page is given numbers only: no title, body, id or cell."""
    check_columns(audit.messages, by)
    scores = audit.titles["score"]
    columns = list(dict.fromkeys(by)) or likely_columns(audit)
    groups = [breakdown(audit, column) for column in columns]
    names = columns if text else [f"column {number}" for number in range(1, len(columns) + 1)]
    return fill(
        "audit",
        figures=audit.figures(),
        estimator=audit.estimator,
        bad_below=BAD_BELOW,
        replies=len(audit.table) - len(scores),
        repeated_ids=len(audit.repeated_ids()),
        histogram=figures.histogram(scores, "score", [BAD_BELOW], "titles", "bad below")
        if len(scores)
        else None,
        cuts={share: scores.quantile(1 - share) for share in _SHARES} if len(scores) else {},
        reasons=audit.reason_counts(),
        breakdowns={
            name: (table if text else table.drop(columns="value")).to_dict("records")
            for name, table in zip(names, groups, strict=True)
        },
        quoted=_quoted(audit) if text else None,
    )


def _quoted(audit: Audit) -> dict[str, Any]:
    ranked = audit.worst(len(audit.table))
    # Empty ones would fill the list, and have their own examples.
    filled = ranked[ranked["score"] > 0]
    judged = filled[~audit.in_doubt[filled.index]]
    unconfirmed = audit.unconfirmed[filled.index]
    near = (judged["score"] - BAD_BELOW).abs().nsmallest(_OTHERS).index

    def shown(rows: pd.DataFrame) -> list[dict[Any, Any]]:
        return rows.assign(text=[body_of(audit.messages[n]) for n in rows.index]).to_dict("records")

    def examples(reason: str) -> pd.DataFrame:
        rows = audit.titles[[reason in reasons for reasons in audit.titles["reasons"]]]
        # A title with this reason alone shows it best.
        rows = rows.assign(mixed=rows["reasons"].map(len) > 1).sort_values(["mixed", "score"])
        distinct = rows if reason == EMPTY_TITLE else rows.drop_duplicates("title")
        return distinct.head(_OF_A_REASON)

    return {
        "ids": list(audit.repeated_ids())[:_WORST],
        "worst": shown(filled[~unconfirmed].head(_WORST)),
        "unconfirmed": shown(filled[unconfirmed].head(_WORST // 2)),
        "by_reason": {reason: shown(examples(reason)) for reason in audit.reason_counts()},
        "borderline": shown(filled.loc[near].sort_values("score")),
        "best": shown(judged.sort_values("score")[::-1].head(_OTHERS)),
    }

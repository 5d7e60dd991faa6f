"""Old titles beside new ones, as one page that loads nothing and saves the accepted changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from implicit_summ.report.scripted import embedded_json, scripted_page
from implicit_summ.titles.mending.changes import Change

_TEXT_SHOWN = 3000


@dataclass(frozen=True)
class Proposal:
    """`reasons` are what the audit found wrong with the old title."""

    change: Change
    text: str
    reasons: Sequence[str]
    private: bool = False


def review_page(
    proposals: Sequence[Proposal],
    columns: Sequence[str],
    kept: Mapping[str, int],
    file: str,
    mark: Mapping[str, str],
) -> str:
    """`kept` counts the poor titles that stay, by the reason. `file` is the name to save under.

    `mark` is a further column, whose value names the language model that wrote the new titles.
    """
    columns = [*columns, *mark]
    rows = [
        {
            "cells": [{**each.change.record(), **mark}.get(name, "") for name in columns],
            "title": columns.index(each.change.columns[1]),
            "old": each.change.old,
        }
        for each in proposals
    ]
    return scripted_page(
        str(__package__),
        proposals=proposals,
        kept=kept,
        file=file,
        writers=list(mark.values()),
        shown=_TEXT_SHOWN,
        data=embedded_json({"file": file, "columns": columns, "rows": rows}),
    )

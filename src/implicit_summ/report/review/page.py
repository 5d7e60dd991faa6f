"""Old titles beside new ones, as one page that loads nothing and saves the accepted changes."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from implicit_summ.text.cleaning import encodable
from implicit_summ.titles.mending.changes import Change

_TEXT_SHOWN = 3000
_TEMPLATES = Environment(
    loader=PackageLoader(str(__package__), ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Proposal:
    """`reasons` are what the audit found wrong with the old title."""

    change: Change
    text: str
    reasons: Sequence[str]
    private: bool = False


def review_page(
    proposals: Sequence[Proposal], columns: Sequence[str], kept: Mapping[str, int], file: str
) -> str:
    """`kept` counts the poor titles that stay, by the reason. `file` is the name to save under."""
    script, style = (
        (files(__package__) / f"page.{kind}").read_text("utf-8") for kind in ("js", "css")
    )
    rows = [
        {
            "cells": [each.change.record().get(name, "") for name in columns],
            "title": columns.index(each.change.columns[1]),
            "old": each.change.old,
        }
        for each in proposals
    ]
    data = json.dumps({"file": file, "columns": columns, "rows": rows}, ensure_ascii=False)
    page = _TEMPLATES.get_template("page.html.jinja").render(
        proposals=proposals,
        kept=kept,
        file=file,
        shown=_TEXT_SHOWN,
        # No "<" can end the element that holds it.
        data=Markup(data.replace("<", "\\u003c")),
        style=Markup(style),
        script=Markup(script),
        # The browser runs this script and no other, whatever a message holds.
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return encodable(page)

"""What each kind of model takes and gives when it is served: a row in, and a row out."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.store.model_folder import kind_of
from implicit_summ.text.quotes import own_words

Row = dict[str, Any]
Answer = Callable[[list[Row]], list[Row]]

MAX_ROWS, MAX_CHARACTERS = 1000, 1_000_000


@dataclass(frozen=True)
class Kind:
    """Columns by name, with MLflow's name for their type. `open` takes the model's folder."""

    open: Callable[[Path], Answer]
    required: dict[str, str]
    optional: dict[str, str]
    outputs: dict[str, str]


class Served:
    def __init__(self, folder: Path) -> None:
        self._kind = kind_for(folder)
        self._answer = self._kind.open(folder)
        # The server has a thread for each request, and a tokenizer serves one at a time.
        self._turn = threading.Lock()

    def __call__(self, table: pd.DataFrame) -> pd.DataFrame:
        if len(table) > MAX_ROWS:
            raise UserError(f"A request has at most {MAX_ROWS} rows. Send them in parts.")
        blank = dict.fromkeys(self._kind.required, "")
        rows = [
            blank | {str(name): value for name, value in row.items() if pd.notna(value)}
            for row in table.to_dict("records")
        ]
        if any(len(str(value)) > MAX_CHARACTERS for row in rows for value in row.values()):
            raise UserError(f"A text has at most {MAX_CHARACTERS:,} characters. Send its start.")
        with self._turn:
            answers = self._answer(rows)
        return pd.DataFrame(answers, columns=list(self._kind.outputs))


def kind_for(folder: Path) -> Kind:
    if (kind := kind_of(folder)) not in KINDS:
        raise UserError(f"{folder} holds a saved {kind}. Give a titler, summariser or auditor.")
    return KINDS[kind]


def _titler(folder: Path) -> Answer:
    from implicit_summ.titles.style.options import StyleOptions
    from implicit_summ.titles.titler import Titler
    from implicit_summ.titles.unsupported import unsupported
    from implicit_summ.titles.unsupported.lexicon import lexicon_of

    titler, lexicon = Titler.load(folder), lexicon_of(folder)

    def answer(rows: list[Row]) -> list[Row]:
        bodies = [own_words(row["text"]) for row in rows]
        styles = [StyleOptions(**_options(row, "titler")) for row in rows]
        return [
            {"title": title, "unsupported": unsupported(title, body, lexicon)}
            for title, body in zip(titler.in_styles(bodies, styles), bodies, strict=True)
        ]

    return answer


def _summarizer(folder: Path) -> Answer:
    from implicit_summ.summaries.extractive.summarizer import Summarizer

    summarizer = Summarizer.load(folder)
    return lambda rows: [
        {"summary": summarizer.summarize(row["text"], **_options(row, "summarizer")).summary}
        for row in rows
    ]


def _auditor(folder: Path) -> Answer:
    from implicit_summ.titles.audit.auditor import Auditor

    auditor = Auditor.load(folder)

    def alone(row: Row) -> Row:
        """An audit marks titles that repeat, but an answer must not depend on the other rows."""
        message = Message("", own_words(row["text"]), row["title"], uncut=row["text"])
        return next(auditor.audit([message]).records())

    return lambda rows: list(map(alone, rows))


def _options(row: Row, kind: str) -> Row:
    """A count comes as a float, since a column of integers has no way to leave one row empty."""
    given = {name: row[name] for name in KINDS[kind].optional if name in row}
    for name in given.keys() & {"words", "sentences"}:
        if not float(given[name]).is_integer():
            raise UserError(f"{name} cannot be {given[name]}. Give a whole number.")
        given[name] = int(given[name])
    return given


KINDS = {
    "titler": Kind(
        _titler,
        {"text": "string"},
        {"author": "string", "words": "double", "position": "double", "abstractedness": "double"},
        {"title": "string", "unsupported": "strings"},
    ),
    "summarizer": Kind(
        _summarizer,
        {"text": "string"},
        {"title": "string", "sentences": "double", "words": "double", "ratio": "double"},
        {"summary": "string"},
    ),
    "auditor": Kind(
        _auditor,
        {"title": "string", "text": "string"},
        {},
        {"score": "double", "reasons": "strings"},
    ),
}

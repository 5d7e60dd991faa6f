"""What each kind of model does with a row when it is served. Each row is judged alone."""

import re
import threading
from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from implicit_summ import api
from implicit_summ.api.auditing import load_auditor
from implicit_summ.api.runner import Runner
from implicit_summ.api.summarizing import SUMMARIES_AT_ONCE, summaries_of
from implicit_summ.api.titling import TitleWriter
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.serving import rows
from implicit_summ.store.model_folder import kind_of
from implicit_summ.summaries.extractive.inputs import Task, passages, raw_message
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.titles.style.options import StyleOptions

if TYPE_CHECKING:
    import pandas as pd

Record = dict[str, Any]


class Answerer(ABC):
    """A request is checked whole and at once, so that a mistake never waits for the model."""

    row: ClassVar[type[rows.Row]]
    # Whether rows are answered faster together, so that it pays to wait for other requests.
    gains_by_batching = False

    def checked(self, given: list[Any]) -> list[tuple[Any, Any]]:
        """Each row's id, and what the model is to do for it."""
        if len(given) > rows.MAX_ROWS:
            raise UserError(f"A request has at most {rows.MAX_ROWS:,} rows. Send them in parts.")
        found = []
        for number, cells in enumerate(given, 1):
            try:
                row = rows.checked(self.row, cells)
                found.append((row.id, self._task(row)))
            except UserError as error:
                # The library names an option as the command does.
                options = rf"--({'|'.join(self.row.model_fields)})\b"
                mend = re.sub(options, r"'\1'", str(error))
                raise UserError(f"Row {number}: {mend}") from error
        return found

    def __call__(self, checked: list[tuple[Any, Any]]) -> list[Record]:
        answers = zip(checked, self._answers([task for _, task in checked]), strict=True)
        return [found if name is None else found | {"id": name} for (name, _), found in answers]

    @abstractmethod
    def _task(self, row: Any) -> Any: ...

    @abstractmethod
    def _answers(self, tasks: list[Any]) -> list[Record]: ...


class Titles(Answerer):
    row, gains_by_batching = rows.TitlerRow, True

    def __init__(self, folder: Path) -> None:
        self._writer = TitleWriter(folder)

    def _task(self, row: rows.TitlerRow) -> tuple[str, StyleOptions]:
        self._writer.check(style := StyleOptions(**row.model_dump(exclude={"id", "text"})))
        return raw_message(row.text).text, style

    def _answers(self, tasks: list[tuple[str, StyleOptions]]) -> list[Record]:
        written = self._writer.write((None, body, style) for body, style in tasks)
        return [{"title": title, "unsupported": absent} for _, title, absent in written]


class Summaries(Answerer):
    row = rows.SummarizerRow

    def __init__(self, folder: Path) -> None:
        self._runner = Runner(api.load_summarizer, folder)

    def _task(self, row: rows.SummarizerRow) -> Task:
        length = Length.asked(row.sentences, row.words, row.ratio, bool(row.exact))
        return Task(passages([raw_message(row.text)]), row.title or "", length)

    def _answers(self, tasks: list[Task]) -> list[Record]:
        found = self._runner.apply(summaries_of, enumerate(tasks), SUMMARIES_AT_ONCE)
        return [{"summary": record["summary"]} for _, record in found]


class Audits(Answerer):
    row = rows.AuditorRow

    def __init__(self, folder: Path) -> None:
        self._auditor = load_auditor(folder)

    def _task(self, row: rows.AuditorRow) -> Message:
        return raw_message(row.text, title=row.title)

    def _answers(self, tasks: list[Message]) -> list[Record]:
        # An audit marks titles that repeat, so each row has one of its own.
        records = (next(self._auditor.audit([message]).records()) for message in tasks)
        return [{name: record[name] for name in self.row.outputs} for record in records]


_KINDS: dict[str, Any] = {"titler": Titles, "summarizer": Summaries, "auditor": Audits}


def open_answerer(folder: Path) -> Answerer:
    """It answers a trial row, so that a damaged model is refused before any request comes."""
    if (kind := kind_of(folder)) not in _KINDS:
        raise UserError(f"{folder} holds a saved {kind}. Give a titler, summariser or auditor.")
    answerer: Answerer = _KINDS[kind](folder)
    required = (name for name, field in answerer.row.model_fields.items() if field.is_required())
    answerer(answerer.checked([dict.fromkeys(required, "A trial.")]))
    return answerer


class Served:
    """A model as MLflow calls it. Exported models name this class."""

    def __init__(self, folder: Path) -> None:
        self._answerer = open_answerer(folder)
        # MLflow's server has a thread for each request, and a tokenizer serves one at a time.
        self._turn = threading.Lock()

    def __call__(self, table: "pd.DataFrame") -> "pd.DataFrame":
        import pandas as pd

        row = self._answerer.row
        known = table.filter(items=[name for name in row.model_fields if name != "id"])
        given = known.astype(object).where(known.notna(), None).to_dict("records")
        with self._turn:
            answers = self._answerer(self._answerer.checked(given))
        return pd.DataFrame(answers, columns=list(row.outputs))

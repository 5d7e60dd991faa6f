"""A digest as a table, with a row for each thread and plain text in every cell."""

from collections.abc import Iterator
from typing import Any

from implicit_summ.report.digest import wording
from implicit_summ.summaries.digest.record import Digest

_COLUMNS = (
    *("id", "title", "state", "waiting_on", "waiting_since", "open_requests", "deadline"),
    *("summary", "outcome", "people", "first", "last", "messages", "status"),
)


def columns(digest: Digest) -> list[str]:
    """With a writer, the columns after the summary say who wrote it, and from which messages."""
    after = _COLUMNS.index("summary") + 1
    more = ("written_by", "written_from", "not_written") if digest.writer else ()
    return [*_COLUMNS[:after], *more, *_COLUMNS[after:]]


def rows(digest: Digest) -> Iterator[dict[str, Any]]:
    for thread in digest:
        lines = wording.lines(thread, digest, alone=True)
        asked = [line for line in lines if line.point and line.point.open]
        ended = [line for line in lines if line.point and line.point.kind == "outcome"]
        deadlines = (point.deadline for point in thread.points if point.open)
        yield thread.record() | {
            "waiting_on": "; ".join(thread.waiting_on),
            "people": "; ".join(thread.people),
            "open_requests": _cell(asked),
            "outcome": _cell(ended),
            "deadline": "; ".join(filter(None, deadlines)),
            "written_from": "\n".join(
                f"{number}: {'; '.join(sentence.messages)}"
                for number, sentence in enumerate(wording.written(thread), start=1)
            ),
        }


def _cell(lines: list[wording.Line]) -> str:
    return "\n".join(
        f"{line.who}{' (private)' * ('private' in line.notes)}: {line.text}".removeprefix(": ")
        for line in lines
    )

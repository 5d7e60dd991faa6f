"""The public functions of the digest."""

import os
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ.api import PathLike, load_summarizer, read
from implicit_summ.core.message import Message

if TYPE_CHECKING:
    from implicit_summ.summaries.digest.record import Digest
    from implicit_summ.summaries.extractive.summarizer import Summarizer
    from implicit_summ.summaries.written.writer import Writer

_PAGES, _MARKDOWN = (".html", ".htm"), ".md"


def digest(
    paths: PathLike | Iterable[PathLike] | Iterable[Message],
    *,
    since: str | None = None,
    until: str | None = None,
    me: str | Sequence[str] | None = None,
    words: int | None = None,
    model: "PathLike | Summarizer | None" = None,
    writer: "PathLike | Writer | None" = None,
    writer_model: str | None = None,
    language: str | None = None,
    allow_remote: bool = False,
    **source: Any,
) -> "Digest":
    """What each thread in these files, or among these messages, is about and where it stands.

    `since` and `until` are dates, or a time ago such as "14d". `me` is your address, or a list of
    them: what waits on you then comes first. `model` is a summariser or its folder, and `source` is
    as for `read`. The result's `records()` are what `--json` prints, and `write_digest` saves it.
    With a `writer`, which with the last three options is as for `load_writer`, a model writes each
    thread's summary.
    """
    from implicit_summ.corpus.private import without_private
    from implicit_summ.sources.period import Period
    from implicit_summ.summaries.digest.gathering import gather
    from implicit_summ.summaries.extractive.length import Length
    from implicit_summ.summaries.written.opening import open_writer
    from implicit_summ.summaries.written.writing import with_writing

    period, words = Period.asked(since, until), Length.asked(words=words).words
    summarizer = load_summarizer(model) if isinstance(model, str | os.PathLike) else model
    scorer = None if summarizer is None else summarizer.scorer
    opened = open_writer(writer, writer_model, language, allow_remote)
    messages = without_private(_messages(paths, source), source.get("include", ()))
    mine = [me] if isinstance(me, str) else list(me or ())
    made = gather(messages, words, period, mine, scorer)
    return made if opened is None else with_writing(made, opened, words)


def check_digest_file(path: PathLike, inputs: Iterable[str] = ()) -> None:
    from implicit_summ.output.tables import ENDINGS, check_target

    check_target(Path(path), inputs, (*_PAGES, _MARKDOWN, *ENDINGS))


def write_digest(made: "Digest", path: PathLike, *, force: bool = False) -> None:
    """Save a digest as the file's ending says: .html, .md, .csv, .tsv, .xlsx or .jsonl.

    `force` replaces a workbook that another program wrote.
    """
    from implicit_summ.output.losses import forced, refuse_emptying
    from implicit_summ.output.tables import JSON_LINES, file_mistakes, write_table
    from implicit_summ.report.digest import page, table, text
    from implicit_summ.store.files import write_text

    check_digest_file(path)
    file, ending = Path(path), Path(path).suffix.lower()
    if not made.messages_read:
        refuse_emptying(file)
    with forced(force), file_mistakes(file):
        if ending in (*_PAGES, _MARKDOWN):
            write_text(file, text.markdown(made) if ending == _MARKDOWN else page.digest_page(made))
        elif ending in JSON_LINES:
            write_table(file, made.records())
        else:
            write_table(file, table.rows(made), table.columns(made))


def _messages(given: Any, source: dict[str, Any]) -> Iterable[Message]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return read(given, **source)
    items = iter(given)
    if (first := next(items, None)) is None:
        return []
    rest = chain([first], items)
    return rest if isinstance(first, Message) else read(rest, **source)

"""New titles for the messages whose own are bad."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ import api
from implicit_summ.api import PathLike
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.store.model_folder import read_manifest
from implicit_summ.titles.style.options import StyleOptions

if TYPE_CHECKING:
    from implicit_summ.output.journal import Journal
    from implicit_summ.titles.titler import Titler

# Enough to batch by length, and few enough that an interruption costs under a minute.
TITLES_AT_ONCE = 128
_NEUTRAL = StyleOptions()

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mended:
    """`title` is the proposal if `replaced`, and else the original.

    `score` and `reasons` judge the original. `unsupported` lists the proposal's names and numbers
    that the body lacks.
    """

    id: str
    title: str
    original: str
    score: float
    replaced: bool
    reasons: list[str]
    unsupported: list[str]


class TitleWriter:
    """A saved titler with the check of its titles. It is loaded when the first title is needed."""

    def __init__(
        self,
        model: PathLike,
        device: str,
        journal: "Journal | None" = None,
        style: StyleOptions = _NEUTRAL,
        by_author: bool = False,
        cluster: str | None = None,
    ) -> None:
        from implicit_summ.api.on_cluster import PIECES_AT_ONCE, Remote
        from implicit_summ.titles.unsupported.lexicon import lexicon_of

        read_manifest(Path(model), "titler")
        self._model, self._device, self._journal = model, device, journal
        self._lexicon = lexicon_of(Path(model))
        self._style, self._by_author = style, by_author
        self._language_checked = False
        self._remote = Remote(cluster, api.load_titler, Path(model), device) if cluster else None
        # How many messages to give `write`.
        self.at_once = TITLES_AT_ONCE * (PIECES_AT_ONCE if cluster else 1)

    def write(self, messages: Sequence[Message]) -> list[tuple[str, list[str]]]:
        """For each message a title, and its names and numbers that the body lacks."""
        from implicit_summ.titles.unsupported import unsupported

        texts = [message.text for message in messages]
        authors = [message.author for message in messages] if self._by_author else []
        titles = _once(
            self._journal, ["titles", texts, authors], lambda: self._generate(texts, authors)
        )
        return [
            (title, unsupported(title, text, self._lexicon))
            for title, text in zip(titles, texts, strict=True)
        ]

    @cached_property
    def _titler(self) -> "Titler":
        return api.load_titler(self._model, "cpu" if self._remote else self._device)

    def _generate(self, texts: list[str], authors: list[str | None]) -> list[str]:
        from implicit_summ.text.language import warn_of_other_language

        if not self._language_checked:
            warn_of_other_language(texts, self._titler.training.get("language"))
            self._language_checked = True
        style = {name: own for name, own in vars(self._style).items() if own not in (None, ())}
        if not self._by_author:
            return self._call("titles", style | {"cut": False}, texts=texts)
        styles = self._titler.styles
        if unknown := sum(not (styles and styles.posts_of(author)) for author in authors):
            logger.warning(
                "%d of %d messages have an author that the titler does not know, and get its "
                "neutral style.",
                unknown,
                len(texts),
            )
        return self._call("as_their_authors", style, bodies=texts, authors=authors)

    def _call(self, name: str, fixed: dict[str, Any], **columns: list[Any]) -> list[str]:
        if self._remote is not None:
            return self._remote.call(name, TITLES_AT_ONCE, fixed, **columns)
        return list(getattr(self._titler, name)(**columns, **fixed))


def check_style(model: PathLike, style: StyleOptions, by_author: bool = False) -> None:
    """Refuse what the titler cannot do, before the seconds that loading it takes."""
    manifest = read_manifest(Path(model), "titler")
    style = replace(style, author="anyone") if by_author else style
    if style != _NEUTRAL:
        style.check(manifest["generator"], "style_control" in manifest["training"])


def mend_titles(
    messages: Iterable[Message],
    model: PathLike,
    below: float,
    auditor: PathLike | None = None,
    *,
    device: str = "auto",
) -> list[Mended]:
    """Audit the messages, and have the titler `model` propose a title where the score is `below`.

    One result for each message, in their order. With no saved `auditor`, one is fitted on them.
    """
    check_mending(model, below, auditor)
    return list(mended(list(messages), model, below, auditor, device))


def check_mending(model: PathLike, below: float, auditor: PathLike | None) -> None:
    if not 0 <= below <= 1:
        raise UserError(f"--only-below cannot be {below:g}. Give a score from 0 to 1, such as 0.3.")
    read_manifest(Path(model), "titler")
    if auditor is not None:
        read_manifest(Path(auditor), "auditor")


def mended(
    messages: Sequence[Message],
    model: PathLike,
    below: float,
    auditor: PathLike | None,
    device: str,
    journal: "Journal | None" = None,
    style: StyleOptions = _NEUTRAL,
    by_author: bool = False,
    cluster: str | None = None,
) -> Iterator[Mended]:
    """As `mend_titles`, with each result as soon as it is known."""
    from implicit_summ.core.progress import progress
    from implicit_summ.titles.audit.titles import body_of, title_of

    if not messages:
        return
    verdicts = _verdicts(messages, auditor, "cpu" if cluster else device, journal)
    bad = [
        message
        for message, (score, _, untitled_reply) in zip(messages, verdicts, strict=True)
        if score < below and not untitled_reply and body_of(message).strip()
    ]
    writer = TitleWriter(model, device, journal, style, by_author, cluster)

    def proposals() -> Iterator[tuple[str, list[str]]]:
        with progress("Titles", len(bad), "titles") as bar:
            for start in range(0, len(bad), writer.at_once):
                batch = bad[start : start + writer.at_once]
                written = writer.write([replace(own, text=body_of(own)) for own in batch])
                bar.update(len(written))
                yield from written

    proposed, chosen = proposals(), set(map(id, bad))
    for message, (score, reasons, _) in zip(messages, verdicts, strict=True):
        title, absent = next(proposed) if id(message) in chosen else ("", [])
        original = title_of(message)
        if title and title != original:
            yield Mended(message.id, title, original, score, True, reasons, absent)
        else:
            yield Mended(message.id, original, original, score, False, reasons, [])


def _verdicts(
    messages: Sequence[Message], auditor: PathLike | None, device: str, journal: "Journal | None"
) -> list[Any]:
    """For each message its score, its reasons, and whether it is a reply with no title."""
    # A message's repr holds every field but its row.
    content = fingerprint([fingerprint(repr(message)) for message in messages]) if journal else ""

    def audit() -> list[Any]:
        from implicit_summ.api.auditing import audit_messages

        work = journal.folder / content if journal else None
        table = audit_messages(messages, auditor, device=device, work=work).table
        columns = table["score"], table["reasons"], table["untitled_reply"]
        return [[float(s), list(r), bool(u)] for s, r, u in zip(*columns, strict=True)]

    return _once(journal, ["audit", content], audit)


def _once(journal: "Journal | None", inputs: Any, compute: Callable[[], list[Any]]) -> list[Any]:
    return compute() if journal is None else journal.once(inputs, compute)

"""Titles for many messages: for all, or for those whose own are bad."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ import api
from implicit_summ.api import PathLike
from implicit_summ.api.auditing import audit_messages
from implicit_summ.api.runner import Item, Runner, warning_of_language
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.core.version import VERSION
from implicit_summ.corpus.private import without_private
from implicit_summ.store.fingerprint import files_digest, fingerprint
from implicit_summ.store.model_folder import read_manifest
from implicit_summ.titles.style.options import StyleOptions

if TYPE_CHECKING:
    from implicit_summ.titles.titler import Titler

# Enough to batch by length, and few enough that an interruption costs under a minute.
TITLES_AT_ONCE = 128

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Titled:
    """`unsupported` lists the title's names and numbers that the body lacks."""

    id: str
    title: str
    unsupported: list[str]
    private: bool = False


@dataclass(frozen=True)
class Mended:
    """`title` is the proposal if `replaced`, and else the original.

    `score` and `reasons` judge the original. `unsupported` is of the proposal.
    """

    id: str
    title: str
    original: str
    score: float
    replaced: bool
    reasons: list[str]
    unsupported: list[str]
    private: bool = False


class TitleWriter:
    """A saved titler with the check of its titles. It is loaded when the first title is needed."""

    def __init__(
        self,
        model: PathLike,
        device: str = "auto",
        cluster: str | None = None,
        work: PathLike | None = None,
    ) -> None:
        from implicit_summ.titles.unsupported.lexicon import lexicon_of

        self._manifest = read_manifest(Path(model), "titler")
        self._lexicon = lexicon_of(Path(model))
        self.runner = Runner(api.load_titler, model, device, cluster, work)

    def check(self, style: StyleOptions, by_author: bool = False) -> None:
        """Refuse what the titler cannot do, before the seconds that loading it takes."""
        if by_author and (style.author is not None or style.examples):
            raise UserError("--by-author takes the place of --author and of examples. Give one.")
        style = replace(style, author="anyone") if by_author else style
        if style != StyleOptions():
            style.check(self._manifest["generator"], "style_control" in self._manifest["training"])

    def write(
        self, tasks: Iterable[tuple[Item, str, StyleOptions]]
    ) -> Iterator[tuple[Item, str, list[str]]]:
        """For each body in its style: a title, and its names and numbers that the body lacks."""
        from implicit_summ.titles.unsupported import unsupported

        given = (((item, body), (body, style)) for item, body, style in tasks)
        for (item, body), title in self.runner.apply(_titles, given, TITLES_AT_ONCE):
            yield item, title, unsupported(title, body, self._lexicon)

    def for_messages(
        self, messages: Iterable[Message], style: StyleOptions, by_author: bool
    ) -> Iterator[Titled]:
        language = self._manifest.get("training", {}).get("language")
        messages = warning_of_language(messages, lambda message: message.text, language)
        tasks = (
            self._as_their_authors(messages, style)
            if by_author
            else ((message, message.text, style) for message in messages)
        )
        for message, title, absent in self.write(tasks):
            yield Titled(message.id, title, absent, message.private)

    def _as_their_authors(
        self, messages: Iterable[Message], style: StyleOptions
    ) -> Iterator[tuple[Message, str, StyleOptions]]:
        total = unknown = 0
        for message in messages:
            known = bool(self.runner.model.styles.posts_of(message.author))
            total, unknown = total + 1, unknown + (not known)
            yield message, message.text, replace(style, author=message.author if known else None)
        if unknown:
            logger.warning(
                "%d of %d messages have an author that the titler does not know, and get its "
                "neutral style.",
                *(unknown, total),
            )


def _titles(titler: "Titler", batch: list[tuple[str, StyleOptions]]) -> list[str]:
    return titler.in_styles([body for body, _ in batch], [style for _, style in batch])


def title_messages(
    messages: Iterable[Message],
    model: PathLike,
    *,
    by_author: bool = False,
    include: Collection[str] = (),
    device: str = "auto",
    cluster: str | None = None,
    work: PathLike | None = None,
    **style: Any,
) -> Iterator[Titled]:
    """A title for each message, in their order, and each as soon as it is written.

    `style` takes `author`, `examples`, `words`, `position` and `abstractedness`. With `by_author`,
    each title is in the style of its message's author. The rest is as for `summarize_messages`.
    """
    writer, options = TitleWriter(model, device, cluster, work), StyleOptions(**style)
    writer.check(options, by_author)
    return writer.for_messages(without_private(messages, include), options, by_author)


def mend_titles(
    messages: Iterable[Message],
    model: PathLike,
    below: float,
    auditor: PathLike | None = None,
    *,
    by_author: bool = False,
    include: Collection[str] = (),
    device: str = "auto",
    cluster: str | None = None,
    work: PathLike | None = None,
    **style: Any,
) -> list[Mended]:
    """Audit the messages, and have the titler `model` propose a title where the score is `below`.

    One result for each message, in their order. With no saved `auditor`, one is fitted on them.
    The rest is as for `title_messages`.
    """
    if not 0 <= below <= 1:
        raise UserError(f"--only-below cannot be {below:g}. Give a score from 0 to 1, such as 0.3.")
    writer, options = TitleWriter(model, device, cluster, work), StyleOptions(**style)
    writer.check(options, by_author)
    if auditor is not None:
        read_manifest(Path(auditor), "auditor")
    from implicit_summ.core.progress import progress
    from implicit_summ.titles.audit.titles import body_of, title_of

    messages = list(without_private(messages, include))
    verdicts = _verdicts(messages, auditor, writer.runner) if messages else []
    bad = {
        place: replace(message, text=body_of(message))
        for place, (message, (score, _, reply)) in enumerate(zip(messages, verdicts, strict=True))
        if score < below and not reply and body_of(message).strip()
    }
    results = [
        Mended(each.id, title_of(each), title_of(each), score, False, reasons, [], each.private)
        for each, (score, reasons, _) in zip(messages, verdicts, strict=True)
    ]
    with progress("Titles", len(bad), "titles") as bar:
        proposals = writer.for_messages(bad.values(), options, by_author)
        for place, new in zip(bad, proposals, strict=True):
            bar.update()
            if new.title and new.title != results[place].original:
                results[place] = replace(
                    results[place], title=new.title, replaced=True, unsupported=new.unsupported
                )
    return results


def _verdicts(messages: Sequence[Message], auditor: PathLike | None, runner: Runner) -> list[Any]:
    """For each message its score, its reasons, and whether it is a reply with no title."""

    def audit(work: Path | None) -> list[Any]:
        device = "cpu" if runner.cluster else runner.device
        # Any private note that is still here was asked for.
        table = audit_messages(
            messages, auditor, include=["private"], device=device, work=work
        ).table
        columns = table["score"], table["reasons"], table["untitled_reply"]
        return [[float(s), list(r), bool(u)] for s, r, u in zip(*columns, strict=True)]

    if runner.work is None:
        return audit(None)
    # A message's repr holds every field but its row.
    contents = [fingerprint(repr(message)) for message in messages]
    key = fingerprint(VERSION, auditor and files_digest(Path(auditor)), contents)
    folder = Path(runner.work) / key
    return list(runner.cache.once(key, lambda: audit(folder)))

"""Titles for many messages: for all, or for those whose own are bad."""

import logging
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ import api
from implicit_summ.api import PathLike
from implicit_summ.api.auditing import audit_messages
from implicit_summ.api.mended import Mended, Mending
from implicit_summ.api.runner import Item, Runner, warning_of_language
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.corpus.private import without_private
from implicit_summ.store.model_folder import read_manifest
from implicit_summ.titles.style.options import StyleOptions

if TYPE_CHECKING:
    from implicit_summ.titles.mending.choice import Proposer
    from implicit_summ.titles.served import ServedTitler
    from implicit_summ.titles.titler import Titler

# Enough to batch by length, and few enough that an interruption costs under a minute.
TITLES_AT_ONCE = 128
USUAL_BELOW = 0.5

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Titled:
    """`unsupported` lists the title's names and numbers that the body lacks."""

    id: str
    title: str
    unsupported: list[str]
    private: bool = False
    # The language model that wrote the title, if one did.
    writer: str | None = None


class TitleWriter:
    """A titler with the check of its titles. A saved one is loaded when a title is first needed."""

    def __init__(
        self,
        model: "PathLike | Titler | ServedTitler | None",
        device: str = "auto",
        cluster: str | None = None,
        work: PathLike | None = None,
    ) -> None:
        from implicit_summ.titles.served import ServedTitler
        from implicit_summ.titles.unsupported.lexicon import lexicon_of

        self.served = model if isinstance(model, ServedTitler) else None
        # A language model takes one message at a time, so a batch would only hold titles back.
        self._at_once = 1 if self.served else TITLES_AT_ONCE
        self._untrained, self._lexicon = model is None, None
        self._manifest: dict[str, Any] = {}
        if model is None or isinstance(model, str | os.PathLike):
            self.runner = Runner(api.load_titler, model, device, cluster, work)
            if model is not None:
                self._manifest = read_manifest(Path(model), "titler")
                self._lexicon = lexicon_of(Path(model))
        elif cluster is not None:
            raise UserError("A cluster's workers need a saved titler. Give its folder.")
        else:
            # No files tell it from another titler, so no earlier run's work can be taken for its.
            self.runner = Runner(lambda *_: model, None)

    @property
    def parameters(self) -> dict[str, Any]:
        """Those of its generator."""
        if self._manifest:
            return dict(self._manifest["generator"])
        return vars(self.runner.model.generator.parameters)

    @property
    def _training(self) -> dict[str, Any]:
        is_known = self._manifest or self._untrained
        return dict(self._manifest.get("training", {}) if is_known else self.runner.model.training)

    def check(self, style: StyleOptions, by_author: bool = False) -> None:
        """Refuse what the titler cannot do, before the seconds that loading it takes."""
        if by_author and (style.author is not None or style.examples):
            raise UserError("--by-author takes the place of --author and of examples. Give one.")
        style = replace(style, author="anyone") if by_author else style
        if self._untrained and style != StyleOptions(words=style.words):
            raise UserError(
                "With no --model, only --words steers a title. For an author's style, train a "
                "titler with `implicit-summ train titler`, and give it as --model."
            )
        if style != StyleOptions():
            style.check(self.parameters, "style_control" in self._training)

    def write(
        self, tasks: Iterable[tuple[Item, str, StyleOptions]]
    ) -> Iterator[tuple[Item, str, list[str]]]:
        """For each body in its style: a title, and its names and numbers that the body lacks."""
        given = (((item, body), (body, style)) for item, body, style in tasks)
        for (item, body), title in self.runner.apply(_titles, given, self._at_once):
            yield item, title, self.unsupported(title, body)

    def for_messages(
        self, messages: Iterable[Message], style: StyleOptions, by_author: bool
    ) -> Iterator[Titled]:
        """A comment gets an empty title."""
        messages = (replace(each, text="") if is_comment(each) else each for each in messages)
        for message, title, absent in self.write(self._tasks(messages, style, by_author, True)):
            by = self.served.name if self.served and self.served.wrote(title) else None
            yield Titled(message.id, title, absent, message.private, by)

    def proposals(
        self, messages: Iterable[Message], style: StyleOptions, by_author: bool, warn: bool
    ) -> Iterator[list[str]]:
        """Each message's titles, the best first. Without `warn`, they were looked at before."""
        tasks = ((None, task[1:]) for task in self._tasks(messages, style, by_author, warn))
        return (titles for _, titles in self.runner.apply(_proposals, tasks, self._at_once))

    def unsupported(self, title: str, body: str) -> list[str]:
        from implicit_summ.titles.unsupported import unsupported

        return unsupported(title, body, self._lexicon)

    def _tasks(
        self, messages: Iterable[Message], style: StyleOptions, by_author: bool, warn: bool
    ) -> Iterator[tuple[Message, str, StyleOptions]]:
        language = self._training.get("language") if warn else None
        messages = warning_of_language(messages, lambda message: message.text, language)
        if by_author:
            return self._as_their_authors(messages, style, warn)
        return ((message, message.text, style) for message in messages)

    def _as_their_authors(
        self, messages: Iterable[Message], style: StyleOptions, warn: bool
    ) -> Iterator[tuple[Message, str, StyleOptions]]:
        total = unknown = 0
        for message in messages:
            known = bool(self.runner.model.styles.posts_of(message.author))
            total, unknown = total + 1, unknown + (not known)
            yield message, message.text, replace(style, author=message.author if known else None)
        if unknown and warn:
            logger.warning(
                "%d of %d messages have an author that the titler does not know, and get its "
                "neutral style.",
                *(unknown, total),
            )


def _titles(titler: "Titler", batch: list[tuple[str, StyleOptions]]) -> list[str]:
    return titler.in_styles([body for body, _ in batch], [style for _, style in batch])


def _proposals(titler: "Titler", batch: list[tuple[str, StyleOptions]]) -> list[list[str]]:
    return titler.proposals([body for body, _ in batch], [style for _, style in batch])


def is_comment(message: Message) -> bool:
    """A tracker or a forum has no place for the title of a reply. A mail has."""
    return message.row is not None and message.parent_id is not None and not message.title


def _with_rows_of_their_own(messages: Iterable[Message]) -> Iterator[Message]:
    """Without the comments that came in their ticket's row, which no line of a result may be."""
    row = None
    for message in messages:
        if not (is_comment(message) and message.row is row):
            yield message
        row = message.row


def title_messages(
    messages: Iterable[Message],
    model: "PathLike | Titler | ServedTitler | None" = None,
    *,
    by_author: bool = False,
    include: Collection[str] = (),
    device: str = "auto",
    cluster: str | None = None,
    work: PathLike | None = None,
    writer: str | None = None,
    writer_model: str | None = None,
    language: str | None = None,
    allow_remote: bool = False,
    **style: Any,
) -> Iterator[Titled]:
    """A title for each message, in their order, and each as soon as it is written.

    `model` is a saved titler's folder, or an open titler. With none, a title is a phrase of the
    message's own words. A comment on a ticket gets an empty title if it has a row to itself, and
    else no result.
    `writer` is a language model's address, and the three options after it are as for `load_writer`.
    `style` takes `author`, `examples`, `words`, `position` and `abstractedness`. With `by_author`,
    each title is in the style of its message's author. The rest is as for `summarize_messages`.
    """
    from implicit_summ.titles.served import served_titler

    options = StyleOptions(**style)
    served = served_titler(
        *(writer, writer_model, language, allow_remote),
        model=model,
        style=options,
        by_author=by_author,
        include=include,
        cluster=cluster,
    )
    titler = TitleWriter(served or model, device, cluster, work)
    titler.check(options, by_author)
    shown = without_private(_with_rows_of_their_own(messages), include)
    return titler.for_messages(shown, options, by_author)


def mend_titles(
    messages: Iterable[Message],
    model: "PathLike | Titler | ServedTitler | None" = None,
    below: float = USUAL_BELOW,
    auditor: PathLike | None = None,
    *,
    by_author: bool = False,
    include: Collection[str] = (),
    device: str = "auto",
    cluster: str | None = None,
    work: PathLike | None = None,
    writer: str | None = None,
    writer_model: str | None = None,
    language: str | None = None,
    allow_remote: bool = False,
    **style: Any,
) -> Mending:
    """Audit the titles, and replace those that score `below` where a clearly better one is found.

    One result for each message, in their order. With no saved `auditor`, one is fitted on them.
    The rest is as for `title_messages`.
    """
    if not 0 <= below <= 1:
        raise UserError(f"--only-below cannot be {below:g}. Give a score from 0 to 1, such as 0.3.")
    from implicit_summ.titles.served import served_titler

    options = StyleOptions(**style)
    served = served_titler(
        *(writer, writer_model, language, allow_remote),
        model=model,
        style=options,
        by_author=by_author,
        include=include,
        cluster=cluster,
    )
    titler = TitleWriter(served or model, device, cluster, work)
    titler.check(options, by_author)
    if auditor is not None:
        read_manifest(Path(auditor), "auditor")
    from implicit_summ.titles.audit.titles import body_of, title_of
    from implicit_summ.titles.mending.choice import A_REPLY, mend

    messages = list(without_private(_with_rows_of_their_own(messages), include))
    judged = [place for place, message in enumerate(messages) if not is_comment(message)]
    titled = [messages[place] for place in judged]
    results = [Mended(m.id, "", "", 0.0, False, [], [], m.private, A_REPLY) for m in messages]
    if not titled:
        return Mending(results, messages, below)
    # Any private note that is still here was asked for.
    audit = audit_messages(
        titled, auditor, include=["private"], device="cpu" if cluster else device, work=work
    )
    outcomes = mend(audit, below, _proposers(titler, titled, options, by_author))
    rows = zip(judged, outcomes, audit.table["score"], audit.table["reasons"], strict=True)
    for place, outcome, score, reasons in rows:
        old = title_of(messages[place])
        # What stays of the old title is its writer's own.
        known = f"{old}\n{body_of(messages[place])}"
        results[place] = replace(
            results[place],
            title=outcome.title or old,
            original=old,
            score=float(score),
            replaced=bool(outcome.title),
            reasons=list(reasons),
            unsupported=titler.unsupported(outcome.title, known) if outcome.title else [],
            kept=outcome.kept,
            writer=titler.served.name if titler.served and outcome.title else None,
        )
    return Mending(results, messages, below)


def _proposers(
    writer: TitleWriter, messages: Sequence[Message], style: StyleOptions, by_author: bool
) -> list["Proposer"]:
    """The titler on the body, then on the sentences that tell the fault, then the picker."""
    from implicit_summ.core.progress import progress
    from implicit_summ.titles.mending.choice import AS_WRITTEN, Proposer

    def titles(
        asked: TitleWriter, how: StyleOptions, is_first: bool, sources: Mapping[int, str]
    ) -> Iterator[list[str]]:
        given = (replace(messages[place], text=text) for place, text in sources.items())
        with progress("Titles", len(sources), "titles") as bar:
            for found in asked.proposals(given, how, by_author and asked is writer, is_first):
                bar.update()
                yield found

    tries = [(writer, style, False), (writer, style, True)]
    picker = writer if writer.parameters["model"] == "picker" else TitleWriter(None)
    # What is marked as a language model's must be its own.
    if picker is not writer and not writer.served:
        tries.append((picker, StyleOptions(words=style.words), True))
    proposers = [
        Proposer(partial(titles, asked, how, not looks_closer), looks_closer)
        for asked, how, looks_closer in tries
    ]
    return proposers if style.words or writer.served else [*proposers, AS_WRITTEN]

"""A digest for the terminal, and as Markdown."""

import re
import textwrap
from collections.abc import Iterator

import click

from implicit_summ.report.digest import wording
from implicit_summ.report.digest.wording import Line
from implicit_summ.summaries.digest.record import Digest, Thread
from implicit_summ.text.cleaning import one_line

_LABEL_WIDTH = 9
_COLOURS = {"Open": "yellow", "Outcome": "green"}
# An underscore within a word is no emphasis, and would make code hard to read if it were escaped.
_MARKDOWN = re.compile(r"[\\`*\[\]<>&~|#$!]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]")


def terminal_lines(digest: Digest, width: int | None) -> Iterator[str]:
    """With no `width`, as in a pipe, no line is wrapped."""
    yield click.style(wording.overview(digest), bold=True)
    yield from (_wrapped(line, width, 0) for line in wording.on_the_writer(digest))
    for heading, threads in wording.sections(digest):
        yield ""
        yield click.style(f"== {heading} ({len(threads):,})", bold=True, fg="cyan")
        for thread in threads:
            if thread.automatic:
                yield _wrapped(wording.automatic_line(thread, digest), width, 0)
                continue
            yield ""
            title, lines = one_line(thread.title), wording.lines(thread, digest)
            standing = wording.standing(thread, digest)
            if _is_one_line(thread, lines):
                said = " · ".join(
                    filter(None, (_own_title(thread), _alone(thread, digest), standing))
                )
                yield _wrapped(said, width, 0)
                continue
            yield click.style(title, bold=True)
            for fact in filter(None, (standing, wording.facts(thread, digest))):
                yield click.style("  " + _wrapped(fact, width, 2), dim=True)
            for line in [*_summary(thread), *lines]:
                label = click.style(line.label.ljust(_LABEL_WIDTH), fg=_COLOURS.get(line.label))
                yield f"  {label}{_wrapped(_said(line), width, 2 + _LABEL_WIDTH)}"


def markdown(digest: Digest) -> str:
    parts = ["# Digest", wording.overview(digest), *digest.notes]
    parts += map(_escaped, wording.on_the_writer(digest))
    for heading, threads in wording.sections(digest):
        parts.append(f"## {heading} ({len(threads):,})")
        parts += [_markdown_of(thread, digest) for thread in threads]
    return "\n\n".join(parts) + "\n"


def _markdown_of(thread: Thread, digest: Digest) -> str:
    if thread.automatic:
        return _escaped(wording.automatic_line(thread, digest))
    lines, standing = wording.lines(thread, digest), _escaped(wording.standing(thread, digest))
    standing = standing and f"**{standing}**"
    if _is_one_line(thread, lines):
        title = _escaped(_own_title(thread))
        said = (title and f"**{title}**", _escaped(_alone(thread, digest)), standing)
        return " · ".join(filter(None, said))
    facts = " · ".join(filter(None, (standing, _escaped(wording.facts(thread, digest)))))
    points = "\n".join(f"- *{line.label}* · {_escaped(_said(line))}" for line in lines)
    summary = [f"*Summary, {wording.BY_A_MODEL}:* {_escaped(s.text)}" for s in _summary(thread)]
    heading = f"### {_escaped(one_line(thread.title))}"
    return "\n\n".join(filter(None, (heading, facts, *summary, points)))


def _summary(thread: Thread) -> list[Line]:
    if not wording.written(thread):
        return []
    return [Line("Summary", "", wording.cited(thread), [wording.BY_A_MODEL])]


def _is_one_line(thread: Thread, lines: list[Line]) -> bool:
    alone = len(thread.messages) == len(lines) == len(thread.points) == 1
    return alone and not wording.written(thread)


def _own_title(thread: Thread) -> str:
    """A title that was made of the opening words would only say them twice."""
    return one_line(thread.title) if thread.messages[0].title else ""


def _alone(thread: Thread, digest: Digest) -> str:
    return _said(wording.lines(thread, digest, alone=True)[0])


def _said(line: Line) -> str:
    notes = "".join(f" [{note}]" for note in line.notes)
    return f"{line.who}: {line.text}{notes}" if line.who else line.text + notes


def _wrapped(text: str, width: int | None, indent: int) -> str:
    if width is None:
        return text
    return ("\n" + " " * (indent or 2)).join(textwrap.wrap(text, max(width - (indent or 2), 20)))


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)

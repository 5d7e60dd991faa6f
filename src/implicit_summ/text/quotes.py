"""Cutting of quoted history and signatures, which leaves the writer's own words."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, compress

from implicit_summ.text.clutter.meetings import may_hold_meeting, without_meetings
from implicit_summ.text.clutter.notices import unsigned, why_no_text, without_notices
from implicit_summ.text.clutter.signatures import without_signature
from implicit_summ.text.history.header_blocks import recipients
from implicit_summ.text.history.headings import Heading
from implicit_summ.text.history.lines import Lines
from implicit_summ.text.history.quote_styles import lines_of
from implicit_summ.text.history.typed_answers import (
    Answer,
    may_hold_answers,
    points_below,
    typed_answers,
)
from implicit_summ.text.subjects import is_forward

_SNIPPED = re.compile(r"[\[<(](?:\.\.\.|…|snip\w*)[\]>)]", re.IGNORECASE)
_DEEPEST = 20
_EMPTY_LINES = re.compile(r"\n\n\n+")


@dataclass(frozen=True)
class Parts:
    """A body taken apart. The `parent_` fields are of the mail quoted under it, if there is one."""

    own: str
    quoted: str = ""
    parent_text: str = ""
    parent_title: str = ""
    parent_author: str | None = None
    # The body but for programs' notices, where it has neither words of its writer's nor a quote.
    uncut: str = ""
    # For each quote that is answered below it: where the answer starts in `own`, and the quote.
    inline_quotes: tuple[tuple[int, str], ...] = ()
    # The own words of the mail that is passed on below the text.
    forwarded: str = ""
    # For a warning, where the body only stands for a text: "it is encrypted with PGP".
    why_no_text: str = ""


@dataclass
class _Layout:
    """Stretches of lines, each as its first line and the one after its last."""

    own: list[tuple[int, int]] = field(default_factory=list)
    quoted: list[tuple[int, int]] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)


def own_words(body: str) -> str:
    """Drop quoted history, the lines that introduce it, signatures and disclaimers.

    Answers written between the quotes stay.
    """
    return split_body(body).own


def split_body(
    body: str, *, mail: bool = True, author_name: str | None = None, subject: str = ""
) -> Parts:
    """The writer's own words, what they quoted, and the mail that they answer, if that is clear.

    With `mail=False`, for tickets, forums and chats, it takes more proof to cut something.
    `author_name` helps to find the writer's signature, and answers that they typed into a quote.
    Outlook heads a forward as it does a reply, so there it takes the `subject` to tell them apart.
    """
    lines = Lines(lines_of(unsigned(body)), mail)
    layout = _lay_out(lines)
    stretches = _own_stretches(lines, layout, author_name or "")
    own = "\n\n".join(stretches.values())
    if not layout.quoted:
        return Parts(own) if own else _without_words(body)
    answers, raw = _typed_into_quote(lines, layout, own, author_name or "")
    if answers:
        lines = Lines(raw, mail)
        layout = _lay_out(lines)
    texts = _without_headings(lines, layout)
    quoted = _joined("\n".join(texts[start:end]) for start, end in layout.quoted)
    answered = list(_answered_quotes(texts, lines.depths, layout, stretches))
    if may_hold_meeting(quoted):
        quoted = _joined([without_meetings(quoted)])
        answered = [(start, without_meetings(quote)) for start, quote in answered]
    for answer in answers:
        own += "\n\n" if own else ""
        answered += [(len(own), answer.question)] if answer.question else []
        own += answer.text
    if not (own or quoted):
        return _without_words(body)
    # An answer between two quotes leaves only fragments of the parent.
    inline = any(layout.quoted[0][0] < start < layout.quoted[-1][1] for start in stretches)
    parent_text = "" if inline or not layout.headings else _parent_text(lines, layout)
    return Parts(
        own,
        quoted,
        parent_text,
        parent_title=layout.headings[0].title if parent_text else "",
        parent_author=(layout.headings[0].author or None) if parent_text else None,
        inline_quotes=tuple(answered),
        forwarded=_forwarded(lines, layout, bool(subject) and is_forward(subject)),
    )


def _without_words(body: str) -> Parts:
    uncut = without_notices(unsigned(body).replace("\r\n", "\n")).strip()
    return Parts("", uncut=uncut, why_no_text=why_no_text(body))


def _earlier_words(lines: Lines, layout: _Layout, start: int, end: int, depth: int) -> str:
    """The own words of a mail that was quoted or passed on, with `depth` marks before each line."""
    following = bisect_left(layout.headings, start, key=lambda heading: heading.start)
    nested = any(heading.start < end for heading in layout.headings[following : following + 1])
    # Most such mail quotes nothing in turn, and need not be laid out again.
    if any(lines.depths[start:end]) or nested:
        lines = Lines([_unquoted(line, depth) if depth else line for line in lines.raw[start:end]])
        layout = _lay_out(lines)
    else:
        layout = _Layout(own=[(start, end)])
    return "\n\n".join(_own_stretches(lines, layout, "").values())


def _typed_into_quote(
    lines: Lines, layout: _Layout, note: str, author_name: str
) -> tuple[list[Answer], list[str]]:
    """The answers in the latest mail, if it is quoted with no marks, and the lines without them."""
    heading = layout.headings[0] if layout.headings else None
    if not heading or heading.forwarded or layout.quoted[0] != (heading.end, len(lines.raw)):
        return [], lines.raw
    end = layout.headings[1].start if layout.headings[1:] else len(lines.raw)
    raw = lines.raw[heading.end : end]
    if not may_hold_answers(raw, note):
        return [], lines.raw
    # With no name given, the writer is whom the quoted mail went to.
    names = [author_name] if author_name else recipients(lines.texts[heading.start : heading.end])
    answers, rest = typed_answers(raw, note, names, heading.author)
    return answers, lines.raw[: heading.end] + rest + lines.raw[end:]


def _lay_out(lines: Lines) -> _Layout:
    layout = _Layout(headings=list(lines.headings()))
    size = len(lines.raw)
    start, introduced = 0, False
    for heading in chain(layout.headings, [None]):
        end = heading.start if heading else size
        for first, last in chain(lines.marked_runs(start, end, introduced), [(end, end)]):
            if any(lines.texts[start:first]):
                layout.own.append((start, first))
            if first < last:
                layout.quoted.append((first, last))
            start = last
        if heading is None:
            break
        if _runs_to_the_end(lines, heading, layout):
            layout.quoted.append((heading.end, size))
            break
        start, introduced = heading.end, True
    return layout


def _runs_to_the_end(lines: Lines, heading: Heading, layout: _Layout) -> bool:
    """Whether all below a heading is history, as it is when the client marks no quoted line."""
    if lines.depths[heading.start]:
        return False
    marked = lines.opens_marked_quote(heading)
    if heading.kind == "attribution":
        # With no word above it, the answer must be somewhere below, so all of that stays.
        return bool(layout.own) and not marked
    if not marked or heading.forwarded:
        return True
    # The marks below a header block may be the earlier writer's, who began with a quote.
    if lines.depths[heading.end - 1] or len(layout.own) != 1 or layout.quoted:
        return False
    first, last = layout.own[0]
    return not points_below(" ".join(lines.texts[first : min(last, first + 20)]))


def _own_stretches(lines: Lines, layout: _Layout, author_name: str) -> dict[int, str]:
    """What the writer wrote, by the line on which each stretch of it begins."""
    kept: dict[int, str] = {}
    for number, (start, end) in enumerate(layout.own):
        stretch = without_notices("\n".join(lines.raw[start:end])).split("\n")
        # Between two quotes, a name and a number are an answer, not a signature.
        if number in (0, len(layout.own) - 1) or "-- " in stretch:
            # A full contact block is all that some people write above a mail that they pass on.
            passing_on = bool(layout.quoted) and sum(map(bool, lines.texts[start:end])) > 3
            # A quoted mail's heading shows that this came by mail, wherever it is kept now.
            mail = lines.mail or bool(layout.headings)
            stretch = without_signature(stretch, bool(kept) or passing_on, mail, author_name)
        text = _EMPTY_LINES.sub("\n\n", "\n".join(map(str.rstrip, stretch)))
        if text := text.strip("\n") if kept else text.strip():
            kept[start] = text
    return kept


def _without_headings(lines: Lines, layout: _Layout) -> list[str]:
    texts = lines.texts.copy()
    for heading in layout.headings:
        texts[heading.start : heading.end] = [""] * (heading.end - heading.start)
    return texts


def _answered_quotes(
    texts: list[str], depths: list[int], layout: _Layout, stretches: dict[int, str]
) -> Iterator[tuple[int, str]]:
    offset = above = 0
    for start, end in layout.own:
        if start in stretches:
            if above < start and (quote := _least_quoted(texts[above:start], depths[above:start])):
                yield offset, quote
            offset += len(stretches[start]) + len("\n\n")
        above = end


def _least_quoted(texts: list[str], depths: list[int]) -> str:
    # A line with no mark is the wrapped end of the one above it.
    depths = depths.copy()
    for line in range(1, len(depths)):
        depths[line] = depths[line] or depths[line - 1]
    least = min(compress(depths, texts), default=0)
    kept = (text if depth == least else "" for text, depth in zip(texts, depths, strict=True))
    return _joined(["\n".join(kept)])


def _forwarded(lines: Lines, layout: _Layout, passed_on: bool) -> str:
    """The words of the mail that is passed on, and of any that it passes on in turn."""
    found: list[str] = []
    ends = [*(heading.start for heading in layout.headings[1:]), len(lines.raw)]
    for heading, end in zip(layout.headings, ends, strict=False):
        passed_on = passed_on or heading.forwarded
        if not passed_on:
            break
        if any(lines.texts[heading.end : end]):
            depth = _replier_marks(lines, heading, end)
            if text := _earlier_words(lines, layout, heading.end, end, depth):
                found.append(text)
                passed_on = is_forward(heading.title)
    return "\n\n".join(found)


def _parent_text(lines: Lines, layout: _Layout) -> str:
    heading = layout.headings[0]
    start, end = layout.quoted[0][0], layout.quoted[-1][1]
    unnamed = heading.kind == "banner" or (heading.kind == "fields" and not heading.author)
    if heading.forwarded or unnamed or any(lines.texts[start : heading.start]):
        return ""
    depth = _replier_marks(lines, heading, end)
    # What follows the next header block of this depth is older mail, and need not be read again.
    for older in layout.headings[1:2]:
        if older.kind != "attribution" and lines.depths[older.start] <= depth:
            end = min(end, older.start)
    text = _earlier_words(lines, layout, heading.end, end, depth)
    return "" if depth and _SNIPPED.search(text) else text


def _replier_marks(lines: Lines, heading: Heading, end: int) -> int:
    """How many of the quote marks below a heading are the replier's, and not the parent's own."""
    depth = lines.depths[heading.start]
    if heading.kind == "attribution":
        return depth + lines.opens_marked_quote(heading)
    if depth := max(depth, lines.depths[heading.end - 1]):
        return depth
    return int(all(lines.depths[i] or not lines.texts[i] for i in range(heading.end, end)))


def _unquoted(line: str, depth: int) -> str:
    for _ in range(min(depth, line.count(">"), _DEEPEST)):
        stripped = line.lstrip()
        if stripped.startswith(">"):
            line = stripped[1:].removeprefix(" ")
    return line


def _joined(stretches: Iterable[str]) -> str:
    return _EMPTY_LINES.sub("\n\n", "\n\n".join(stretches)).strip()

"""Code and quotes between tags, which Jira, BBCode, Discourse and Slack all have."""

import re
from collections.abc import Callable, Iterator

from implicit_summ.text.fences import fenced
from implicit_summ.text.html import quote_marks

_EMPTY_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}")


def split_verbatim(
    body: str, opening: re.Pattern[str], closing: Callable[[re.Match[str]], str]
) -> Iterator[tuple[str, str]]:
    """The body's pieces, each with the name in its opening tag's first group, or with none.

    `closing` gives the pattern of an opening tag's end. A tag that is never closed stays text.
    """
    position = 0
    unclosed = set()
    for tag in opening.finditer(body):
        if tag.start() < position or (pattern := closing(tag)) in unclosed:
            continue
        if end := re.compile(pattern, re.IGNORECASE).search(body, tag.end()):
            yield "", body[position : tag.start()]
            yield tag[1].lower(), body[tag.end() : end.start()]
            position = end.end()
        else:
            unclosed.add(pattern)
    yield "", body[position:]


class Page:
    """Collects blocks of text, with an empty line between them and marks before quoted ones."""

    def __init__(self) -> None:
        self.quotes = 0
        self._blocks: list[str] = []

    def add(self, text: str) -> None:
        self._add(_EMPTY_LINES.sub("\n\n", text).strip())

    def add_code(self, code: str) -> None:
        self._add(fenced(code))

    def text(self) -> str:
        return "\n\n".join(self._blocks)

    def _add(self, block: str) -> None:
        if block and self.quotes:
            marks = quote_marks(self.quotes)
            block = "\n".join((marks + line).rstrip() for line in block.split("\n"))
        if block:
            self._blocks.append(block)


def without_emphasis(text: str, signs: str) -> str:
    """Drop each pair of signs that stands around words, as in `*bold*`, but not in `2*3*4`."""
    for sign in signs:
        if text.count(sign) > 1:
            mark = re.escape(sign)
            inner = rf"([^\s{mark}](?:[^\n{mark}]{{0,500}}+(?<!\s)))"
            text = re.sub(
                rf"{mark}(?<![^\s(\[\"'*_+]{mark})(?<!{mark}{mark}){inner}{mark}(?![\w/{mark}])",
                r"\1",
                text,
            )
    return text

"""Markdown as GitHub, Reddit and Discourse show it: a line break stays one."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from implicit_summ.text.fences import fenced_spans
from implicit_summ.text.html import html_to_text
from implicit_summ.text.markup.bbcode import add_with_quotes
from implicit_summ.text.markup.blocks import Page
from implicit_summ.text.markup.tags import Tags

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_ANY_SIGN = re.compile(r"[*_`<\[\\|~]|&#?\w+;|^(?:[ \t#>+=]|--)", re.MULTILINE)
# By the standard, the line under a quote is quoted too. Its writer seldom meant that.
_UNDER_QUOTE = re.compile(r"^(>.*+\n)(?=[^>\s])", re.MULTILINE)
# A rule under a line is no heading's: "--" there starts a signature. GitHub fills an empty field.
_NOTHING = re.compile(r"^(?:={3,}+|_No response_)[ \t]*+$", re.MULTILINE)
# The parser would drop both: what is quoted too deeply, and "[ERROR]: failed" as a link's target.
_DEEP_QUOTE = re.compile(r"^((?:> ?){10})[> ]++", re.MULTILINE)
_NO_TARGET = re.compile(
    r"^( {0,3})(?=\[[^\[\]\n]++\]:(?!\s*+<?(?:https?:|mailto:|[/#])))", re.MULTILINE
)
_TASK = re.compile(r"^([ \t]*+[-*+] )\[[ xX]\] ", re.MULTILINE)
_BREAK_IN_TEXT = re.compile(r"(?<![>\s])[ \t]*+\n(?![ \t]*+<)")
_DISCOURSE_QUOTE = re.compile(r"^\[/quote\]", re.MULTILINE | re.IGNORECASE)


def markdown_to_text(body: str) -> str:
    if not _ANY_SIGN.search(body):
        return body.strip()
    if not _DISCOURSE_QUOTE.search(body):
        return _converted(body)
    page = Page()
    add_with_quotes(page, body, _converted)
    return page.text()


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 40})
    return parser.enable(["table", "strikethrough"]).disable("lheading")


def _converted(body: str) -> str:
    parser, tags = _parser(), Tags(body)
    tokens = parser.parse("".join(_prepared(body)))
    for token in tokens:
        if token.type == "code_block":
            # People indent prose too, so what is in it decides.
            token.type, token.content = "html_block", f"<pre>{escape(token.content)}</pre>"
        elif token.type == "html_block":
            html = tags.escaped(token.content)
            token.content = html if "<pre" in html else f"<p>{_BREAK_IN_TEXT.sub('<br>', html)}"
        _keep_literal_signs(token.children or [], tags)
    return html_to_text(parser.renderer.render(tokens, parser.options, {}))


def _prepared(body: str) -> Iterator[str]:
    position = 0
    for start, end in [*fenced_spans(body), (len(body), len(body))]:
        prose = _UNDER_QUOTE.sub(r"\1\n", body[position:start])
        prose = _NO_TARGET.sub(r"\1\\", _DEEP_QUOTE.sub(r"\1", prose))
        yield _TASK.sub(r"\1", _NOTHING.sub("", prose))
        yield body[start:end]
        position = end


def _keep_literal_signs(tokens: list["Token"], tags: Tags) -> None:
    """`Result<String>`, `__init__` and `2*3*4` are markup only by accident."""
    texts = ["", *(token.content for token in tokens), "", "", ""]
    for place, token in enumerate(tokens):
        before, inside, after = texts[place][-1:], texts[place + 2], texts[place + 4][:1]
        if token.type == "html_inline":
            sides = [side if side == " " else "x" for side in (before, inside[:1])]
            token.content = tags.escaped(token.content.join(sides))[1:-1]
        elif token.type in ("em_open", "strong_open") and place + 2 < len(tokens):
            closing = tokens[place + 2]
            is_name = token.markup == "__" and inside.isidentifier() and inside.islower()
            is_product = before.isascii() and before.isalnum() and after.isalnum()
            if closing.markup == token.markup and (is_name or is_product):
                token.type = closing.type = "text"
                token.content = closing.content = token.markup

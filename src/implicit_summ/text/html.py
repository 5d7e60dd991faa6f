"""HTML bodies and cells as plain text, with quoted mail marked the way plain mail marks it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from implicit_summ.text.code_lines import is_mostly_prose
from implicit_summ.text.fences import fenced

_HIDDEN = frozenset({"script", "style", "title", "template", "xml"})
_PARAGRAPHS = frozenset(
    {"p", "blockquote", "pre", "table", "ul", "ol", "dl", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_LINES = frozenset(
    {"div", "li", "tr", "dt", "dd", "caption", "center", "address", "form", "fieldset", "legend"}
    | {"article", "aside", "section", "header", "footer", "nav", "main", "figure", "figcaption"}
    | {"details", "summary"}
)
# Clients that put the earlier mail into a plain element, where the others use a blockquote.
_QUOTE_CLASSES = frozenset({"yahoo_quoted", "zmail_extra", "quoted-text", "mail_android_quote"})
_QUOTE_IDS = frozenset({"OLK_SRC_BODY_SECTION", "mail-editor-reference-message-container"})
# More marks say nothing more, and would make the text grow with the square of the nesting.
_MOST_QUOTE_MARKS = 10
_DEEPEST = 1000
_PIECE = 2000
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BARE_TAG = re.compile(r"<([A-Za-z]\w*+|[\w.+-]++@[\w.-]++|https?://[^\s<>]++)>")
_END_TAG = re.compile(r"</(\w++)")
_UNSEEN = re.compile(r"(?:^|;)(?:display:none|visibility:hidden|opacity:0(?![.\d]))")
_FLAT = re.compile(r"(?:^|;)max-height:0(?![.\d])")
# Newsletters pad their preview with these. Between letters, a joiner is part of the spelling.
_PADDING = re.compile(r"(?<!\S)[\u034f\u200b-\u200d\u2060\ufeff\xad]+")

_TAGS = (
    "a|b|i|u|p|em|strong|span|font|div|pre|code|blockquote|ul|ol|li|table|tr|td|th|h[1-6]|body|html"
)
_DOCUMENT = re.compile(r"\s*+<(?:!doctype html|html[\s>])", re.IGNORECASE)
_CLOSING = re.compile(rf"</({_TAGS})>", re.IGNORECASE)
_OPENING = re.compile(rf"<({_TAGS})(?:>|\s[^<>=]{{1,40}}=)", re.IGNORECASE)
# A break that touches the text is markup; one between spaces is somebody naming the tag.
_BREAK = re.compile(r"\S<br ?/?>|<br ?/?>[\w<\r\n]|\A<p>|<img\s[^<>=]{1,40}=", re.IGNORECASE)


def looks_like_html(text: str) -> bool:
    """Whether a cell is markup, and not prose or code that happens to hold angle brackets."""
    if "<" not in text:
        return False
    if _DOCUMENT.match(text) or _BREAK.search(text):
        return True
    closed = {name.lower() for name in _CLOSING.findall(text)}
    return bool(closed) and any(name.lower() in closed for name in _OPENING.findall(text))


def html_to_text(html: str) -> str:
    """The visible text, with its paragraphs and line breaks. Quoted lines begin with `> `."""
    from lxml import etree

    writer = _Writer()
    markup = _with_typed_brackets(html).replace("\0", "").encode("utf-8", "replace")
    position = 0
    while position < len(markup):
        # A parser that feeds a target builds no tree, so at no depth does it drop the rest.
        parser = etree.HTMLParser(target=writer, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
        parser.feed(b"<html>")
        # It does search all open elements for each stray end tag, so a fresh one takes over.
        while position < len(markup) and writer.depth < _DEEPEST:
            end = markup.find(b"<", position + _PIECE)
            end = len(markup) if end < 0 else end
            parser.feed(markup[position:end])
            position = end
        parser.close()
    return writer.text()


def _with_typed_brackets(html: str) -> str:
    """Escape what only looks like a tag, as `Result<String>` and `<ann@example.com>` do."""
    from lxml.html.defs import tags

    closed = {name.lower() for name in _END_TAG.findall(html)}

    def shown(found: re.Match[str]) -> str:
        name = found[1].lower()
        return found[0] if name in tags or name in closed or name in _HIDDEN else f"&lt;{found[1]}>"

    return _BARE_TAG.sub(shown, html)


def _is_quote(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag == "blockquote":
        # Gmail and Apple Mail indent the writer's own text with a blockquote that has no bar.
        style = attributes.get("style", "").replace(" ", "")
        indented = "border:none" in style and "40px" in style and "border-left" not in style
        return not indented
    classes = attributes.get("class", "").split()
    return attributes.get("id") in _QUOTE_IDS or not _QUOTE_CLASSES.isdisjoint(classes)


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in _HIDDEN:
        return True
    # A page may hide its whole body until a script has run.
    if not attributes or tag in ("html", "body"):
        return False
    style = "".join(attributes.get("style", "").lower().split())
    return (
        "hidden" in attributes
        or "preheader" in attributes.get("class", "").split()
        or _UNSEEN.search(style) is not None
        or ("overflow:hidden" in style and _FLAT.search(style) is not None)
    )


class _Element(NamedTuple):
    quote: bool = False
    # Whether it is set off by empty lines.
    spaced: bool = False
    hidden: bool = False


class _Writer:
    """Receives the parser's events and lays the text out in lines."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._pieces: list[str] = []
        self._open: list[_Element] = []
        # For each open list, its next number, or None if it has bullets.
        self._lists: list[int | None] = []
        self._quotes = 0
        self._hidden = 0
        self._verbatim = 0
        # Whether the open <pre> is code, where its markup tells.
        self._is_code: bool | None = None
        self._gap = False
        self._bullet = ""
        self._last_quotes = 0

    @property
    def depth(self) -> int:
        return len(self._open)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        classes = attributes.get("class", "")
        # Outlook writes every line as a paragraph without margins.
        spaced = tag in _PARAGRAPHS and "MsoNormal" not in classes
        element = _Element(_is_quote(tag, attributes), spaced, _is_hidden(tag, attributes))
        self._open.append(element)
        if tag == "br":
            self._end_line(even_empty=True)
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        self._boundary(tag, element)
        if tag in ("ol", "ul"):
            first = attributes.get("start", "")[:9]
            self._lists.append(None if tag == "ul" else int(first) if first.isdecimal() else 1)
        elif tag == "li":
            self._start_item()
        elif tag == "pre" and not self._verbatim:
            # Thunderbird keeps plain mail and signatures so.
            self._is_code = False if "wrap" in attributes or "moz-" in classes else None
        elif tag == "code" and self._verbatim:
            self._is_code = True
        self._quotes += element.quote
        self._hidden += element.hidden
        self._verbatim += tag == "pre"

    def end(self, tag: str) -> None:
        element = self._open.pop() if self._open else _Element()
        if tag == "pre" and self._verbatim:
            self._verbatim -= 1
            if not self._verbatim:
                self._end_verbatim()
        self._boundary(tag, element)
        if tag == "li":
            self._bullet = ""
        elif tag in ("ol", "ul") and self._lists:
            self._lists.pop()
        self._quotes -= element.quote
        self._hidden -= element.hidden

    def data(self, text: str) -> None:
        if not self._hidden:
            self._pieces.append(text)

    def close(self) -> None:
        self._verbatim = 0
        self._end_line()
        self._open.clear()
        self._lists.clear()
        self._quotes = self._hidden = 0

    def text(self) -> str:
        return "\n".join(self._lines)

    def _start_item(self) -> None:
        number = self._lists[-1] if self._lists else None
        self._bullet = "- " if number is None else f"{number}. "
        if number is not None:
            self._lists[-1] = number + 1

    def _boundary(self, tag: str, element: _Element) -> None:
        if element.quote or tag in _PARAGRAPHS or tag in _LINES:
            self._end_line()
            self._gap = self._gap or element.spaced

    def _end_verbatim(self) -> None:
        text = "".join(self._pieces).replace("\xa0", " ").replace("\r\n", "\n")
        self._pieces.clear()
        is_code = not is_mostly_prose(text) if self._is_code is None else self._is_code
        if text.strip():
            self._bullet = ""
            for line in (fenced(text) if is_code else text.strip("\n")).split("\n"):
                self._write(line if line == "-- " else line.rstrip())

    def _end_line(self, even_empty: bool = False) -> None:
        if self._verbatim:
            if even_empty or (self._pieces and not self._pieces[-1].endswith("\n")):
                self._pieces.append("\n")
            return
        raw = "".join(self._pieces)
        self._pieces.clear()
        line = _SPACES.sub(" ", raw if raw.isascii() else _PADDING.sub("", raw)).lstrip(" ")
        line = line.replace("\xa0", " ").rstrip()
        if not line:
            self._gap = self._gap or even_empty or "\xa0" in raw
        # The space after the two dashes is what makes them a signature mark.
        elif line == "--" and raw.lstrip().startswith(("-- ", "--\xa0")):
            self._write("-- ")
        else:
            self._write(line)

    def _write(self, line: str) -> None:
        if self._gap and self._lines:
            self._lines.append(quote_marks(min(self._quotes, self._last_quotes)).rstrip())
        marks = quote_marks(self._quotes)
        self._lines.append(marks + self._bullet + line if line else marks.rstrip())
        self._gap, self._bullet, self._last_quotes = False, "", self._quotes


def quote_marks(quotes: int) -> str:
    return "> " * min(quotes, _MOST_QUOTE_MARKS)

"""Jira's wiki markup, as its Text Formatting Notation Help describes it."""

import re

from implicit_summ.text.html import html_to_text
from implicit_summ.text.markup.blocks import Page, split_verbatim, without_emphasis

IMAGE = (
    r"!(?:https?://[^\s!|]{1,500}+|[^\s!|][^\n!|]{0,200}\.(?i:png|jpe?g|gif|bmp|svg|webp|tiff?))"
    r"(?:\|[^\n!]{0,200}+)?!"
)

_VERBATIM = re.compile(r"(?<!\{)\{(code|noformat|html)(?:[: ][^{}\n]{0,200}+)?\}", re.IGNORECASE)
_QUOTE = re.compile(r"\{quote\}", re.IGNORECASE)
_PANEL = re.compile(r"\{(?:panel|info|note|tip|warning|expand)(?::([^{}\n]{0,200}+))?\}")
_TITLE = re.compile(r"title=([^|]*)")
_DROPPED = re.compile(rf"\{{(?:color|anchor|code|noformat)(?::[^{{}}\n]{{0,200}}+)?\}}|{IMAGE}")
# The editor writes {*}bold{*} where the sign touches a word, and {{{}x{}}} around signs.
_BRACED_SIGN = re.compile(r"\{[*_+^~-]\}|(?<=\{\{)\{\}|\{\}(?=\}\})")
_MONOSPACED = re.compile(r"\{\{(?!\{)((?:[^{}\n]|\{(?!\{)|\}(?!\}(?!\}))){1,500}+)\}\}")
_LINK = re.compile(
    r"""\[(?: ~(?P<user>[^\[\]\n|]{1,200}+) | \^(?P<file>[^\[\]\n|]{1,200}+)
    | (?P<words>(?:[^\[\]\n|]|\[[^\[\]\n|]{0,80}+\]){0,500}+)\|\ ?
      (?=[\^~\#/]|[A-Z]++-\d|www\.|\w++:) (?P<target>[^\[\]\n|]{1,2000}+)(?:\|[^\[\]\n]{0,200}+)?
    | (?:mailto:|(?=(?:https?|ftp|file)://|[A-Z]{2,}+-\d++\]))
      (?P<address>[^\[\]\n|]{1,2000}+) )\]""",
    re.VERBOSE,
)
_LINE_START = re.compile(r"[ \t]*+(?:(h[1-6]\.|bq\.)[ \t]*+|([*#]++|-)[ \t]++|(-{4,}+[ \t]*+$))")
_ESCAPED = re.compile(r"(?<![\\:])\\([*{}\[\]|!#+^~?-]|(?<![\w.]{2}\\)_)")
_BREAK = re.compile(r"(?<!\S)\\\\(?!\S)|(?<!\\)\\\\$", re.MULTILINE)


def jira_to_text(body: str) -> str:
    page = Page()
    if "{" not in body:
        page.add(_laid_out(_inline(body)))
        return page.text()
    pieces = list(split_verbatim(body, _VERBATIM, lambda tag: rf"\{{{tag[1].lower()}\}}"))
    # An odd tag would quote all that follows it.
    tags_left = sum(len(_QUOTE.findall(piece)) for name, piece in pieces if not name) // 2 * 2
    for name, piece in pieces:
        if name == "html":
            page.add(html_to_text(piece))
        elif name:
            page.add_code(piece)
        else:
            for number, part in enumerate(_QUOTE.split(piece)):
                if number and tags_left:
                    page.quotes, tags_left = 1 - page.quotes, tags_left - 1
                page.add(_laid_out(_inline(part)))
    return page.text()


def _inline(text: str) -> str:
    if "{" in text or "!" in text:
        text = _BRACED_SIGN.sub("", _DROPPED.sub("", _PANEL.sub(_panel_title, text)))
    if "[" in text:
        text = _LINK.sub(_link_words, text)
    text = without_emphasis(text, "*_+")
    if "{{" in text:
        text = _MONOSPACED.sub(r"\1", text)
    return _ESCAPED.sub(r"\1", _BREAK.sub("\n", text)) if "\\" in text else text


def _panel_title(panel: re.Match[str]) -> str:
    title = _TITLE.search(panel[1] or "")
    return f"\n\n{title[1]}\n\n" if title else "\n\n"


def _link_words(link: re.Match[str]) -> str:
    if user := link["user"]:
        if user.startswith("accountid:"):
            return ""
        follows = link.string[link.end() : link.end() + 1]
        return (user if "@" in user else f"@{user}") + " " * (follows.isalnum() or follows == "[")
    return link["file"] or (link["words"] or "").strip() or link["target"] or link["address"]


def _laid_out(text: str) -> str:
    lines = []
    # The last number of the list at each depth.
    numbers: list[int] = []
    for line in text.split("\n"):
        start = _LINE_START.match(line)
        rest = line[start.end() :] if start else line
        if start and start[2]:
            depth = len(start[2])
            numbers = (numbers + [0] * depth)[:depth]
            numbers[-1] += 1
            lines.append(f"{numbers[-1]}. {rest}" if start[2][-1] == "#" else f"- {rest}")
            continue
        if start or not line.strip():
            numbers = []
        if start:
            lines.append(f"> {rest}" if start[1] == "bq." else f"\n{rest}\n")
        elif line.startswith("|") and line.rstrip().endswith("|"):
            lines.append("\t".join(filter(None, map(str.strip, line.split("|")))))
        else:
            lines.append(line)
    return "\n".join(lines)

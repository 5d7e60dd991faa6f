"""BBCode, as phpBB, vBulletin, XenForo and Discourse write it. An unknown tag is text: `x[i]`."""

import re
from collections.abc import Callable

from implicit_summ.text.markup.blocks import Page, split_verbatim

# phpBB's database adds an id to each tag, as in [b:1a2b3c4d].
_OPTIONS = r"(?:[=: ][^\[\]\n]{0,500}+)?"
STYLES = "b|i|u|s|url|email|color|size|font|center|left|right|indent|sub|sup|user|mention|icode"
BLOCKS = "list|spoiler|details|table|tr|h[1-6]|heading"

_VERBATIM = re.compile(
    rf"\[(code|php|html|pre|img|attach|attachment|media|youtube|video){_OPTIONS}\]", re.IGNORECASE
)
_CODE = frozenset({"code", "php", "html", "pre"})
_QUOTE = re.compile(rf"\[(/?)quote{_OPTIONS}\]", re.IGNORECASE)
_TAG = re.compile(rf"\[(/?)({STYLES}|{BLOCKS}|td|th|hr|\*){_OPTIONS}\]", re.IGNORECASE)
_BLOCK = re.compile(f"{BLOCKS}|hr")


def bbcode_to_text(body: str) -> str:
    page = Page()
    prose = ""
    for name, piece in split_verbatim(
        body, _VERBATIM, lambda tag: rf"\[/{tag[1].lower()}(?::\w+)?\]"
    ):
        if name in _CODE:
            add_with_quotes(page, prose, _inline)
            page.add_code(piece)
            prose = ""
        elif not name:
            prose += piece
    add_with_quotes(page, prose, _inline)
    return page.text()


def add_with_quotes(page: Page, text: str, convert: Callable[[str], str]) -> None:
    first, *rest = _QUOTE.split(text)
    page.add(convert(first))
    for closes, part in zip(rest[::2], rest[1::2], strict=True):
        page.quotes = max(0, page.quotes + (-1 if closes else 1))
        page.add(convert(part))


def _inline(text: str) -> str:
    closed = {name.lower() for closes, name in _TAG.findall(text) if closes} | {"*", "hr", "list"}
    number = 0

    def replacement(tag: re.Match[str]) -> str:
        nonlocal number
        name = tag[2].lower()
        if name not in closed:
            return tag[0]
        if name == "list":
            number = int("=" in tag[0])
        if name == "*" and not tag[1]:
            bullet, number = f"{number}." if number else "-", number + bool(number)
            return f"\n{bullet} "
        return "\n" if _BLOCK.fullmatch(name) else " " if name in ("td", "th") else ""

    return re.sub(r"\n\n(?=(?:-|\d+\.) )", "\n", _TAG.sub(replacement, text))

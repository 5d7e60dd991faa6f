"""Slack's mrkdwn, as "Formatting text for app surfaces" describes it."""

import re

from implicit_summ.text.markup.blocks import Page, split_verbatim, without_emphasis

_FENCE = re.compile("(```)")
_CONTROL = re.compile(r"<([@#!]|(?=[a-z]{3,9}:))([^<>|\n]*+)(?:\|([^<>\n]*+))?>")
_INLINE_CODE = re.compile(r"`([^`\n]++)`")
_BULLET = re.compile(r"^[ \t]*+[•◦▪][\ufe0e ]++", re.MULTILINE)
_QUOTE = re.compile(r"^&gt; ?", re.MULTILINE)


def slack_to_text(body: str) -> str:
    page = Page()
    for name, piece in split_verbatim(body, _FENCE, lambda _: "```"):
        text = _CONTROL.sub(_shown, piece)
        if name:
            page.add_code(_unescaped(text))
        else:
            text = _QUOTE.sub("> ", _BULLET.sub("- ", without_emphasis(text, "*_~")))
            page.add(_unescaped(_INLINE_CODE.sub(r"\1", text)))
    return page.text()


def _shown(control: re.Match[str]) -> str:
    """What Slack shows for a link, a mention or a date. An id with no name beside it goes."""
    sign, target, label = control.groups()
    if sign in ("@", "#"):
        return sign + label.removeprefix(sign) if label else ""
    if sign == "!":
        return label or ("" if "^" in target else f"@{target}")
    return label or target.removeprefix("mailto:")


def _unescaped(text: str) -> str:
    # Slack escapes these three alone, so any other entity is what the writer typed.
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")

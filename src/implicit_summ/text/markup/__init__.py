"""Bodies in a markup language, as plain text."""

from typing import Literal

from implicit_summ.text.html import html_to_text, looks_like_html

Markup = Literal["plain", "html", "markdown", "jira", "bbcode", "slack"]


def to_text(body: str, markup: Markup | None = None) -> str:
    """`markup` is what the source says that the body is. Without it, the body itself tells."""
    is_html = looks_like_html(body) if markup is None else markup == "html"
    return html_to_text(body) if is_html else body

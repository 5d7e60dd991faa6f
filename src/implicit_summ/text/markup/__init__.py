"""Bodies in a markup language, as plain text."""

from collections.abc import Callable

from implicit_summ.config.source import Markup
from implicit_summ.text.html import html_to_text
from implicit_summ.text.markup.bbcode import bbcode_to_text
from implicit_summ.text.markup.detection import markup_of
from implicit_summ.text.markup.jira import jira_to_text
from implicit_summ.text.markup.markdown import markdown_to_text
from implicit_summ.text.markup.slack import slack_to_text

__all__ = ["Markup", "markup_of", "to_text"]

_CONVERTERS: dict[Markup, Callable[[str], str]] = {
    "html": html_to_text,
    "markdown": markdown_to_text,
    "jira": jira_to_text,
    "bbcode": bbcode_to_text,
    "slack": slack_to_text,
}


def to_text(body: str, markup: Markup | None = None) -> str:
    """The words that a reader sees, with `> ` before quoted lines and fences around code.

    `markup` is what the source says that the body is. Without it, the body itself tells.
    """
    lines = body.replace("\r\n", "\n")
    markup = markup or markup_of(lines)
    return body if markup == "plain" else _CONVERTERS[markup](lines)

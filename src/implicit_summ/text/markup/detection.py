"""Which markup a body is in, where its source does not tell."""

import re
from typing import Literal

from implicit_summ.text.markup.bbcode import BLOCKS, STYLES
from implicit_summ.text.markup.jira import IMAGE
from implicit_summ.text.markup.tags import Tags

Markup = Literal["plain", "html", "markdown", "jira", "bbcode", "slack"]

_ANY_SIGN = re.compile(r"[<\[{`*#!&|]|h[1-6]\.|bq\.")
_DOCUMENT = re.compile(
    r"\s*+<(?:!doctype html|\?xml[^<>]*+>\s*+<(?:!doctype )?html|(?:html|head|body|meta)[\s>])",
    re.IGNORECASE,
)
_FIRST_TAG = re.compile(
    r"\s*+<(?:p|div|table|span|font|ul|ol|h[1-6]|blockquote|pre|style|center)[\s>]", re.IGNORECASE
)
_BREAK_IN_TEXT = re.compile(r"(?<![>\s])[ \t]*+\n\s*+(?!<|\Z)")
_BACKTICKED = re.compile(r"```.*?(?:```|\Z)|`[^`\n]++`", re.DOTALL)
_JIRA_BLOCK = re.compile(
    r"\{(?<![$\\{]\{)(?:(?:code|noformat|panel)(?::[^{}\n]{0,200}+)?|color:#?\w++|quote|html)\}",
    re.IGNORECASE,
)
_JIRA = re.compile(
    r"^[ \t]*+(?:h[1-6]\.[ A-Z*]|bq\. |\|\|[^|\n]++\|\|)"
    rf"|\[~[\w.:@+ -]++\]|\[\^[^\[\]\n]{{1,200}}\.\w++\]|{IMAGE}"
    r"|\[[^\[\]\n|]*+\| ?(?:https?://|mailto:)",
    re.MULTILINE,
)
_BBCODE = re.compile(rf"\[/(?:quote|code|img|{STYLES}|{BLOCKS})(?::\w++)?\]", re.IGNORECASE)
_SLACK = re.compile(
    r"<(?:[@#][UWC][A-Z0-9]++[|>]|!(?:here|channel|everyone)[|>]|https?://[^\s<>|]++\|)"
)
_MARKDOWN = re.compile(
    r"^ {0,3}```|\]\((?:https?://|upload://|/|#)[^\s()]*+[ ()]|\A<!--|^<details", re.MULTILINE
)
# Signs that plain mail has too, now and then. They count only in what does not look like mail.
_JIRA_HINT = re.compile(
    r"\{\{(?<![$\w{]\{\{)[^\s{}][^{}\n]*+\}\}|\[(?<!\S\[)https?://[^\s\[\]]++\]"
    r"|^ ?# [A-Z].*+\n ?#++ [A-Z]|^(?<!,\n)(?<!,\n\n)_?\*[A-Z][^*\n]++(?<! )\*_?(?::|(?<=:\*)| *+$)",
    re.MULTILINE,
)
_MARKDOWN_HINT = re.compile(
    r"(?:\A|\n\n)#{2,4} [^\W_][^\n#]*+\n|\A# [^\W_].*+\n\n|\|\n\|? ?:?---"
    r"|\*\*(?<![\w*]\*\*)[^\s*][^*\n]*+(?<! )\*\*(?![\w*])"
    r"|`(?<![\w`]`)[^\s`'][^`\n']*+`(?![\w`])|&(?<=\S&)(?:nbsp|quot|#\d++);|&(?:nbsp|quot);\w"
)
_MAIL = re.compile(r"^(?:>|\*?(?:From|Sent|Subject):|-- ?$|-+ ?Original)|wrote:$|<- ", re.MULTILINE)


def markup_of(body: str) -> Markup:
    """The markup whose own signs the body holds. In doubt it is plain, which loses nothing."""
    if not _ANY_SIGN.search(body):
        return "plain"
    if _DOCUMENT.match(body):
        return "html"
    # What stands in backticks is being shown, not used.
    bare = _BACKTICKED.sub("`", body) if "`" in body else body
    if (
        _FIRST_TAG.match(body)
        and body.rstrip().endswith(">")
        and "\n```" not in body
        and "{code" not in body
    ):
        return "html"
    if _JIRA_BLOCK.search(bare):
        return "jira"
    if _MARKDOWN.search(body):
        return "slack" if _SLACK.search(bare) else "markdown"
    if _BBCODE.search(bare):
        return "markdown" if "post:" in bare and "topic:" in bare else "bbcode"
    if _JIRA.search(bare):
        return "jira"
    if "<" in bare and _SLACK.search(bare):
        return "slack"
    return _by_tags(bare) or _by_hints(body)


def _by_tags(body: str) -> Markup | None:
    if "<" not in body:
        return None
    tags, strays = Tags(body).counts(body)
    if tags <= strays or (strays and tags < 4 * strays and "<br" not in body):
        return None
    # HTML needs a tag for each line break, so bare ones show that the tags are only guests.
    breaks = len(_BREAK_IN_TEXT.findall(body))
    is_html = _FIRST_TAG.match(body) or (
        2 * breaks < body.count("<br") + body.count("</p>") or not breaks
    )
    return "html" if is_html and not strays and not _MARKDOWN_HINT.search(body) else "markdown"


def _by_hints(body: str) -> Markup:
    is_jira = _JIRA_HINT.search(body)
    if not (is_jira or _MARKDOWN_HINT.search(body)) or _MAIL.search(body):
        return "plain"
    return "jira" if is_jira else "markdown"

"""Which markup a body is in, where its source does not tell."""

import re

from implicit_summ.config.source import Markup
from implicit_summ.text.code_lines import CODE, kind_of
from implicit_summ.text.markup.bbcode import BLOCKS, STYLES
from implicit_summ.text.markup.jira import IMAGE
from implicit_summ.text.markup.tags import Tags

_ANY_SIGN = re.compile(r"[<\[{`*#!&|]|h[1-6]\.|bq\.")
_DOCUMENT = re.compile(
    r"\s*+<(?:!doctype html|\?xml[^<>]*+>\s*+<(?:!doctype )?html|(?:html|head|body|meta)[\s>])",
    re.IGNORECASE,
)
_FIRST_TAG = re.compile(
    r"\s*+<(p|div|table|span|font|ul|ol|h[1-6]|blockquote|pre|style|center)[\s>]", re.IGNORECASE
)
_SHOWN = re.compile(r"\s*+<(?:br|hr|img|[biu]>|strong>|em>|p>)[^\n]*+", re.IGNORECASE)
_BREAK = re.compile(r"<br\b|</p>|</div>", re.IGNORECASE)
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
    r"^ {0,3}```|\]\( ?(?:https?://|upload://|/|#)[^\s()]*+[ ()]|\A<!--|^<details", re.MULTILINE
)
_MONOSPACED = re.compile(r"\{\{(?<![$\w{]\{\{)(?!\w++:\d++\})[^\s{}][^{}\n]*+\}\}")
# Signs that plain mail has too, now and then. They count only in what does not look like mail.
_JIRA_HINT = re.compile(
    r"\[(?<!\S\[)https?://[^\s\[\]]++\]|^ ?# [A-Z].*+\n ?#++ [A-Z]"
    r"|^_?\*[A-Z][^*\n]++(?<! )\*_?(?::|(?<=:\*)| *+$)",
    re.MULTILINE,
)
_MARKDOWN_HINT = re.compile(
    r"(?:\A|\n\n)#{2,4} [^\W_][^\n#]*+\n|\A# [^\W_].*+\n\n|\|\n\|? ?:?---"
    r"|\*\*(?<![\w*]\*\*)[^\s*][^*\n]*+(?<! )\*\*(?![\w*])"
    r"|`(?<![\w`]`)[^\s`'][^`\n']*+`(?![\w`])"
)
_ENTITY = re.compile(r"&(?<=\S&)(?:nbsp|quot|#\d++);|&(?:nbsp|quot);\w")
# A quote, a header, a signature, a greeting or a farewell, or lines that were wrapped.
_MAIL = re.compile(
    r"^(?:>|\*?(?:From|Sent|Subject):|-- ?$|-+ ?Original|(?:\S++ ){0,2}\S++(?<=,) ?$"
    r"|.{50,80}\n[a-z].{50,80}\n[a-z])|wrote:$",
    re.MULTILINE,
)


def markup_of(body: str) -> Markup:
    """The markup whose own signs the body holds. In doubt it is plain, which loses nothing."""
    if not _ANY_SIGN.search(body):
        return "plain"
    if _DOCUMENT.match(body) or _is_all_in_tags(body):
        return "html"
    # What stands in backticks is being shown, not used.
    bare = _BACKTICKED.sub("`", body) if "`" in body else body
    if _JIRA_BLOCK.search(bare):
        return "jira"
    if _SLACK.search(bare):
        return "slack"
    if _MARKDOWN.search(body):
        return "markdown"
    if _BBCODE.search(bare):
        # Discourse has BBCode's quotes within Markdown.
        return "markdown" if "post:" in bare and "topic:" in bare else "bbcode"
    if _JIRA.search(bare):
        return "jira"
    return _by_tags(bare) or _by_hints(body)


def _is_all_in_tags(body: str) -> bool:
    first = _FIRST_TAG.match(body)
    if not first or "\n```" in body:
        return False
    if f"</{first[1]}>" in body:
        return body.rstrip().endswith(">")
    # A paragraph needs no end tag, but a tag with a space after it is being named.
    return first[0].lower() == "<p>" and body[3:4].isalnum()


def _by_tags(body: str) -> Markup | None:
    """HTML, or Markdown where the tags are guests in a text with its own line breaks."""
    if "<" not in body:
        return None
    tags, strays = Tags(body).counts(body)
    breaks = len(_BREAK.findall(body))
    if not tags or tags < (1 if breaks else 4) * strays:
        return None
    has_layout = "\n\n" in body.strip() or len(_BREAK_IN_TEXT.findall(body)) > breaks // 2
    is_mixed = strays or "`" in body or _MARKDOWN_HINT.search(body)
    if not is_mixed and (_FIRST_TAG.match(body) or not has_layout):
        return "html"
    lines = (line for line in body.split("\n") if "<" in line and not _SHOWN.fullmatch(line))
    is_pasted = any(kind_of(line) == CODE for line in lines)
    return None if is_pasted or (not breaks and _MAIL.search(body)) else "markdown"


def _by_hints(body: str) -> Markup:
    if "{{" in body and _MONOSPACED.search(_BACKTICKED.sub("", body)):
        return "jira"
    is_jira = _JIRA_HINT.search(body)
    if not (is_jira or _MARKDOWN_HINT.search(body)) or _MAIL.search(body):
        return "markdown" if _ENTITY.search(body) else "plain"
    return "jira" if is_jira else "markdown"

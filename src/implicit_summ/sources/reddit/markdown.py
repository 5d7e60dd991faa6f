"""Reddit's Markdown: its quotes, and its text without the signs."""

import re

from implicit_summ.text.markup import to_text

# ">!" opens a spoiler, and ">.<" and ">:(" are faces.
_NO_QUOTE = r"!|[._]+[<>]|:-?[()\[\]DOP/](?!\w)"
_QUOTE_MARKS = re.compile(rf" {{0,3}}>(?!{_NO_QUOTE})[> \t]*")
_FALSE_MARK = re.compile(rf"^ {{0,3}}(?=>(?:{_NO_QUOTE}))", re.MULTILINE)
_MARKUP = re.compile(r"\]\(|\\\W|\\_|\*\S|~~|`|^#", re.MULTILINE)
_FENCE = re.compile(r" {0,3}(?:```|~~~)[^`]*$")


def as_shown(text: str) -> str:
    """Links keep their words, and the signs of emphasis go."""
    return to_text(_FALSE_MARK.sub(r"\\", text), "markdown") if _MARKUP.search(text) else text


def split_quotes(text: str) -> tuple[str, str]:
    """The writer's own words, and what they quoted without the marks."""
    own: list[str] = []
    quoted: list[str] = []
    in_quote = in_code = False
    for line in text.split("\n"):
        if _FENCE.match(line):
            in_code, in_quote = not in_code, False
        marks = None if in_code else _QUOTE_MARKS.match(line)
        if marks:
            line = line[marks.end() :]
        # As Reddit shows it, a quote runs on to the end of its paragraph.
        in_quote = bool(line.strip()) and (in_quote or marks is not None)
        (quoted if in_quote else own).append(line)
    if not quoted:
        return text, ""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(own)).strip(), "\n".join(quoted).strip()

"""Code between lines of backticks: how every markup's code blocks are written, and found again."""

import re

_FENCE = re.compile(r"^[ \t]*+(`{3,}+|~{3}(?!~))([^`\n]*+)$", re.MULTILINE)
_BACKTICKS = re.compile(r"^[ \t]*+(`{3,})", re.MULTILINE)


def fenced(code: str) -> str:
    """The code between fences that are longer than any within it. Nothing for empty code."""
    if not code.strip():
        return ""
    fence = "`" * max((len(run) + 1 for run in _BACKTICKS.findall(code)), default=3)
    lines = code.rstrip().lstrip("\n")
    return f"{fence}\n{lines}\n{fence}"


def fenced_spans(text: str) -> list[tuple[int, int]]:
    """Each block with its fences. A fence that nothing closes opens no block."""
    if "```" not in text and "~~~" not in text:
        return []
    spans = []
    opening = None
    for fence in _FENCE.finditer(text):
        if opening is None:
            # Tildes around a heading are a decoration.
            opening = None if "~" in fence[2] else fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            spans.append((opening.start(1), fence.end(1)))
            opening = None
    return spans

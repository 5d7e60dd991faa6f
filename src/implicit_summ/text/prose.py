"""Which parts of a text are its writer's prose, and which are code, logs or stack traces."""

import re

from implicit_summ.text.sentences import Span, sentence_spans

_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def code_spans(text: str) -> list[Span]:
    """The stretches that are not prose, in order."""
    return [found.span() for found in _FENCED.finditer(text)]


def prose_spans(text: str) -> list[Span]:
    """The sentences that lie outside the code."""
    edges = [0, *(edge for span in code_spans(text) for edge in span), len(text)]
    return [
        (start + first, start + last)
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        for first, last in sentence_spans(text[start:end])
    ]

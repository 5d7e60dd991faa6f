"""Which parts of a text are its writer's prose, and which are code, logs or stack traces."""

import re
from collections.abc import Iterator
from itertools import accumulate

from implicit_summ.text.code_lines import BLANK, CODE, LINK, SHORT, kind_of
from implicit_summ.text.fences import fenced_spans
from implicit_summ.text.sentences import Span, sentence_spans

# A log may repeat its errors for pages, and the first ones tell the cause.
_MOST_ERRORS = 3
_LONGEST_ERROR = 300
_LINES_OF_A_LISTING = 3

# These patterns read one letter a line: the kinds in `code_lines`.
_NO_PROSE = re.compile(r"[^p ]+(?: +[^p ]+)*")
_LISTING = re.compile(r"[vf](?:(?:[sod]{0,2}| )[vf])+")
_AROUND_CODE = re.compile(r"[Codvf](?:s*+[Codvf])*")
# An empty line does not end a program: what lies between two of its parts belongs to it.
_WITHIN_CODE = re.compile(r"(?<=C)[odvf ]++(?=C)")
_DENSE_PARAGRAPH = re.compile(r"(?<![^ ])(?=[sovf]*+d)[sodvf]++(?![^ ])")
_CODE_RUN = re.compile(r"C(?: *+C)*")
_BELOW_CODE = re.compile(r"(?<!C)(C++)([^CL ]++)")
_ANY_CODE = re.compile(r"[CLd]|[vf].{0,2}[vf]")

_WRITTEN = re.compile(r"(?:[-*•]|\d\d?[.)]) .*|[A-Z][a-z']*(?: \S+){4,}[.!?]")
_NUMBERED_OUTPUT = re.compile(r" *\[\d+\] ")
_PROMPTS = ("> ", "$ ")
# The end of a sentence or of a lead-in, or a word that only a person would write.
_SPOKEN = re.compile(
    r"(?:[^\W\d_]{2}|\))[.!?][)\"']?(?:\s*+$|\s++[A-Z])|[^\W\d_][:,]\s*+$|\d\.$"
    r"|[。！？：]|\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Bb]ut|[Ss]o|[Ww]hich|[Tt]h(?:is|at|anks))\b(?![-./(])"
)
_IN_HUNK = (" ", "+", "-", "\t", "@@ -")
_PASTED_LOG = re.compile(
    r"\[(?:ERROR|WARN|INFO|DEBUG|TRACE)\] *+[:\[A-Z]|\bat [\w$.]{9,200}\(\w+\.java:\d"
)
_ERROR = re.compile(
    r"""
      (?<![\w.$])(?:Uncaught\ )?[\w.$]{1,120}(?:Error|Exception)(?::\ |\ at\ |[ \t]*$)
    | (?<![\w.$"'(])(?:(?:Fatal|Script|Runtime|Parse)\ )?(?:Error|error|ERROR|fatal|FATAL|panic)
      (?:\[\w+\]|\ [A-Z]*\d+)?\ ?:\ (?=[^\n]{0,80}[^\W\d_]{2})
    | ^[ \t]*+(?:Error|Erreur|Fehler|Errore|Erro)\ (?:in|en|dans|em)\x20
      (?:[^\n]{1,200}:\ *\n(?=[^\n`]))?
    | Segmentation\ fault | Terminating\ app\ due
    # A log's level, and the component, thread or time after it, are not part of the error.
    | (?P<label> (?:\[(?:ERROR|FATAL)\] | (?<=\d\ )(?:ERROR|FATAL)\ | npm\ ERR!)
                 (?:[ \t\x08:|*-]++ | [\w./]++:(?=\ ) | \([^()\n]{1,40}\) | \[[^\[\]\n]{1,40}\]
                  | \d\d:\d\d\S*+ | \d{4}-\S++ | [\w.-]++\[[\d:a-f]++\]){0,12}+ )
      (?![^\n]{0,80}(?:Error|Exception):\ )(?=(?:\S++\ ++){0,3}[^\W\d_]++\ [^\W\d_]{2})
    """,
    re.VERBOSE | re.MULTILINE,
)
_SOURCE_LINE = re.compile(r"[;{]$|[\"']\s*\+|function\s*\(|\":[\"{]|^at |^Traceback")


def code_spans(text: str) -> list[Span]:
    """The stretches that are not prose, in order.

    They are code, logs, stack traces, console sessions, patches, tables of figures, lists of
    versions and bare links, with or without fences.
    """
    if not (fences := fenced_spans(text)):
        return sorted(_unfenced(text, 0, len(text)))
    found = [span for gap in _between(fences, len(text)) for span in _unfenced(text, *gap)]
    return sorted(fences + found)


def prose_spans(text: str) -> list[Span]:
    """The sentences that lie outside the code."""
    if not (code := code_spans(text)):
        return sentence_spans(text)
    return [
        (start + first, start + last)
        for start, end in _between(code, len(text))
        if any(map(str.isalnum, text[start:end]))
        for first, last in sentence_spans(text[start:end])
    ]


def error_spans(text: str) -> list[Span]:
    """The lines within the code that state an error, each once, without a log's stamps."""
    return _errors(text, code_spans(text))


def prose_text(text: str) -> str:
    """The prose and the first errors' own lines, in order. A text with no code is unchanged."""
    code = code_spans(text)
    if not code:
        return text
    kept = sorted([*_between(code, len(text)), *_errors(text, code)[:_MOST_ERRORS]])
    return "\n\n".join(filter(None, (text[start:end].strip() for start, end in kept)))


def _between(spans: list[Span], size: int) -> Iterator[Span]:
    edges = [0, *(edge for span in spans for edge in span), size]
    return zip(edges[::2], edges[1::2], strict=True)


def _errors(text: str, code: list[Span]) -> list[Span]:
    spans: dict[str, Span] = {}
    for start, end in code:
        block, position = text[start:end] + "\n", 0
        while found := _ERROR.search(block, position):
            first = found.end() if found["label"] else found.start() + _indent(found[0])
            position = block.index("\n", found.end())
            line = block[first : min(position, first + _LONGEST_ERROR)].rstrip()
            if not _SOURCE_LINE.search(line):
                spans.setdefault(line, (start + first, start + first + len(line)))
    return list(spans.values())


def _unfenced(text: str, start: int, end: int) -> Iterator[Span]:
    stretch = text[start:end]
    lines = stretch.split("\n")
    kinds = _kinds(lines)
    has_log = ("]" in stretch or ".java:" in stretch) and _PASTED_LOG.search(stretch)
    if not (has_log or _ANY_CODE.search(kinds)):
        return
    marked = _NO_PROSE.sub(_marked, _DENSE_PARAGRAPH.sub(_dense_as_code, kinds))
    marked = _with_output(marked, lines).replace(LINK, CODE)
    starts = list(accumulate((len(line) + 1 for line in lines), initial=start))
    for run in _CODE_RUN.finditer(marked):
        first, last = run.start(), run.end() - 1
        yield starts[first] + _indent(lines[first]), starts[last] + len(lines[last].rstrip())
    for number, line in enumerate(lines if has_log else ()):
        if marked[number] != CODE and (log := _PASTED_LOG.search(line)):
            yield starts[number] + log.start(), starts[number] + len(line.rstrip())


def _with_output(kinds: str, lines: list[str]) -> str:
    """A program prints words too. They stand right below its other lines, and make no sentence."""

    def judged(run: re.Match[str]) -> str:
        code, below = run.start(2) - run.start(1), lines[run.start(2) : run.end(2)]
        is_enclosed = kinds.startswith(CODE, run.end())
        in_session = any(line.lstrip().startswith(_PROMPTS) for line in lines[slice(*run.span(1))])
        if not (is_enclosed or in_session or code >= _LINES_OF_A_LISTING):
            return run[0]
        return run[0] if any(map(_SPOKEN.search, below)) else CODE * len(run[0])

    return _BELOW_CODE.sub(judged, kinds)


def _kinds(lines: list[str]) -> str:
    """Each line's kind, where words that go on from a line of code are not prose."""
    kinds: list[str] = []
    above, kind_above, in_patch = "", BLANK, False
    for line in lines:
        kind = kind_of(line)
        in_patch = line.startswith(_IN_HUNK if in_patch else "@@ -")
        continues = kind_above == CODE and kind != BLANK and _goes_on(above, line, kind)
        if continues or (in_patch and kind != BLANK):
            kind = CODE
        kinds.append(kind)
        above, kind_above = line, kind
    return "".join(kinds)


def _goes_on(above: str, line: str, kind: str) -> bool:
    if above.endswith((" :", " : ", "message:")) or _NUMBERED_OUTPUT.match(line):
        return True
    if above.lstrip().startswith(_PROMPTS) and (kind == SHORT or line.startswith(above[:2] + "#")):
        return True
    # An indented sentence may be a list's item, or a writer's habit.
    indented = _indent(line) > _indent(above) or _indent(line) == _indent(above) > 1
    return indented and not _WRITTEN.fullmatch(line.strip())


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _marked(stretch: re.Match[str]) -> str:
    """The kinds of some lines between prose, with those that belong to code turned into code."""
    kinds = _LISTING.sub(_as_code, stretch[0])
    kinds = _AROUND_CODE.sub(lambda run: _as_code(run) if CODE in run[0] else run[0], kinds)
    return _WITHIN_CODE.sub(_as_code, kinds)


def _dense_as_code(paragraph: re.Match[str]) -> str:
    """As code, but for the few words that introduce it or follow it."""
    return _AROUND_CODE.sub(_as_code, paragraph[0])


def _as_code(kinds: re.Match[str]) -> str:
    return "".join(BLANK if kind == BLANK else CODE for kind in kinds[0])

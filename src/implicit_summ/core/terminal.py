"""Codes in a user's text that a terminal would obey, and how they are shown in its place."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from typing import Any, TextIO

# Embeddings, overrides and isolates. Right-to-left prose needs only the marks, which stay.
DIRECTION_CODES = "\u202a-\u202e\u2066-\u2069"
_CODE = f"[\x00-\x08\x0b-\x1f\x7f-\x9f{DIRECTION_CODES}]"
_ANY_CODE = re.compile(_CODE)
# What a command writes on purpose: weight and colour, and a progress bar's moves.
_STYLE = r"\x1b\[(?:[0-24]|2[24]|[34][0-7])m"
_IN_A_VIEW = re.compile(rf"({_STYLE}|\r\n)|{_CODE}")
_BESIDE_A_BAR = re.compile(rf"({_STYLE}|\A\r|\r\Z|\A(?:\x1b\[A)+\Z)|{_CODE}")


def codes_shown(text: str) -> str:
    """With each code as JSON's escape for it, so that JSON stays what it was."""
    return _ANY_CODE.sub(_escape, text)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Whatever a command or its libraries print within the block has its codes shown."""
    streams: Any = _Guarded(sys.stdout, _IN_A_VIEW), _Guarded(sys.stderr, _BESIDE_A_BAR)
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        yield


@cache
def guard_warnings() -> None:
    """For this package's log, whichever handler prints it. A logger's filter skips its children."""
    make = logging.getLogRecordFactory()

    def guarded(*arguments: Any, **options: Any) -> logging.LogRecord:
        record = make(*arguments, **options)
        if str(record.name).startswith("implicit_summ") and _ANY_CODE.search(record.getMessage()):
            record.msg, record.args = codes_shown(record.getMessage()), ()
        return record

    logging.setLogRecordFactory(guarded)


def _escape(code: re.Match[str]) -> str:
    return code[0] if code.lastindex else f"\\u{ord(code[0]):04x}"


class _Guarded:
    def __init__(self, stream: TextIO, codes: re.Pattern[str]) -> None:
        self._stream, self._codes = stream, codes

    def write(self, text: str) -> int:
        self._stream.write(self._codes.sub(_escape, text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

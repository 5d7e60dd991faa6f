"""Refusals of an output file whose writing would lose something of the user's."""

import os
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from implicit_summ.core.errors import UserError
from implicit_summ.store.model_folder import MANIFEST

_SHEET_NAME = re.compile(rb'<sheet [^<>]{0,200}?\bname="([^"]{0,200})"')
_OUR_SHEET = re.compile(rb"Results( \d+)?|Long cells")
_HEAD, _START = 2**14, 2**12
# White space, byte order marks, and the other half of UTF-16.
_BLANK = b" \t\r\n\xef\xbb\xbf\xff\xfe\0"

_forced = ContextVar("forced", default=False)


@contextmanager
def forced(force: bool = True) -> Iterator[None]:
    """Within this block, a workbook that was written elsewhere may be replaced."""
    token = _forced.set(force or _forced.get())
    try:
        yield
    finally:
        _forced.reset(token)


def check_inputs(path: Path, inputs: Iterable[str]) -> None:
    """The file must be no input, under whatever name, and must not become one."""
    real, inputs = Path(os.path.realpath(path)), list(inputs)
    for name in inputs:
        if name != "-" and Path(name).is_dir() and real.is_relative_to(Path(name).resolve()):
            raise UserError(
                f"{path} lies in the input folder {Path(name)}, so the next run would read it. "
                "Name a file outside that folder."
            )
        same = real.exists() and any(os.path.samestat(real.stat(), file) for file in _files(name))
        if same or (name == "-" and _is_piped(real)):
            raise UserError(f"{path} is also an input, which would be lost. Name another file.")
    # A reader takes a blank text for one message, whose result would hide that nothing came.
    given = [name for name in inputs if not Path(name, MANIFEST).is_file()]
    if given and _holds_something(path) and all(map(_is_blank, given)):
        refuse_emptying(path)


def check_workbook(path: Path) -> None:
    """A workbook can hold any amount of other work: sheets, formulas, charts and remarks."""
    replaces_one = path.suffix.lower() == ".xlsx" and _holds_something(path)
    if replaces_one and not (_forced.get() or _as_we_wrote_it(path)):
        raise UserError(
            f"{path} was written or edited by another program, and all of its sheets would be "
            "lost. Name another file, or add --force to replace it."
        )


def refuse_emptying(path: Path) -> None:
    """For a run whose input held no message, which is more often a failed export than meant."""
    if _holds_something(path):
        raise UserError(
            f"The input holds no messages, so {path} is left as it was. Check the input, or "
            "delete that file first."
        )


def _holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _start(name: str) -> bytes:
    """An input's first bytes, which its reader still gets."""
    if name != "-":
        with Path(name).open("rb") as file:
            return file.read(_START)
    stream: Any = sys.stdin.buffer
    if not stream.seekable():
        return bytes(stream.peek(_START)[:_START])
    start = bytes(stream.read(_START))
    stream.seek(-len(start), os.SEEK_CUR)
    return start


def _is_blank(name: str) -> bool:
    if name != "-" and not Path(name).is_file():
        files = (str(part) for part in Path(name).rglob("*") if part.is_file())
        return Path(name).is_dir() and all(map(_is_blank, files))
    return len(start := _start(name)) < _START and not start.strip(_BLANK)


def _is_piped(path: Path) -> bool:
    """`cat FILE |` hides which file it is, but not how it starts."""
    return _holds_something(path) and _start("-") == _start(str(path))


def _files(name: str) -> Iterator[os.stat_result]:
    """What an input's name leads to. A link in a folder can lead out of it."""
    if name == "-":
        try:
            yield os.fstat(sys.stdin.fileno())
        except (OSError, ValueError, AttributeError):
            # Standard input is closed, or a host program's own object.
            return
    else:
        links = filter(Path.is_symlink, Path(name).rglob("*")) if Path(name).is_dir() else ()
        yield from (file.stat() for file in (Path(name), *links) if file.exists())


def _as_we_wrote_it(path: Path) -> bool:
    """Our sheets are streamed, so they state no size. A program that saves one adds that."""
    try:
        with zipfile.ZipFile(path) as book:
            with book.open("xl/workbook.xml") as file:
                names = _SHEET_NAME.findall(file.read(_HEAD))
            with book.open("xl/worksheets/sheet1.xml") as file:
                head = file.read(_HEAD).partition(b"<sheetData")[0]
            with book.open("docProps/core.xml") as file:
                by_openpyxl = b">openpyxl<" in file.read(_HEAD)
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError):
        return False
    streamed = b"<dimension" not in head and b'topLeftCell="A2"' in head
    return by_openpyxl and streamed and bool(names) and all(map(_OUR_SHEET.fullmatch, names))

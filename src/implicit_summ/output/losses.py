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

from implicit_summ.core.errors import UserError

_SHEET_NAME = re.compile(rb'<sheet [^<>]{0,200}?\bname="([^"]{0,200})"')
_OUR_SHEET = re.compile(rb"Results( \d+)?|Long cells")
_HEAD = 2**14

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
    real = Path(os.path.realpath(path))
    for name in inputs:
        if name != "-" and Path(name).is_dir() and real.is_relative_to(Path(name).resolve()):
            raise UserError(
                f"{path} lies in the input folder {Path(name)}, so the next run would read it. "
                "Name a file outside that folder."
            )
        if real.exists() and any(os.path.samestat(real.stat(), file) for file in _files(name)):
            raise UserError(f"{path} is also an input, which would be lost. Name another file.")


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

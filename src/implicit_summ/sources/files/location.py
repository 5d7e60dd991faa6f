"""A file or folder to read, and how to speak of it."""

import codecs
import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO

from implicit_summ.sources.files.compression import OPENERS, Unpacking
from implicit_summ.sources.files.limits import (
    MAX_MESSAGE_BYTES,
    MAX_TEXT_CHARACTERS,
    TOO_LONG,
    FileFault,
)

_ENCODING_MEND = "Save it as UTF-8, or set --encoding (source.encoding), such as cp1252 or utf-16."
# UTF-32's mark starts as UTF-16's does.
_BYTE_ORDER_MARKS: dict[str, tuple[bytes, ...]] = {
    "utf-8-sig": (codecs.BOM_UTF8,),
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a byte order mark states. It counts for more than a label or an option."""
    return next((name for name, mark in _BYTE_ORDER_MARKS.items() if start.startswith(mark)), None)


@dataclass(frozen=True)
class Location:
    """`name` is the user's word for `path`; `among_others` says that more files are read."""

    path: Path
    name: str
    among_others: bool = False
    # It was found in a folder or an archive, and the user did not name it.
    found: bool = False
    # Whether it lies in a mail store's trash, spam or drafts: see `mail.marks`.
    marks: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        # The name becomes an id, and a file's name need not be valid text.
        printable = os.fsencode(self.name).decode(errors="backslashreplace")
        object.__setattr__(self, "name", printable)

    @property
    def ending(self) -> str:
        """In lower case, and without that of the compression: ".csv" for "a.CSV.gz"."""
        name = PurePath(self.name.lower())
        return (name.with_suffix("") if name.suffix in OPENERS else name).suffix

    @property
    def packing(self) -> str | None:
        """The ending of its compression, such as ".gz"."""
        ending = PurePath(self.name.lower()).suffix.replace(".tgz", ".gz")
        return ending if ending in OPENERS else None

    def made_up_id(self, number: int) -> str:
        """An id for the file's message of this number, when it has none of its own."""
        return f"{self.name}:{number}" if self.among_others else str(number)

    def below(self, path: Path) -> "Location":
        """A file or folder inside this folder."""
        name = str(self.name / path.relative_to(self.path))
        return Location(path, name, among_others=True, found=True, marks=self.marks)

    def open(self) -> io.BufferedReader:
        """The file's bytes, unpacked. The stream may not be able to seek."""
        if self.packing:
            return io.BufferedReader(Unpacking(self.path, self.name, self.packing), 2**16)
        return self.path.open("rb")

    @contextmanager
    def seekable(self) -> Iterator[BinaryIO]:
        with self.open() as stream:
            if stream.seekable():
                yield stream
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(stream, copy)
                copy.seek(0)
                yield copy

    def lines(self, encoding: str, newline: str | None = None) -> Iterator[str]:
        with self.open() as stream:
            encoding = marked_encoding(stream.read(4)) or encoding
        try:
            with self.open() as stream, io.TextIOWrapper(stream, encoding, newline=newline) as file:
                while line := file.readline(MAX_MESSAGE_BYTES):
                    if "\0" in line:
                        raise FileFault(
                            f"{self.name} holds zero bytes, as UTF-16 and binary files do. "
                            + _ENCODING_MEND
                        )
                    if len(line) == MAX_MESSAGE_BYTES and not line.endswith("\n"):
                        raise FileFault(
                            f"{self.name} has a line of over {MAX_MESSAGE_BYTES // 2**20} MB, "
                            "which is the limit. Export it with one message to a line."
                        )
                    yield line
        except UnicodeError as error:
            name = encoding.removesuffix("-sig")
            raise FileFault(f"{self.name} is not {name} text. {_ENCODING_MEND}") from error

    def text(self, encoding: str) -> str:
        """The whole of a file that is one message."""
        whole = io.StringIO()
        for line in self.lines(encoding):
            whole.write(line)
            if whole.tell() > MAX_TEXT_CHARACTERS:
                raise FileFault(
                    f"{self.name} is {TOO_LONG} for one message. "
                    "If it holds many, set --format (source.format)."
                )
        return whole.getvalue()

"""From a path to the files in it, through folders and archives."""

import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from implicit_summ.core.errors import UserError
from implicit_summ.sources.files.archives import Allowance, is_archive, unpack
from implicit_summ.sources.files.limits import MAX_ARCHIVE_DEPTH
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.formats import (
    BY_ENDING,
    FOLDER_FORMATS,
    FORMATS,
    file_format,
    folder_format,
)

STANDARD_INPUT = "-"
_MAILDIR = ("cur", "new")
_BOOKKEEPING = ("dovecot", "courier", "maildirfolder", "subscriptions")

Found = Iterator[tuple[Location, str]]

logger = logging.getLogger(__name__)


def find_files(name: str, asked: str | None, among_others: bool) -> Found:
    """Each file under the path with its format, by name. A file lives until the next is taken."""
    path = Path(name)
    try:
        if name != STANDARD_INPUT and (path.is_dir() or path.is_file()):
            yield from _Walk(asked).start(Location(path, name, among_others))
            return
        # A pipe can be read only once, and telling the format reads its start.
        with tempfile.NamedTemporaryFile() as copy:
            with sys.stdin.buffer if name == STANDARD_INPUT else path.open("rb") as stream:
                shutil.copyfileobj(stream, copy)
            copy.flush()
            yield from _Walk(asked).start(Location(Path(copy.name), name, among_others))
    except OSError as error:
        raise UserError(f"{error.filename or name} cannot be read: {error.strerror}.") from error


class _Walk:
    def __init__(self, asked: str | None) -> None:
        self._asked = asked
        self._passed_over: list[str] = []
        self._visited: set[Path] = set()

    def start(self, top: Location) -> Found:
        if top.path.is_file() and not is_archive(top):
            yield top, self._format_of_named_file(top)
            return
        found = False
        for each in (
            self._folder(top, 0, None) if top.path.is_dir() else self._archive(top, 0, None)
        ):
            found = True
            yield each
        if not found:
            raise UserError(
                f"{top.name} holds nothing in a format that can be read. "
                f"Check the path, or --format (source.format): {', '.join(FORMATS)}."
            )
        if self._passed_over:
            logger.warning(
                "Passed over %d files of other formats, such as %s.",
                len(self._passed_over),
                self._passed_over[0],
            )

    def _format_of_named_file(self, file: Location) -> str:
        if self._asked in FOLDER_FORMATS:
            raise UserError(f"{file.name} is one file. Give the corpus's whole folder.")
        if not file.ending and self._asked != "xlsx" and _looks_packed(file):
            raise UserError(
                f"{file.name} is packed. Unpack it, or give it as a file with its ending."
            )
        kind = self._asked or file_format(file) or ("text" if not file.ending else None)
        if kind is None:
            raise UserError(
                f"{file.name}: no reader knows the ending '{file.ending}'. Export it in another "
                f"format, or set --format (source.format) to one of: {', '.join(FORMATS)}."
            )
        return kind

    def _folder(self, folder: Location, depth: int, allowance: Allowance | None) -> Found:
        # A link can lead back into a folder above it.
        if (real := folder.path.resolve()) in self._visited:
            return
        self._visited.add(real)
        if self._asked in (None, *FOLDER_FORMATS) and (corpus := folder_format(folder.path)):
            yield folder, corpus
            return
        maildir = _is_maildir(folder.path)
        holds_mail = folder.path.name in _MAILDIR and _is_maildir(folder.path.parent)
        for path in sorted(folder.path.iterdir()):
            entry = folder.below(path)
            # Maildir keeps its subfolders under hidden names, and unfinished mail in tmp.
            hidden = path.name.startswith(".") and not _is_maildir(path)
            if hidden or path.name == "__MACOSX" or (maildir and path.name == "tmp"):
                continue
            if path.is_dir():
                yield from self._folder(entry, depth, allowance)
            elif not path.is_file() or (maildir and path.name.startswith(_BOOKKEEPING)):
                continue
            elif is_archive(entry):
                yield from self._archive(entry, depth, allowance)
            elif holds_mail and entry.ending not in BY_ENDING:
                yield entry, "eml"
            elif kind := self._format_in_folder(entry):
                yield entry, kind

    def _format_in_folder(self, file: Location) -> str | None:
        if self._asked in (*FOLDER_FORMATS, "aeslc"):
            # These corpora come with licences and notes, which are no messages.
            return "aeslc" if BY_ENDING.get(file.ending) == self._asked else None
        kind = file_format(file)
        if self._asked is not None:
            # Mail always shows what it is. Of other files, only an ending may say otherwise.
            unsure = kind is None and self._asked not in ("mbox", "eml")
            alike = kind == self._asked or {kind, self._asked} == {"json", "jsonl"}
            kind = self._asked if unsure or alike else None
        if kind is None:
            self._passed_over.append(file.name)
        return kind

    def _archive(self, archive: Location, depth: int, allowance: Allowance | None) -> Found:
        if depth == MAX_ARCHIVE_DEPTH:
            raise UserError(
                f"{archive.name} lies within {depth} archives, which is the limit. Unpack it."
            )
        allowance = allowance or Allowance(archive)
        with tempfile.TemporaryDirectory(prefix="implicit-summ-") as scratch:
            unpack(archive, Path(scratch), allowance)
            yield from self._folder(Location(Path(scratch), archive.name), depth + 1, allowance)


def _looks_packed(file: Location) -> bool:
    with file.open() as stream:
        return stream.read(6).startswith((b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"PK\3\4"))


def _is_maildir(folder: Path) -> bool:
    # "new" alone is too common a name, and an archive may leave out the empty one.
    return (folder / "cur").is_dir() or all((folder / name).is_dir() for name in ("new", "tmp"))

"""From a path to the files in it, through folders and archives."""

import logging
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from implicit_summ.core.errors import UserError
from implicit_summ.sources.files.archives import count_expansion, is_archive, unpack
from implicit_summ.sources.files.limits import MAX_ARCHIVE_DEPTH, Allowance
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.files.scratch import scratch_folder
from implicit_summ.sources.formats import (
    BY_ENDING,
    FOLDER_FORMATS,
    FORMATS,
    MAIL,
    ONE_MESSAGE,
    file_format,
    folder_format,
)
from implicit_summ.sources.mail import marks, stores

STANDARD_INPUT = "-"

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
        with scratch_folder() as scratch:
            with (
                sys.stdin.buffer if name == STANDARD_INPUT else path.open("rb") as stream,
                (scratch / "piped").open("wb") as copy,
            ):
                shutil.copyfileobj(stream, copy)
            yield from _Walk(asked).start(Location(scratch / "piped", name, among_others))
    except OSError as error:
        raise UserError(f"{error.filename or name} cannot be read: {error.strerror}.") from error


class _Walk:
    def __init__(self, asked: str | None) -> None:
        self._asked = asked
        self._passed_over: list[str] = []
        self._visited: set[Path] = set()
        self._allowance = Allowance()
        # While an archive is read: the folder of each archive in it.
        self._unpacked: dict[Path, Path] = {}

    def start(self, top: Location) -> Found:
        if top.path.is_file() and not is_archive(top):
            count_expansion(top, self._allowance)
            yield top, self._format_of_named_file(top)
            return
        found = False
        for each in (self._folder if top.path.is_dir() else self._archive)(top, only_mail=False):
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
            raise UserError(f"{file.name} is one file. Give the whole folder.")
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

    def _folder_format(self, folder: Path) -> str | None:
        return folder_format(folder) if self._asked in (None, *FOLDER_FORMATS) else None

    def _folder(self, folder: Location, only_mail: bool) -> Found:
        # A link can lead back into a folder above it.
        if (real := folder.path.resolve()) in self._visited:
            return
        self._visited.add(real)
        if whole := self._folder_format(folder.path):
            yield folder, whole
            return
        only_mail = only_mail or (self._asked is None and stores.is_store(folder.path))
        in_maildir = stores.holds_maildir_files(folder.path)
        for path in stores.entries(folder.path, only_mail):
            entry = folder.below(path)
            if path.is_dir():
                yield from self._folder(_as_mail_folder(entry), only_mail)
            elif is_archive(entry):
                yield from self._archive(_as_mail_folder(entry), only_mail)
            elif in_maildir and BY_ENDING.get(entry.ending, "eml") == "eml":
                yield replace(entry, marks=entry.marks | marks.of_maildir_file(path.name)), "eml"
            elif kind := self._format_in_folder(entry, only_mail):
                if not self._unpacked:
                    count_expansion(entry, self._allowance)
                yield (entry if kind in ONE_MESSAGE else _as_mail_folder(entry)), kind

    def _format_in_folder(self, file: Location, only_mail: bool) -> str | None:
        if self._asked in (*FOLDER_FORMATS, "aeslc"):
            # These corpora come with licences and notes, which are no messages.
            return "aeslc" if BY_ENDING.get(file.ending) == self._asked else None
        kind = file_format(file)
        if only_mail and kind not in MAIL:
            kind = None
        elif self._asked is not None:
            # Mail always shows what it is. Of other files, only an ending may say otherwise.
            unsure = kind is None and self._asked not in MAIL
            alike = kind == self._asked or {kind, self._asked} == {"json", "jsonl"}
            kind = self._asked if unsure or alike else None
        if kind is None:
            self._passed_over.append(file.name)
        return kind

    def _archive(self, archive: Location, only_mail: bool) -> Found:
        if archive.path in self._unpacked:
            yield from self._folder(replace(archive, path=self._unpacked[archive.path]), only_mail)
            return
        self._allowance.grant(archive.path.stat().st_size)
        with scratch_folder() as scratch:
            self._unpack(archive, scratch, depth=0)
            yield from self._archive(archive, only_mail)
        self._unpacked.clear()

    def _unpack(self, archive: Location, scratch: Path, depth: int) -> None:
        """With all that is packed inside, so that too much is refused before any of it is read."""
        if depth == MAX_ARCHIVE_DEPTH:
            raise UserError(
                f"{archive.name} lies within {depth} archives, which is the limit. Unpack it."
            )
        self._unpacked[archive.path] = target = scratch / str(len(self._unpacked))
        target.mkdir()
        unpack(archive, target, self._allowance)
        folders = [replace(archive, path=target)]
        while folders:
            folder = folders.pop()
            if self._folder_format(folder.path):
                continue
            for entry in map(folder.below, stores.entries(folder.path, in_store=False)):
                if entry.path.is_dir():
                    folders.append(entry)
                elif is_archive(entry):
                    self._unpack(entry, scratch, depth + 1)
                else:
                    count_expansion(entry, self._allowance, in_archive=True)


def _as_mail_folder(entry: Location) -> Location:
    return replace(entry, marks=entry.marks | marks.of_folder(entry.path.name))


def _looks_packed(file: Location) -> bool:
    with file.open() as stream:
        return stream.read(6).startswith((b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"PK\3\4"))

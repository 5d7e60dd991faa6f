"""Unpacking of zip and tar archives, within bounds."""

import lzma
import os
import shutil
import struct
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from implicit_summ.core.errors import UserError
from implicit_summ.sources.files.compression import damaged
from implicit_summ.sources.files.limits import (
    MAX_ARCHIVE_FILES,
    MAX_FOLDER_DEPTH,
    expansion_allowed,
    too_compressed,
)
from implicit_summ.sources.files.location import Location

_ZIP64_END_BYTES = 98
# zipfile and tarfile trust the sizes, offsets and names in a header, and let through what follows.
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, ValueError, OverflowError, RuntimeError),
)


class Allowance:
    """What an archive may still unpack to. The archives inside it draw on the same."""

    def __init__(self, archive: Location) -> None:
        self._name = archive.name
        self._bytes = expansion_allowed(archive.path.stat().st_size)
        self._files = MAX_ARCHIVE_FILES

    def take(self, size: int, files: int) -> None:
        self._bytes, self._files = self._bytes - size, self._files - files
        if self._bytes < 0:
            raise too_compressed(self._name)
        if self._files < 0:
            raise _too_many_files(self._name)


def _too_many_files(name: str) -> UserError:
    return UserError(
        f"{name} holds over {MAX_ARCHIVE_FILES:,} files, which is the limit. Unpack it yourself."
    )


def is_archive(location: Location) -> bool:
    return location.ending in (".zip", ".tar", ".tgz")


def unpack(archive: Location, folder: Path, allowance: Allowance) -> None:
    """Write the archive's plain files into the folder. Links are left out."""
    try:
        (_unzip if archive.ending == ".zip" else _untar)(archive, folder, allowance)
    except DAMAGE as error:
        raise damaged(archive.name, error) from error
    except OSError as error:
        raise UserError(
            f"{archive.name} cannot be unpacked ({error.strerror or error}). "
            "Check the free space, or unpack it yourself."
        ) from error


def _unzip(archive: Location, folder: Path, allowance: Allowance) -> None:
    with archive.seekable() as stream, _open_zip(stream, archive.name) as packed:
        members = [member for member in packed.infolist() if not member.is_dir()]
        # zipfile never gives more than a member's stated size, so the sum can be trusted.
        allowance.take(sum(member.file_size for member in members), len(members))
        for member in members:
            try:
                content = packed.open(member)
            except RuntimeError as error:
                raise UserError(
                    f"{archive.name} has a password, or a rare compression. Unpack it yourself."
                ) from error
            _write(content, folder / _inside(member.filename, archive))


def _open_zip(stream: IO[bytes], name: str) -> zipfile.ZipFile:
    """zipfile first loads the whole list of files. A long one has its length in a ZIP64 record."""
    stream.seek(max(stream.seek(0, os.SEEK_END) - _ZIP64_END_BYTES, 0))
    end = stream.read()
    if end.startswith(b"PK\6\6") and int.from_bytes(end[32:40], "little") > MAX_ARCHIVE_FILES:
        raise _too_many_files(name)
    return zipfile.ZipFile(stream)


def _untar(archive: Location, folder: Path, allowance: Allowance) -> None:
    with archive.open() as stream, tarfile.open(fileobj=stream, mode="r|*") as packed:
        for member in packed:
            allowance.take(member.size, 1)
            if member.isfile() and (content := packed.extractfile(member)):
                _write(content, folder / _inside(member.name, archive))


def _inside(name: str, archive: Location) -> Path:
    """A name that climbs or starts at the root still lands inside the folder."""
    parts = PurePosixPath(name.replace("\\", "/").lstrip("/")).parts
    if len(parts) - 1 > MAX_FOLDER_DEPTH:
        raise UserError(
            f"{archive.name} holds folders over {MAX_FOLDER_DEPTH} deep, which is the limit. "
            "Pack it again with fewer."
        )
    return Path(*(part for part in parts if part != ".."))


def _write(content: IO[bytes], target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with content, target.open("wb") as file:
        shutil.copyfileobj(content, file)

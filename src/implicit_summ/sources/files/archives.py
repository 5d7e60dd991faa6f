"""Unpacking of zip and tar archives, within bounds."""

import lzma
import os
import shutil
import struct
import tarfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO

from implicit_summ.core.errors import UserError
from implicit_summ.sources.files import limits
from implicit_summ.sources.files.compression import Damaged, Unpacking
from implicit_summ.sources.files.limits import MAX_FOLDER_DEPTH, Allowance, too_many_files
from implicit_summ.sources.files.location import Location

_ZIP64_END_BYTES = 98
# zipfile and tarfile trust the sizes, offsets and names in a header, and let through what follows.
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, IndexError, ValueError, OverflowError, RuntimeError),
)


def is_archive(location: Location) -> bool:
    return location.ending in (".zip", ".tar", ".tgz")


def count_expansion(file: Location, allowance: Allowance, in_archive: bool = False) -> None:
    """Unpack a compressed file unread, which is far quicker than parsing what is then refused.

    Of a file on the user's disk, the start will do. Damage is left for its reader to tell.
    """
    if file.ending in (".xlsx", ".xlsm") and in_archive:
        with suppress(*DAMAGE, OSError), zipfile.ZipFile(file.path) as workbook:
            allowance.take(file.name, sum(part.file_size for part in workbook.infolist()))
    if file.packing is None:
        return
    start = limits.FREE_EXPANSION_BYTES // limits.MAX_EXPANSION
    if not in_archive:
        allowance.grant(file.path.stat().st_size)
    with suppress(Damaged), Unpacking(file.path, file.name, file.packing) as stream:
        while (in_archive or stream.file.tell() <= 2 * start) and (piece := stream.read(2**20)):
            allowance.take(file.name, len(piece))


def unpack(archive: Location, folder: Path, allowance: Allowance) -> None:
    """Write the archive's plain files into the folder. Links are left out."""
    try:
        (_unzip if archive.ending == ".zip" else _untar)(archive, folder, allowance)
    except DAMAGE as error:
        raise Damaged(archive.name, error) from error
    except OSError as error:
        raise UserError(
            f"{archive.name} cannot be unpacked ({error.strerror or error}). "
            "Check the free space, or unpack it yourself."
        ) from error


def _unzip(archive: Location, folder: Path, allowance: Allowance) -> None:
    count_expansion(archive, allowance, in_archive=True)
    with archive.seekable() as stream, _open_zip(stream, archive.name) as packed:
        members = [member for member in packed.infolist() if not member.is_dir()]
        # zipfile never gives more than a member's stated size, so the sum can be trusted.
        size = sum(member.file_size for member in members)
        allowance.take(archive.name, size, len(members))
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
    files = int.from_bytes(end[32:40], "little")
    if end.startswith(b"PK\6\6") and files > limits.MAX_ARCHIVE_FILES:
        raise too_many_files(name)
    return zipfile.ZipFile(stream)


def _untar(archive: Location, folder: Path, allowance: Allowance) -> None:
    with archive.open() as stream, tarfile.open(fileobj=stream, mode="r|*") as packed:
        for member in packed:
            allowance.take(archive.name, member.size + member.offset_data - member.offset, 1)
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

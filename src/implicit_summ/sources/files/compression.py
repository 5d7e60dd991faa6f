"""Files compressed with gzip, xz, bzip2 or Zstandard, read as streams."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import zstandard

from implicit_summ.core.errors import UserError
from implicit_summ.sources.files.limits import expansion_allowed, too_compressed


class _Zstandard(io.RawIOBase):
    """zstandard's own reader takes a file that was cut short for a whole one."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        # Pushshift's dumps need the largest window.
        self._decompressor = zstandard.ZstdDecompressor(max_window_size=2**31)
        self._frame: Any = None
        self._waiting, self._unused = io.BytesIO(), b""

    def readinto(self, buffer: Any) -> int:
        while not (count := self._waiting.readinto(buffer)):
            # Small pieces, since each is unpacked whole.
            packed, self._unused = self._unused or self._file.read(2048), b""
            if not packed:
                if self._frame is not None:
                    raise EOFError("it ends too early")
                return 0
            self._frame = self._frame or self._decompressor.decompressobj()
            self._waiting = io.BytesIO(self._frame.decompress(packed))
            if self._frame.eof:
                self._frame, self._unused = None, self._frame.unused_data
        return count

    def close(self) -> None:
        self._file.close()
        super().close()


OPENERS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
    ".zst": _Zstandard,
}


class _Bounded(io.RawIOBase):
    def __init__(self, path: Path, name: str, ending: str) -> None:
        self._stream = OPENERS[ending](path)
        self._left = expansion_allowed(path.stat().st_size)
        self._name = name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self._stream.readinto(buffer)
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zstandard.ZstdError) as error:
            raise damaged(self._name, error) from error
        self._left -= count
        if self._left < 0:
            raise too_compressed(self._name)
        return count

    def close(self) -> None:
        self._stream.close()
        super().close()


def open_compressed(path: Path, name: str, ending: str) -> BinaryIO:
    return io.BufferedReader(_Bounded(path, name, ending), 2**16)


def damaged(name: str, error: Exception) -> UserError:
    return UserError(f"{name} is damaged ({error}). Copy or fetch it again.")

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

from implicit_summ.sources.files.limits import FileFault, expansion_allowed, too_compressed


class _Zstandard(io.RawIOBase):
    """zstandard's own reader takes a file that was cut short for a whole one."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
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


OPENERS: dict[str, Callable[[BinaryIO], Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
    ".zst": _Zstandard,
}


class Damaged(FileFault):
    def __init__(self, name: str, error: Exception) -> None:
        super().__init__(f"{name} is damaged ({error}). Copy or fetch it again.")


class Unpacking(io.RawIOBase):
    """The limit holds for the part read so far, so a large file is refused as soon as a small."""

    def __init__(self, path: Path, name: str, ending: str) -> None:
        self.file = path.open("rb")
        self._stream = OPENERS[ending](self.file)
        self._name, self._given = name, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self._stream.readinto(buffer)
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zstandard.ZstdError) as error:
            raise Damaged(self._name, error) from error
        self._given += count
        if self._given > expansion_allowed(self.file.tell()):
            raise too_compressed(self._name)
        return count

    def close(self) -> None:
        self._stream.close()
        self.file.close()
        super().close()

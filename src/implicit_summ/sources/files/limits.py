"""Bounds on the input, far above real use, that keep a broken file from taking the machine."""

from implicit_summ.core.errors import UserError

MAX_MESSAGE_BYTES = 200 * 2**20
MAX_TEXT_CHARACTERS = 10_000_000
MAX_MIME_DEPTH = 50
MAX_MIME_PARTS = 10_000
# The standard library splits a header's parameters in quadratic time.
MAX_MIME_HEADER = 10_000
# As many as Excel has. Each row, however short, gets a cell for every column.
MAX_COLUMNS = 2**14
# Mail and JSON shrink 3 to 20 times. Small files are let through whatever their ratio.
MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 256 * 2**20
MAX_ARCHIVE_FILES = 2_000_000
MAX_ARCHIVE_DEPTH = 3
MAX_FOLDER_DEPTH = 100

TOO_LONG = f"over the limit of {MAX_TEXT_CHARACTERS:,} characters"


def expansion_allowed(packed_bytes: int) -> int:
    """How many bytes a compressed file of this size may unpack to."""
    return max(packed_bytes * MAX_EXPANSION, FREE_EXPANSION_BYTES)


class FileFault(UserError):
    """A file is damaged, past a limit, or not in its encoding."""


class NoMessages(UserError):
    """A file is whole, but is no table of messages."""


def too_compressed(name: str, mend: str = "unpack it yourself") -> FileFault:
    return FileFault(
        f"{name} unpacks to over {MAX_EXPANSION} times its size, which is the limit. "
        f"If you trust it, {mend}."
    )


def too_many_files(name: str) -> FileFault:
    return FileFault(
        f"{name} holds over {MAX_ARCHIVE_FILES:,} files, which is the limit. Unpack it yourself."
    )


class Allowance:
    """What one input may unpack to. All that is packed in it, however deep, draws on the same."""

    def __init__(self) -> None:
        self._packed = self._unpacked = self._files = 0

    def grant(self, packed_bytes: int) -> None:
        """For a file as it lies on the user's disk."""
        self._packed += packed_bytes
        self._files = 0

    def take(self, name: str, size: int, files: int = 0) -> None:
        self._unpacked, self._files = self._unpacked + size, self._files + files
        if self._unpacked > expansion_allowed(self._packed):
            raise too_compressed(name)
        if self._files > MAX_ARCHIVE_FILES:
            raise too_many_files(name)

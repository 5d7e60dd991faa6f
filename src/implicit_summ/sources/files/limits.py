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


def too_compressed(name: str, mend: str = "unpack it yourself") -> UserError:
    return UserError(
        f"{name} unpacks to over {MAX_EXPANSION} times its size, which is the limit. "
        f"If you trust it, {mend}."
    )

"""One process at a time. The system frees the lock of a process that was killed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from implicit_summ.core.errors import UserError
from implicit_summ.store.files import PRIVATE_FILE, private_folder


class BusyError(UserError):
    """Another run holds the lock."""


@contextmanager
def locked(file: Path, busy: str | None = None, mode: int = PRIVATE_FILE) -> Iterator[None]:
    """Hold the lock. If another run has it, wait; or, given the line `busy`, refuse with that."""
    private_folder(file.parent)
    try:
        held = FileLock(file, mode=mode).acquire(blocking=busy is None)
    except Timeout as error:
        raise BusyError(str(busy)) from error
    with held:
        yield

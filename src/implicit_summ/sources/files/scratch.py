"""A private temporary folder that does not outlive the process."""

import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
# Each folder with the process that made it: a forked worker must not remove its parent's.
_folders: dict[str, int] = {}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """SIGTERM and SIGHUP remove it too, unless the program has its own plans for them."""
    _swap_handlers(signal.SIG_DFL, _remove_and_end)
    folder = tempfile.TemporaryDirectory(prefix="implicit-summ-")
    _folders[folder.name] = os.getpid()
    try:
        yield Path(folder.name)
    finally:
        folder.cleanup()
        del _folders[folder.name]
        if not _folders:
            _swap_handlers(_remove_and_end, signal.SIG_DFL)


def _swap_handlers(old: object, new: Callable[..., None] | signal.Handlers) -> None:
    # Only the main thread may set a handler.
    with suppress(ValueError):
        for number in _SIGNALS:
            if signal.getsignal(number) is old:
                signal.signal(number, new)


def _remove_and_end(number: int, _frame: object) -> None:
    for folder, process in list(_folders.items()):
        if process == os.getpid():
            shutil.rmtree(folder, ignore_errors=True)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)

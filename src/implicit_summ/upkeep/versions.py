"""The old versions of a working folder's tables, models and reports, and their removal."""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from implicit_summ.core.errors import UserError
from implicit_summ.store.lock import locked

# As Kedro names a version. They sort by time.
_VERSION = re.compile(r"\d{4}-\d\d-\d\dT\d\d\.\d\d\.\d\d\.\d{3}Z")
# The first layer holds the user's own files.
_ENTRIES = "data/0[2-8]_*/*/*"


@dataclass(frozen=True)
class OldVersion:
    path: Path
    size: int


def has_runs(folder: Path) -> bool:
    return any(folder.glob(_ENTRIES))


def prune(folder: Path, keep: int, remove: bool) -> list[OldVersion]:
    """All but each entry's newest `keep` versions, and those of a run that a link leads to."""
    if keep < 1:
        raise UserError(f"--keep cannot be {keep}. Give 1 or more.")
    with ExitStack() as held:
        for work in folder.glob("data/work/*/") if remove else ():
            busy = f"A run is using {work}. Prune when it has ended."
            held.enter_context(locked(work / "run.lock", busy))
        old = [OldVersion(path, _size(path)) for path in _old(folder, keep)]
        for version in old if remove else ():
            shutil.rmtree(version.path)
    return old


def _old(folder: Path, keep: int) -> Iterator[Path]:
    entries = sorted(folder.glob(_ENTRIES))
    linked = {link.resolve().parent.name for link in entries if link.is_symlink()}
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            versions = sorted(path for path in entry.iterdir() if _VERSION.fullmatch(path.name))
            # A save that was killed leaves a version with nothing in it.
            newest = [path for path in versions if (path / entry.name).exists()][-keep:]
            yield from (path for path in versions if path not in newest and path.name not in linked)


def _size(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file())

"""Writes that either finish or leave what was there, and that only their owner can read."""

import glob
import json
import os
import shutil
import stat
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from implicit_summ.core.errors import UserError

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
# Threads share the umask, and end in any order. The last to end puts back the first that was found.
_umasks: list[int] = []
_umask_lock = threading.Lock()


@contextmanager
def new_file(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Give a path to write, whose file takes the place of `path` once the block has succeeded.

    `scratch` is a folder on the same disk, for a caller that tidies up after a kill.
    """
    real = Path(os.path.realpath(path))
    private_folder(real.parent)
    with tempfile.TemporaryDirectory(dir=scratch or real.parent, prefix=".partial-") as folder:
        partial = Path(folder) / path.name
        yield partial
        _force_to_disk(partial)
        _set_access(partial, real)
        partial.replace(real)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give an empty folder that takes the place of `path` once the block has succeeded."""
    private_folder(path.parent)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.partial-") as scratch:
        filling = Path(scratch) / "new"
        filling.mkdir()
        yield filling
        for part in (*filling.rglob("*"), filling):
            if not part.is_symlink():
                _force_to_disk(part)
                _set_access(part, path / part.relative_to(filling))
        # The old folder waits outside the scratch folder, which an interruption would delete.
        replaced = Path(f"{scratch}.replaced")
        if path.exists():
            path.rename(replaced)
        filling.rename(path)
        if replaced.exists():
            shutil.rmtree(replaced)


def _force_to_disk(path: Path) -> None:
    """Or a power cut could take the new one after the old one has gone."""
    if path.is_file():
        with path.open("rb") as file:
            os.fsync(file.fileno())


def _set_access(new: Path, replaced: Path) -> None:
    """For the owner only, unless it replaces something: then for those who could read that."""
    mode = PRIVATE_FOLDER if new.is_dir() else PRIVATE_FILE
    if replaced.exists() and replaced.is_dir() == new.is_dir():
        before = replaced.stat()
        mode = stat.S_IMODE(before.st_mode)
        if before.st_gid != new.stat().st_gid:
            try:
                os.chown(new, -1, before.st_gid)
            except PermissionError:
                mode &= ~stat.S_IRWXG
    try:
        new.chmod(mode)
    except PermissionError:
        # FAT and some network drives have one mode for all files, and refuse any other.
        return


def private_folder(folder: Path) -> Path:
    """Make it and its missing parents for the owner only. Those that exist keep their mode."""
    for level in reversed((folder, *folder.parents)):
        if not level.is_dir():
            level.mkdir(PRIVATE_FOLDER, exist_ok=True)
    return folder


def make_folder(folder: Path, mend: str = "Give another place.") -> None:
    """`private_folder`, for a place that the user chose."""
    try:
        private_folder(folder)
    except OSError as error:
        raise UserError(f"{folder} cannot be made: {error.strerror}. {mend}") from error


@contextmanager
def privately() -> Iterator[None]:
    """Around libraries that make files themselves, as Kedro's datasets and MLflow do."""
    with _umask_lock:
        _umasks.append(os.umask(0o077))
    try:
        yield
    finally:
        with _umask_lock:
            os.umask(_umasks.pop())


def write_text(path: Path, text: str) -> None:
    with new_file(path) as partial:
        partial.write_text(text, encoding="utf-8")


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")


def write_compact_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, separators=(",", ":")))


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def set_aside(path: Path) -> Path | None:
    """The folder that a killed `new_folder` had moved out of the way, and not yet replaced."""
    found = [folder for folder in _leftovers(path) if folder.suffix == ".replaced"]
    return max(found, key=os.path.getmtime) if found and not path.exists() else None


def undo_killed_saves(path: Path) -> None:
    """Only for a caller that knows of no save under way."""
    if (earlier := set_aside(path)) is not None:
        earlier.rename(path)
    for leftover in _leftovers(path):
        shutil.rmtree(leftover)


def _leftovers(path: Path) -> list[Path]:
    return list(filter(Path.is_dir, path.parent.glob(f".{glob.escape(path.name)}.partial-*")))


def point_link(link: Path, target: Path) -> None:
    """Move a link to a target beside or below it, with no moment at which it is missing."""
    partial = link.with_name(f".{link.name}.partial")
    partial.unlink(missing_ok=True)
    partial.symlink_to(target.relative_to(link.parent))
    partial.replace(link)

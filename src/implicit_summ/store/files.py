"""Writes that either finish or leave what was there."""

import glob
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from implicit_summ.core.errors import REDO, UserError, damage_told


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")


def write_compact_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, separators=(",", ":")))


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Two studies can share a folder, and finish the same cell.
    partial = path.with_name(f".{path.name}.partial-{os.getpid()}")
    try:
        partial.write_text(text, encoding="utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def make_folder(folder: Path, mend: str = "Give another place.") -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"{folder} cannot be made: {error.strerror}. {mend}") from error


def kept_json(path: Path, make: Callable[[], Any]) -> Any:
    """What `make` gives, or gave in an earlier run."""
    if not path.exists():
        write_json(path, make())
    with damage_told(path, REDO):
        return read_json(path)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give an empty folder that takes the place of `path` once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.partial-") as scratch:
        filling = Path(scratch) / "new"
        filling.mkdir()
        yield filling
        # The old folder waits outside the scratch folder, which an interruption would delete.
        replaced = Path(f"{scratch}.replaced")
        if path.exists():
            path.rename(replaced)
        filling.rename(path)
        if replaced.exists():
            shutil.rmtree(replaced)


def set_aside(path: Path) -> Path | None:
    """The folder that a killed `new_folder` had moved out of the way, and not yet replaced."""
    found = [own for own in _leftovers(path) if own.suffix == ".replaced"]
    return max(found, key=lambda own: own.stat().st_mtime) if found and not path.exists() else None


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

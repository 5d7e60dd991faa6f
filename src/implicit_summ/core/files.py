"""Writes that either finish or leave what was there."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")


def write_compact_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, separators=(",", ":")))


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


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


def point_link(link: Path, target: Path) -> None:
    """Move a link to a target beside or below it, with no moment at which it is missing."""
    partial = link.with_name(f".{link.name}.partial")
    partial.unlink(missing_ok=True)
    partial.symlink_to(target.relative_to(link.parent))
    partial.replace(link)

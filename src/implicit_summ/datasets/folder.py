"""A folder that nodes keep their own files in."""

from pathlib import Path
from typing import Any

from implicit_summ.datasets import ReadOnlyDataset
from implicit_summ.store.files import make_folder


class FolderDataset(ReadOnlyDataset[Path]):
    def __init__(self, *, path: str, metadata: dict[str, Any] | None = None) -> None:
        super().__init__(path, metadata)
        self._path = Path(path)

    def load(self) -> Path:
        make_folder(self._path, "Move what is in its way.")
        return self._path

"""A folder that nodes keep their own files in."""

from pathlib import Path
from typing import Any

from kedro.io import AbstractDataset, DatasetError

from implicit_summ.store.files import make_folder


class FolderDataset(AbstractDataset[None, Path]):
    def __init__(self, *, path: str, metadata: dict[str, Any] | None = None) -> None:
        self._path = Path(path)
        self.metadata = metadata

    def load(self) -> Path:
        make_folder(self._path, "Move what is in its way.")
        return self._path

    def save(self, data: None) -> None:
        raise DatasetError("Nodes write into this folder themselves.")

    def _describe(self) -> dict[str, Any]:
        return {"path": str(self._path)}

"""Kedro datasets for raw messages, model folders and the work folder."""

from typing import Any, TypeVar

from kedro.io import AbstractDataset, DatasetError

Loaded = TypeVar("Loaded")


class ReadOnlyDataset(AbstractDataset[None, Loaded]):
    """`paths` are what Kedro names in its errors."""

    def __init__(self, paths: Any, metadata: dict[str, Any] | None) -> None:
        self._paths, self.metadata = paths, metadata

    def save(self, data: None) -> None:
        raise DatasetError(f"No node can have {self._paths} as its output.")

    def _describe(self) -> dict[str, Any]:
        return {"path": self._paths}

"""A saved model's folder as a versioned catalog entry."""

from pathlib import Path, PurePosixPath
from pkgutil import resolve_name
from typing import Any

from kedro.io import AbstractVersionedDataset, Version

# By name, so that reading the catalog does not import torch.
_LOADERS = {
    "auditor": "implicit_summ.titles.audit.auditor:Auditor.load",
    "estimator": "implicit_summ.titles.appropriateness.folds:load_estimator",
    "summarizer": "implicit_summ.summaries.extractive.summarizer:Summarizer.load",
    "titler": "implicit_summ.titles.titler:Titler.load",
    "writer": "implicit_summ.summaries.written.trained:TrainedWriter.load",
}


class ModelDataset(AbstractVersionedDataset[Any, Any]):
    def __init__(
        self,
        *,
        filepath: str,
        kind: str,
        device: str = "auto",
        version: Version | None = None,
        metadata: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(PurePosixPath(filepath), version)
        self._loader = _LOADERS[kind]
        self._device = device
        self.metadata = metadata

    def load(self) -> Any:
        return resolve_name(self._loader)(Path(self._get_load_path()), self._device)

    def save(self, data: Any) -> None:
        data.save(Path(self._get_save_path()))

    def _exists(self) -> bool:
        return Path(self._get_load_path()).exists()

    def _describe(self) -> dict[str, Any]:
        return {"filepath": self._filepath, "version": self._version}

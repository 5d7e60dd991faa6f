"""The corpora of a study, as one catalog entry. Its cells say which those are."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from implicit_summ.config.parameters import Parameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.datasets import ReadOnlyDataset
from implicit_summ.datasets.source import EvaluationTextsDataset, SourceDataset

# Gives a corpus's messages, and the evaluation texts to keep out of its pairs.
Opener = Callable[[Parameters], tuple[Iterator[Message | Unreadable], list[str]]]


class CorporaDataset(ReadOnlyDataset[Opener]):
    """Relative paths start at `path`. What Reddit has sent is kept under `filepath`."""

    def __init__(
        self,
        *,
        path: str,
        filepath: str,
        credentials: dict[str, str] | None = None,
        metadata: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(path, metadata)
        self._path, self._work, self._credentials = path, Path(filepath), credentials

    def load(self) -> Opener:
        return self._open

    def _open(self, parameters: Parameters) -> tuple[Iterator[Message | Unreadable], list[str]]:
        source = SourceDataset(
            path=self._path,
            source=parameters.source.model_dump(),
            filepath=str(self._work / parameters.name / "reddit"),
            credentials=self._credentials,
        )
        excluded = EvaluationTextsDataset(path=self._path, pairs=parameters.pairs.model_dump())
        source.check()
        excluded.check()
        return source.load(), excluded.load()

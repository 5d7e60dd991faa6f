"""The user's messages, and the evaluation sets to keep out of training, as catalog entries."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kedro.io import AbstractDataset, DatasetError

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.corpus.ids import with_distinct_ids
from implicit_summ.corpus.private import without_private
from implicit_summ.sources import anchored, check_paths, read_source

logger = logging.getLogger(__name__)


class SourceDataset(AbstractDataset[None, Iterator[Message | Unreadable]]):
    """Messages in any format that a reader knows, or from Reddit through praw.

    Relative paths start at `path`. What Reddit has sent so far is kept in the folder `filepath`.
    """

    def __init__(
        self,
        *,
        path: str,
        source: dict[str, Any],
        filepath: str | None = None,
        credentials: dict[str, str] | None = None,
        metadata: dict[str, Any] | None = None,
    ) -> None:
        paths = anchored(source["path"], Path(path))
        self.source = SourceParameters.model_validate(source | {"path": paths})
        self._cache = None if filepath is None else Path(filepath)
        self._credentials = credentials
        self.metadata = metadata

    def check(self) -> None:
        check_paths(self.source.path)

    def load(self) -> Iterator[Message | Unreadable]:
        """Private notes are left out, unless `source.include` asks for them."""
        skipped: list[Unreadable] = []

        def messages() -> Iterator[Message]:
            for item in read_source(self.source, self._credentials, self._cache):
                if isinstance(item, Message):
                    yield item
                else:
                    skipped.append(item)

        # A note's id must not be taken for that of a message in another file.
        yield from without_private(with_distinct_ids(messages()), self.source.include)
        yield from skipped

    def save(self, data: None) -> None:
        raise DatasetError("The user's files are only read.")

    def _describe(self) -> dict[str, Any]:
        return {"path": self.source.path, "format": self.source.format}


class EvaluationTextsDataset(AbstractDataset[None, list[str]]):
    """The bodies in `pairs.exclude`, less any that their corpus marks as training data."""

    def __init__(
        self, *, path: str, pairs: dict[str, Any], metadata: dict[str, Any] | None = None
    ) -> None:
        self._needed = anchored(pairs["exclude"], Path(path))
        self._optional = anchored(pairs["exclude_if_present"], Path(path))
        self.metadata = metadata

    def check(self) -> None:
        check_paths(self._needed)

    def load(self) -> list[str]:
        paths = list(self._needed)
        for name in self._optional:
            if Path(name).exists():
                paths.append(name)
            else:
                logger.warning("%s is not there, so overlap with it is not removed.", name)
        items = read_source(SourceParameters(path=paths)) if paths else ()
        try:
            return [
                each.text for each in items if isinstance(each, Message) and each.split != "train"
            ]
        except UserError as error:
            raise UserError(
                f"{error} The source's options do not apply to pairs.exclude: "
                "convert this file with `implicit-summ read` first."
            ) from error

    def save(self, data: None) -> None:
        raise DatasetError("The evaluation sets are only read.")

    def _describe(self) -> dict[str, Any]:
        return {"path": self._needed + self._optional}


class ReferencesDataset(AbstractDataset[None, dict[str, list[Message]]]):
    """The messages of each set in `summarizer.references`."""

    def __init__(
        self, *, path: str, summarizer: dict[str, Any], metadata: dict[str, Any] | None = None
    ) -> None:
        given = summarizer["references"].items()
        self._paths = {name: anchored([file], Path(path)) for name, file in given if file}
        self.metadata = metadata

    def check(self) -> None:
        for name, paths in self._paths.items():
            try:
                check_paths(paths)
            except UserError as error:
                raise UserError(
                    f"{error} To go without, set summarizer.references.{name}=null."
                ) from error

    def load(self) -> dict[str, list[Message]]:
        return {
            name: [
                each
                for each in read_source(SourceParameters(path=paths))
                if isinstance(each, Message)
            ]
            for name, paths in self._paths.items()
        }

    def save(self, data: None) -> None:
        raise DatasetError("The evaluation sets are only read.")

    def _describe(self) -> dict[str, Any]:
        return {"path": self._paths}

"""The user's messages, and the evaluation sets to keep out of training, as catalog entries."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.corpus.ids import with_distinct_ids
from implicit_summ.corpus.private import without_private
from implicit_summ.datasets import ReadOnlyDataset
from implicit_summ.evaluation.references import summaries_by_id
from implicit_summ.sources import anchored, check_paths, read_source

logger = logging.getLogger(__name__)


class SourceDataset(ReadOnlyDataset[Iterator[Message | Unreadable]]):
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
        super().__init__(paths, metadata)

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


class EvaluationTextsDataset(ReadOnlyDataset[list[str]]):
    """The bodies in `pairs.exclude`, less any that their corpus marks as training data."""

    def __init__(
        self, *, path: str, pairs: dict[str, Any], metadata: dict[str, Any] | None = None
    ) -> None:
        self._needed = anchored(pairs["exclude"], Path(path))
        self._optional = anchored(pairs["exclude_if_present"], Path(path))
        super().__init__(self._needed + self._optional, metadata)

    def check(self) -> None:
        check_paths(self._needed)

    def load(self) -> list[str]:
        paths = list(self._needed)
        for name in self._optional:
            if Path(name).exists():
                paths.append(name)
            else:
                logger.warning("%s is not there, so overlap with it is not removed.", name)
        messages = _messages_in(paths)
        try:
            return [message.text for message in messages if message.split != "train"]
        except UserError as error:
            raise UserError(
                f"{error} The source's options do not apply to pairs.exclude: "
                "convert this file with `implicit-summ read` first."
            ) from error


class ReferencesDataset(ReadOnlyDataset[dict[str, list[Message]]]):
    """The messages of each set in `summarizer.references`."""

    def __init__(
        self, *, path: str, summarizer: dict[str, Any], metadata: dict[str, Any] | None = None
    ) -> None:
        given = summarizer["references"].items()
        self._sets = {name: anchored([file], Path(path)) for name, file in given if file}
        super().__init__(self._sets, metadata)

    def check(self) -> None:
        for name, paths in self._sets.items():
            try:
                check_paths(paths)
            except UserError as error:
                raise UserError(
                    f"{error} To go without, set summarizer.references.{name}=null."
                ) from error

    def load(self) -> dict[str, list[Message]]:
        return {name: list(_messages_in(paths)) for name, paths in self._sets.items()}


class SummariesDataset(ReadOnlyDataset[list[dict[str, list[str]]]]):
    """For each file in `writer.summaries`, the summaries that it has for each id."""

    def __init__(
        self, *, path: str, writer: dict[str, Any], metadata: dict[str, Any] | None = None
    ) -> None:
        self._paths = anchored(writer["summaries"], Path(path))
        super().__init__(self._paths, metadata)

    def check(self) -> None:
        check_paths(self._paths)

    def load(self) -> list[dict[str, list[str]]]:
        return list(map(summaries_by_id, self._paths))


def _messages_in(paths: list[str]) -> Iterator[Message]:
    items = read_source(SourceParameters(path=paths)) if paths else ()
    return (item for item in items if isinstance(item, Message))

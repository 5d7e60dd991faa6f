"""The one way to apply a model to many items: in batches, here or on a cluster, and resumably."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from implicit_summ.api import PathLike
from implicit_summ.core.errors import UserError
from implicit_summ.core.version import VERSION
from implicit_summ.store.cache import Cache
from implicit_summ.store.fingerprint import files_digest, fingerprint

Item = TypeVar("Item")
# Takes the open model and a batch, and gives for each item a result that is fit for JSON.
Step = Callable[[Any, list[Any]], list[Any]]

# A cluster is given this many batches at a time.
_BATCHES_AT_ONCE = 64

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Runner:
    """`load` opens the model. A `method` that needs no training has no folder.

    `cluster` is a Dask scheduler's address. `work` is a folder that keeps the finished batches.
    """

    load: Callable[..., Any]
    folder: PathLike | None
    device: str = "auto"
    cluster: str | None = None
    work: PathLike | None = None
    method: str | None = None

    @cached_property
    def model(self) -> Any:
        """Opened when first needed. Beside a cluster it is only looked at, and takes no GPU."""
        return _open(self.load, self.folder, "cpu" if self.cluster else self.device, self.method)

    @cached_property
    def cache(self) -> Cache:
        return Cache(None if self.work is None else Path(self.work) / "batches.sqlite")

    @cached_property
    def digest(self) -> str:
        return "" if self.folder is None else files_digest(Path(self.folder))

    def apply(
        self, step: Step, tasks: Iterable[tuple[Item, Any]], at_once: int
    ) -> Iterator[tuple[Item, Any]]:
        """Each task's first part, with the step's result for its second, in their order.

        Only the second part travels, and its repr must show all that the result depends on.
        """
        resumed = False
        for block in _batches(_batches(tasks, at_once), _BATCHES_AT_ONCE if self.cluster else 1):
            given = [[item for _, item in batch] for batch in block]
            keys = [self._key(step, items) for items in given]
            kept = [self.cache.get(key) if key else None for key in keys]
            if any(kept) and not resumed:
                logger.warning("Going on with the work of an earlier run.")
                resumed = True
            new = [items for items, results in zip(given, kept, strict=True) if not results]
            with closing(self._map(step, new)) as computed:
                for batch, key, earlier in zip(block, keys, kept, strict=True):
                    results = earlier or next(computed)
                    if key and not earlier:
                        self.cache.put({key: results})
                    yield from zip((first for first, _ in batch), results, strict=True)

    def _key(self, step: Step, items: list[Any]) -> str | None:
        if self.work is None:
            return None
        return fingerprint(VERSION, self.digest, self.method, step.__name__, repr(items))

    def _map(self, step: Step, batches: list[list[Any]]) -> Generator[list[Any], None, None]:
        if self.cluster is None:
            yield from (step(self.model, batch) for batch in batches)
            return
        from implicit_summ.core.cluster import in_order

        folder = None if self.folder is None else Path(self.folder).resolve()
        model = (self.digest, self.load, folder, self.device, self.method)
        yield from in_order(self.cluster, partial(_on_worker, model, step), batches)


def warning_of_language(
    items: Iterable[Item], text_of: Callable[[Item], str], language: str | None
) -> Iterator[Item]:
    """The items, after a warning if the first ones are not in the model's `language`."""
    from implicit_summ.text.language import warn_of_other_language

    rest = iter(items)
    first = list(islice(rest, 0 if language is None else 128))
    warn_of_other_language(list(map(text_of, first)), language)
    yield from chain(first, rest)


def _batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def _open(
    load: Callable[..., Any], folder: PathLike | None, device: str, method: str | None
) -> Any:
    return load(folder, device) if method is None else load(folder, device, method=method)


def _on_worker(model: tuple[Any, ...], step: Step, batch: list[Any]) -> list[Any]:
    return step(_open_on_worker(*model), batch)


@lru_cache(maxsize=1)
def _open_on_worker(
    digest: str, load: Callable[..., Any], folder: Path | None, device: str, method: str | None
) -> Any:
    if folder is not None and files_digest(folder) != digest:
        raise UserError(
            f"A worker does not have this model at {folder}. Copy it there on every worker's "
            "machine, or keep it on a disk that they share."
        )
    return _open(load, folder, device, method)

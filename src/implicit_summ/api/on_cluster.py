"""A saved model's work on a Dask cluster, in the pieces that one process would take."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from implicit_summ.core.cluster import in_order
from implicit_summ.core.errors import UserError
from implicit_summ.output.journal import folder_digest

# A command gathers this many of its usual batches before it hands them out.
PIECES_AT_ONCE = 64


@dataclass(frozen=True)
class Remote:
    """`load` opens the model on a worker. A `method` that needs no training has no folder."""

    cluster: str
    load: Callable[..., Any]
    folder: Path | None
    device: str
    method: str | None = None

    def call(
        self, name: str, size: int, fixed: dict[str, Any], **columns: Iterable[Any]
    ) -> list[Any]:
        """Call the model's function `name` on `size` rows of the columns at a time."""
        lists = {column: list(own) for column, own in columns.items()}
        starts = range(0, min(map(len, lists.values())), size)
        pieces = ({key: own[at : at + size] for key, own in lists.items()} for at in starts)
        work = partial(_call, self, self._place, name, fixed)
        return [row for own in in_order(self.cluster, work, pieces) for row in own]

    @cached_property
    def _place(self) -> tuple[Path, str] | None:
        return None if self.folder is None else (self.folder.resolve(), folder_digest(self.folder))


def _call(
    remote: Remote,
    place: tuple[Path, str] | None,
    name: str,
    fixed: dict[str, Any],
    piece: dict[str, Sequence[Any]],
) -> Any:
    return attrgetter(name)(_opened(remote, place))(**piece, **fixed)


@lru_cache(maxsize=1)
def _opened(remote: Remote, place: tuple[Path, str] | None) -> Any:
    if place is None:
        return remote.load(device=remote.device, method=remote.method)
    folder, digest = place
    if folder_digest(folder) != digest:
        raise UserError(
            f"A worker does not have this model at {folder}. Copy it there on every worker's "
            "machine, or keep it on a disk that they share."
        )
    return remote.load(folder, remote.device)

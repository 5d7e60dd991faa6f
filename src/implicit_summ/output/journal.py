"""Finished work, kept beside the output file, so that an interrupted command can go on."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from implicit_summ.output.losses import check_workbook, refuse_emptying
from implicit_summ.output.tables import Records, file_mistakes, write_table
from implicit_summ.store.cache import Cache
from implicit_summ.store.files import private_folder
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.store.lock import locked

logger = logging.getLogger(__name__)


class Journal:
    """One run's work. The command may keep files of its own in `folder`."""

    def __init__(self, out: Path, home: Path) -> None:
        self._out, self._cache = out, Cache(home / "journal.sqlite")
        self._resumed = False
        # A killed run leaves its half-written file here.
        shutil.rmtree(home / "scratch", ignore_errors=True)
        self.folder, self._scratch = private_folder(home / "work"), private_folder(home / "scratch")

    def once(self, inputs: Any, compute: Callable[[], list[Any]]) -> list[Any]:
        """The records that `compute` makes of `inputs`, or made in an earlier run.

        `inputs` is all that they depend on beside the key. Both must be fit for JSON.
        """
        key = fingerprint(inputs)
        if (records := self._cache.get(key)) is None:
            self._cache.put({key: (records := compute())})
        elif not self._resumed:
            logger.warning("%s: going on with the work of an earlier run.", self._out)
            self._resumed = True
        return list(records)

    def write(
        self, records: Records, columns: Sequence[str] | None = None, *, filtered: bool = False
    ) -> None:
        """`write_table` to the output file, such that a kill leaves nothing lying about.

        No records mean that the input was empty, unless they are `filtered` from some.
        """
        records = iter(records)
        if (first := next(records, None)) is not None:
            records = chain([first], records)
        elif not filtered:
            refuse_emptying(self._out)
        write_table(self._out, records, columns, scratch=self._scratch)


@contextmanager
def resumable(out: Path, key: str) -> Iterator[Journal]:
    """Hold `out` for this run. `key` stands for the options, the model and whatever else matters.

    The work outlasts an error or a kill, and is deleted when the block succeeds.
    """
    real = Path(os.path.realpath(out))
    # Hidden, so that reading the folder around it passes it over.
    top = real.with_name(f".{real.name}.unfinished")
    busy = f"{out} is being written by another run. Wait for it, or name another file."
    with ExitStack() as held:
        with file_mistakes(out):
            check_workbook(out)
            held.enter_context(locked(top / "lock", busy))
            held.callback(_remove_if_unused, top)
            # Each key has a folder, so a run with a mistyped option costs an earlier one nothing.
            journal = Journal(out, top / fingerprint(key))
        yield journal
        shutil.rmtree(top)


def _remove_if_unused(top: Path) -> None:
    if top.exists() and not any(p.is_file() and p.stat().st_size for p in top.glob("*/**/*")):
        shutil.rmtree(top)

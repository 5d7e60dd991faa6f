"""Finished work, kept beside the output file, so that an interrupted command can go on."""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from implicit_summ.core.errors import UserError
from implicit_summ.output.tables import Records, file_mistakes, write_table
from implicit_summ.store.fingerprint import fingerprint

logger = logging.getLogger(__name__)


class Journal:
    """One run's work. The command may keep files of its own in `folder`."""

    def __init__(self, out: Path, own: Path) -> None:
        self.folder = own / "work"
        self._out, self._file, self._scratch = out, own / "journal", own / "scratch"
        self._starts: dict[bytes, int] = {}
        self._resumed = False
        # A killed run leaves its half-written file here.
        shutil.rmtree(self._scratch, ignore_errors=True)
        for folder in (self.folder, self._scratch):
            folder.mkdir(parents=True, exist_ok=True)
        self._file.touch()
        self._find_entries()

    def once(self, inputs: Any, compute: Callable[[], list[Any]]) -> list[Any]:
        """The records that `compute` makes of `inputs`, or made in an earlier run.

        `inputs` is all that they depend on beside the key. Both must be fit for JSON.
        """
        name = fingerprint(inputs).encode()
        if name in self._starts:
            if not self._resumed:
                logger.warning("%s: going on with the work of an earlier run.", self._out)
                self._resumed = True
            with self._file.open("rb") as file:
                file.seek(self._starts[name])
                return list(json.loads(file.readline().split(b" ", 2)[2]))
        records = compute()
        entry = b"%s %s\n" % (name, json.dumps(records).encode())
        with file_mistakes(self._out), self._file.open("ab") as file:
            file.write(b"%s %s" % (_checksum(entry), entry))
            file.flush()
            os.fsync(file.fileno())
        return records

    def write(self, records: Records, columns: Sequence[str] | None = None) -> None:
        """`write_table` to the output file, such that a kill leaves nothing lying about."""
        write_table(self._out, records, columns, scratch=self._scratch)

    def _find_entries(self) -> None:
        """A line counts if it is whole and undamaged. The work of any other is done again."""
        whole = 0
        with self._file.open("rb+") as file:
            for line in file:
                checksum, _, entry = line.partition(b" ")
                if checksum == _checksum(entry):
                    self._starts[entry.partition(b" ")[0]] = whole
                whole += len(line) if line.endswith(b"\n") else 0
            file.truncate(whole)


@contextmanager
def resumable(out: Path, key: str) -> Iterator[Journal]:
    """Hold `out` for this run. `key` stands for the options, the model and whatever else matters.

    The work outlasts an error or a kill, and is deleted when the block succeeds.
    """
    real = Path(os.path.realpath(out))
    # Hidden, so that reading the folder around it passes it over.
    top = real.with_name(f".{real.name}.unfinished")
    lock = FileLock(top / "lock", blocking=False)
    with file_mistakes(out):
        real.parent.mkdir(parents=True, exist_ok=True)
        top.mkdir(mode=0o700, exist_ok=True)
        try:
            lock.acquire()
        except Timeout as error:
            raise UserError(
                f"{out} is being written by another run. Wait for it, or name another file."
            ) from error
    finished = False
    try:
        # Each key has a folder, so a run with a mistyped option costs an earlier one nothing.
        with file_mistakes(out):
            journal = Journal(out, top / fingerprint(key))
        yield journal
        finished = True
    finally:
        if finished or not any(
            path.is_file() and path.stat().st_size for path in top.glob("*/**/*")
        ):
            shutil.rmtree(top)
        lock.release()


def folder_digest(folder: Path) -> str:
    """For a key: changes with the content of any file in a model's folder."""
    digests = {}
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("rb") as file:
            digests[str(path.relative_to(folder))] = hashlib.file_digest(file, "sha256").hexdigest()
    return fingerprint(digests)


def _checksum(entry: bytes) -> bytes:
    return hashlib.blake2b(entry, digest_size=8).hexdigest().encode()

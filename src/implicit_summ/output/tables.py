"""Records as a JSON Lines, CSV or XLSX file, which appears only when it is whole."""

import csv
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from implicit_summ.core.errors import UserError
from implicit_summ.output.cells import cell_text, json_text
from implicit_summ.output.losses import check_inputs, check_workbook
from implicit_summ.store.files import new_file
from implicit_summ.store.spool import spool
from implicit_summ.text.cells import NumberedName, guarded

Records = Iterable[Mapping[str, Any]]

JSON_LINES = (".jsonl", ".ndjson")
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
ENDINGS = (*JSON_LINES, *_DELIMITERS, ".xlsx")


def check_target(path: Path, inputs: Iterable[str] = (), endings: Sequence[str] = ENDINGS) -> None:
    """Refuse, before any work, a file that could not be written or would harm the inputs."""
    with file_mistakes(path):
        if path.is_dir():
            raise UserError(
                f"{path} is a folder. Name a file, such as {path / ('results' + endings[0])}."
            )
        if path.suffix.lower() not in endings:
            raise UserError(
                f"{path}: the ending must tell the format. Use one of: {', '.join(endings)}."
            )
        real = Path(os.path.realpath(path))
        check_inputs(path, inputs)
        if real.exists() and not (real.is_file() and os.access(real, os.W_OK)):
            raise UserError(f"{path} is read-only, or no ordinary file. Name another file.")
        # Only a trial tells for sure. Folders that are missing are made when the file is written.
        tempfile.TemporaryFile(dir=next(up for up in real.parents if up.exists())).close()


def write_table(
    path: Path,
    records: Records,
    columns: Sequence[str] | None = None,
    *,
    scratch: Path | None = None,
) -> None:
    """Write the records in the format that the ending names.

    With `columns`, only those keys are written, as the records come. Without, all keys are, in
    the order in which they are first seen. `scratch` is a folder beside `path` to write in.
    """
    check_target(path)
    check_workbook(path)
    with file_mistakes(path), _nesting_mistakes(path), new_file(path, scratch) as partial:
        if path.suffix.lower() in JSON_LINES:
            _write_lines(partial, records, columns)
        else:
            _write_grid(partial, path, records, columns)


@contextmanager
def file_mistakes(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"{path} cannot be written: {error.strerror or error}. "
            "Make room, or choose another place."
        ) from error


@contextmanager
def _nesting_mistakes(path: Path) -> Iterator[None]:
    """JSON can be read to a greater depth than it can be written."""
    try:
        yield
    except RecursionError as error:
        raise UserError(
            f"{path} cannot be written: a value is nested too deeply. Flatten it in the input."
        ) from error


def _write_lines(partial: Path, records: Records, columns: Sequence[str] | None) -> None:
    # Half an emoji has no UTF-8, and this error handler writes it as JSON's own escape.
    with partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        for record in records:
            chosen = record if columns is None else {name: record.get(name) for name in columns}
            file.write(json_text(chosen) + "\n")


def _write_grid(partial: Path, path: Path, records: Records, columns: Sequence[str] | None) -> None:
    with _with_columns(records, columns, partial.parent) as (names, again):
        rows = ([record.get(name) for name in names] for record in again)
        header = [name.written if isinstance(name, NumberedName) else name for name in names]
        if path.suffix.lower() in _DELIMITERS:
            _write_delimited(partial, _DELIMITERS[path.suffix.lower()], header, rows)
        else:
            from implicit_summ.output.workbook import write_workbook

            write_workbook(partial, path, header, rows)


@contextmanager
def _with_columns(
    records: Records, columns: Sequence[str] | None, folder: Path
) -> Iterator[tuple[Sequence[str], Records]]:
    """The last record may bring a new key, so until then the others wait in a nameless file."""
    if columns is not None:
        yield columns, records
        return
    names: dict[str, None] = {}
    with spool(folder) as waiting:
        for record in records:
            names |= dict.fromkeys(record)
            waiting.add(dict(record))
        yield list(names), waiting


def _write_delimited(
    partial: Path, delimiter: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    # Without a byte order mark, Excel reads the file in the machine's own code page.
    with partial.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        if columns:
            writer.writerow(guarded(cell_text(name), delimiter) for name in columns)
        writer.writerows([guarded(cell_text(value), delimiter) for value in row] for row in rows)

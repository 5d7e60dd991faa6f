"""Parquet tables, read a batch of rows at a time."""

from collections.abc import Iterator
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.sources.files.limits import expansion_allowed, too_compressed
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.tables.columns import distinct
from implicit_summ.sources.tables.rows import Row, read_rows

# Few, since a cell that the file holds once is copied for each row of a batch.
_BATCH_ROWS = 64


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    return read_rows(table_rows(location), location, source)


def table_rows(location: Location) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    with location.seekable() as stream:
        try:
            table = pyarrow.parquet.ParquetFile(stream, pre_buffer=False)
            for number, record in enumerate(_records(table, location), start=1):
                yield Row(f"{location.name}, row {number}", record)
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise UserError(
                f"{location.name} is not Parquet, or is damaged ({error}). Export it again."
            ) from error


def _records(table: Any, location: Location) -> Iterator[dict[str, Any]]:
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    left = expansion_allowed(location.path.stat().st_size)
    mistake = too_compressed(location.name, "save it as CSV or JSON Lines")
    if sum(group.total_byte_size for group in groups) > left:
        raise mistake
    for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
        # The stated sizes count a repeated cell only once.
        if (left := left - batch.get_total_buffer_size()) < 0:
            raise mistake
        named = batch.rename_columns(distinct(batch.schema.names))
        yield from named.to_pylist(maps_as_pydicts="lossy")

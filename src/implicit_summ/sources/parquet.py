"""Parquet tables, read a batch of rows at a time."""

from collections.abc import Iterator

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.core.parameters import SourceParameters
from implicit_summ.sources.columns import distinct
from implicit_summ.sources.limits import MAX_EXPANSION, expansion_allowed
from implicit_summ.sources.location import Location
from implicit_summ.sources.rows import Row, read_rows

_BATCH_ROWS = 512


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    return read_rows(table_rows(location), location, source)


def table_rows(location: Location) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    with location.seekable() as stream:
        try:
            table = pyarrow.parquet.ParquetFile(stream, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            unpacked = sum(group.total_byte_size for group in groups)
            if unpacked > expansion_allowed(location.path.stat().st_size):
                raise UserError(
                    f"{location.name} unpacks to over {MAX_EXPANSION} times its size, which is "
                    "the limit. If you trust it, save it without compression."
                )
            batches = (
                batch.rename_columns(distinct(batch.schema.names))
                for batch in table.iter_batches(_BATCH_ROWS, use_threads=False)
            )
            records = (row for batch in batches for row in batch.to_pylist(maps_as_pydicts="lossy"))
            for number, record in enumerate(records, start=1):
                yield Row(f"{location.name}, row {number}", record)
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise UserError(
                f"{location.name} is not Parquet, or is damaged ({error}). Export it again."
            ) from error

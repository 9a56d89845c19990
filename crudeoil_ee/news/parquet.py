"""Reads Parquet, a few rows at a time."""

from collections.abc import Iterator
from os import SEEK_END

import pyarrow as pa
import pyarrow.parquet as pq

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import choose_columns
from crudeoil_ee.news.limits import unpacked_too_far
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

_BATCH_ROWS = 256
# Without a buffer, a whole row group is read at once, and pandas puts a million rows in one.
_BUFFER_BYTES = 1 << 20


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Record]:
    try:
        with source.seekable() as file:
            table = pq.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
            _check_unpacked_size(table.metadata, file.seek(0, SEEK_END))
            yield from _records(table, source, options)
    except (pa.ArrowException, OverflowError) as error:
        raise UserError(f"not a Parquet file that can be read ({error})") from error


def _check_unpacked_size(metadata: pq.FileMetaData, packed: int) -> None:
    # Not by column: asked about a damaged one, pyarrow aborts the process.
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    unpacked = sum(group.total_byte_size for group in groups)
    if cause := unpacked_too_far(packed, unpacked):
        raise UserError(cause)


def _records(table: pq.ParquetFile, source: Source, options: ReadOptions) -> Iterator[Record]:
    names = table.schema_arrow.names
    columns = choose_columns(names, options)
    source.say(columns.describe())
    used = {*columns.parts.values(), *columns.kept.values()}
    wanted = [names[index] for index in used]
    number = 0
    for batch in table.iter_batches(_BATCH_ROWS, columns=wanted, use_threads=False):
        cells = [
            _values(batch.column(name)) if index in used else [None] * len(batch)
            for index, name in enumerate(names)
        ]
        for row in zip(*cells, strict=True):
            number += 1
            source.share = number / table.metadata.num_rows
            yield columns.record(row, f"row {number}")


def _values(column: pa.Array) -> list[object]:
    if pa.types.is_timestamp(column.type):  # Python's times have no nanoseconds
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()

"""Reads Parquet, a few rows at a time."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.formats.grid import HEADER_WITHIN, announced_columns
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

_BATCH_ROWS = 256
# Without a buffer, a whole row group is read at once, and pandas puts a million rows in one.
_BUFFER_BYTES = 1 << 20


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    try:
        with open(source.path, "rb") as file:
            table = pq.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
            # Not by column: asked about a damaged one, pyarrow aborts the process.
            groups = map(table.metadata.row_group, range(table.metadata.num_row_groups))
            source.unpacking.count(sum(group.total_byte_size for group in groups))
            yield from _records(table, source, options)
    except (pa.ArrowException, OverflowError) as error:
        raise UserError(f"not a Parquet file that can be read ({error})") from error


def _records(table: pq.ParquetFile, source: Source, options: ReadOptions) -> Iterator[Record]:
    names = table.schema_arrow.names
    columns = announced_columns(names, _first_texts(table), source, options)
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


def _first_texts(table: pq.ParquetFile) -> list[list[str | None]]:
    """The first rows, with only their cells of text."""
    schema = table.schema_arrow
    texts = [field.name for field in schema if field.type in (pa.string(), pa.large_string())]
    batch = next(table.iter_batches(HEADER_WITHIN, columns=texts, use_threads=False), None)
    return [list(map(row.get, schema.names)) for row in batch.to_pylist()] if batch else []


def _values(column: pa.Array) -> list[object]:
    if pa.types.is_timestamp(column.type):  # Python's times have no nanoseconds
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()

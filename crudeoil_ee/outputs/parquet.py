"""Writes a table as Parquet."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from crudeoil_ee.outputs.table import Row

_GROUP_ROWS = 2048
_TYPES = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    date: pa.date32(),
    datetime: pa.timestamp("ms", "UTC"),
}


def write_parquet(columns: Mapping[str, type], rows: Iterator[Row], path: Path) -> None:
    schema = pa.schema([(name, _TYPES[kind]) for name, kind in columns.items()])
    with path.open("wb") as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _GROUP_ROWS)):
            cells = zip(zip(*group, strict=True), schema.types, strict=True)
            writer.write_table(pa.table([pa.array(*column) for column in cells], schema=schema))

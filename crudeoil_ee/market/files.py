"""Writes a table of signals, series or incidents."""

import csv
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import orjson

from crudeoil_ee.market.table import Table
from crudeoil_ee.outputs.cells import as_text


def write_csv(table: Table, file: IO[str]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(table.columns)
    writer.writerows(_cells(table, {str: as_text, datetime: datetime.isoformat}))


def _cells(table: Table, forms: dict[type, Callable[[Any], str]]) -> Iterator[list[Any]]:
    columns = [(name, forms.get(kind)) for name, kind in table.columns.items()]
    for row in table.rows:
        yield [form(row[name]) if form and row[name] else row[name] for name, form in columns]


def _csv(table: Table, path: Path, name: str) -> None:
    # Without the mark, Excel misreads UTF-8.
    encoding = "utf-8-sig" if str in table.columns.values() else "utf-8"
    with path.open("w", encoding=encoding, newline="") as file:
        write_csv(table, file)


def _json_lines(table: Table, path: Path, name: str) -> None:
    with path.open("wb") as file:
        for cells in _cells(table, {}):
            file.write(orjson.dumps(dict(zip(table.columns, cells, strict=True))) + b"\n")


def _parquet(table: Table, path: Path, name: str) -> None:
    from crudeoil_ee.outputs.parquet import write_parquet

    write_parquet(table.columns, _cells(table, {}), path)


def _excel(table: Table, path: Path, name: str) -> None:
    from crudeoil_ee.outputs.workbook import row_xml, write_workbook

    # Excel has no time zones.
    rows = map(row_xml, _cells(table, {datetime: datetime.isoformat}))
    write_workbook(table.columns, rows, path, name)


# Each takes the table, the file, and the table's name.
WRITERS: dict[str, Callable[[Table, Path, str], None]] = {
    ".csv": _csv,
    ".jsonl": _json_lines,
    ".parquet": _parquet,
    ".xlsx": _excel,
}

"""Writes the event table as CSV or TSV."""

import csv
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from crudeoil_ee.outputs.cells import as_text
from crudeoil_ee.outputs.table import EventTable, Row

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?([eE][+-]?\d+)?")


def write_delimited(
    table: EventTable, rows: Iterable[Row], stream: "SupportsWrite[str]", *, tabs: bool
) -> None:
    writer = csv.writer(stream, csv.excel_tab if tabs else csv.excel)
    writer.writerow(map(as_text, table.columns))
    texts = [index for index, kind in enumerate(table.columns.values()) if kind is str]
    for row in rows:
        for index in texts:
            # A number that was carried from a CSV file is held as text, and must stay a number.
            if (cell := row[index]) and not (
                index >= table.own_width and _NEGATIVE_NUMBER.fullmatch(cell)
            ):
                row[index] = as_text(cell)
        writer.writerow(row)

"""Writes the event table as CSV or TSV."""

import csv
import re
from collections.abc import Iterable

from crudeoil_ee.document import Document
from crudeoil_ee.outputs.cells import as_text
from crudeoil_ee.outputs.table import EventTable, Row

_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?([eE][+-]?\d+)?")


class Lines(list[str]):
    """A file for `csv.writer`, which writes a row in one call."""

    write = list.append


class DelimitedTable:
    def __init__(self, table: EventTable, *, tabs: bool) -> None:
        self._table = table
        self._dialect = "excel-tab" if tabs else "excel"
        self._texts = [index for index, kind in enumerate(table.columns.values()) if kind is str]

    def header(self) -> str:
        return self._written([list(map(as_text, self._table.columns))])[0]

    def lines(self, document: Document) -> list[str]:
        """One for each event."""
        return self._written(map(self._with_texts, self._table.rows_of(document)))

    def encoded(self, document: Document) -> bytes:
        return "".join(self.lines(document)).encode()

    def _written(self, rows: Iterable[Row]) -> list[str]:
        lines = Lines()
        csv.writer(lines, self._dialect).writerows(rows)
        return lines

    def _with_texts(self, row: Row) -> Row:
        for index in self._texts:
            # A number that was carried from a CSV file is held as text, and must stay a number.
            if (cell := row[index]) and not (
                index >= self._table.own_width and _NEGATIVE_NUMBER.fullmatch(cell)
            ):
                row[index] = as_text(cell)
        return row

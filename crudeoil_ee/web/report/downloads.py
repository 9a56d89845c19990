"""The CSV lines of a report's rows. The commands' own writers make them, and the page only joins
those that pass its filters."""

from collections.abc import Iterable, Sequence
from typing import IO, cast

from crudeoil_ee.document import Document
from crudeoil_ee.market.files import write_csv
from crudeoil_ee.market.table import Table
from crudeoil_ee.outputs.delimited import write_delimited
from crudeoil_ee.outputs.table import CarriedColumns, EventTable, roles_of


class Lines(list[str]):
    """A file for `csv.writer`, which writes a row in one call."""

    write = list.append


def table_lines(table: Table) -> list[str]:
    """The header, and a line for each row."""
    lines = Lines()
    write_csv(table, cast(IO[str], lines))
    return lines


class EventLines:
    def __init__(self, documents: Sequence[Document], keep: Iterable[str] | bool) -> None:
        carried = CarriedColumns(dict.fromkeys(() if isinstance(keep, bool) else keep))
        for document in documents:
            meta = document.meta
            carried.note(meta if keep is True else {n: meta.get(n) for n in carried})
        self._table = EventTable(roles_of(documents), carried)
        [self.header] = self._lines([])

    def of(self, document: Document) -> list[str]:
        return self._lines([document])[1:]

    def _lines(self, documents: list[Document]) -> list[str]:
        lines = Lines()
        write_delimited(self._table, self._table.rows(documents), lines, tabs=False)
        return lines

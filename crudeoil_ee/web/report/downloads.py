"""The CSV lines of a report's rows. The commands' own writers make them, and the page only joins
those that pass its filters."""

from collections.abc import Iterable, Sequence
from typing import IO, cast

from crudeoil_ee.document import Document
from crudeoil_ee.market.files import write_csv
from crudeoil_ee.market.table import Table
from crudeoil_ee.outputs.delimited import DelimitedTable, Lines
from crudeoil_ee.outputs.table import CarriedColumns, EventTable, roles_of


def table_lines(table: Table) -> list[str]:
    """The header, and a line for each row."""
    lines = Lines()
    write_csv(table, cast(IO[str], lines))
    return lines


def event_table(documents: Sequence[Document], keep: Iterable[str] | bool) -> DelimitedTable:
    carried = CarriedColumns(dict.fromkeys(() if isinstance(keep, bool) else keep))
    for document in documents:
        meta = document.meta
        carried.note(meta if keep is True else {n: meta.get(n) for n in carried})
    return DelimitedTable(EventTable(roles_of(documents), carried), tabs=False)

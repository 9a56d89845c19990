"""Writes a table as an Excel workbook.

XlsxWriter makes the workbook, but for its rows. It can write those only in the process that holds
the file, which would keep `extract` from using many cores. So any process turns a row into XML.
"""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from html import escape
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.table import EventTable, Row

# Excel's own limits.
SHEET_ROWS = 1_048_575
_SHEET_COLUMNS = 16_384
_CELL_CHARACTERS = 32_767
_FIRST_DAY, _DAY_ZERO = date(1900, 3, 1), date(1899, 12, 30)

_WIDTHS = {"source": 24, "type": 28, "sentence": 100}
# XlsxWriter numbers the formats in the order that the cells use them.
_BOLD, _DAY = ' s="1"', ' s="2"'
# Stands for the row's number, which is not yet known. No XML holds this character.
_NUMBER = "\0"
# What XML cannot hold is written as _x001B_, and so is the start of a text that looks like that.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def event_rows(table: EventTable, document: Document) -> list[bytes]:
    return list(map(row_xml, table.rows_of(document)))


def row_xml(row: Row, style: str = "") -> bytes:
    cells = "".join(
        f'<c r="{xl_col_to_name(column)}{_NUMBER}"{style}{_content(cell)}</c>'
        for column, cell in enumerate(row)
        if cell is not None
    )
    return f'<row r="{_NUMBER}">{cells}</row>'.encode()


def _content(cell: object) -> str:
    """A text is marked as one, so it is never taken for a formula or a number."""
    if isinstance(cell, bool):
        return f' t="b"><v>{cell:d}</v>'
    if (isinstance(cell, float) and math.isfinite(cell)) or (
        isinstance(cell, int) and abs(cell) < 10**15
    ):
        return f"><v>{cell}</v>"
    if isinstance(cell, date) and cell >= _FIRST_DAY:
        return f"{_DAY}><v>{(cell - _DAY_ZERO).days}</v>"
    text = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", _fitted(str(cell)))
    return f' t="inlineStr"><is><t xml:space="preserve">{escape(text, quote=False)}</t></is>'


def _fitted(text: str) -> str:
    """Excel counts a text's length in UTF-16."""
    units = text.encode("utf-16-le", "surrogatepass")
    if len(units) <= 2 * _CELL_CHARACTERS:
        return text
    return units[: 2 * (_CELL_CHARACTERS - 1)].decode("utf-16-le", "ignore") + "…"


def write_workbook(
    columns: Collection[str], rows: Iterator[bytes], path: Path, title: str = "events"
) -> None:
    """`rows` come from `row_xml`. Those past a sheet's limit go on in another sheet."""
    if len(columns) > _SHEET_COLUMNS:
        raise UserError(
            f"a workbook holds {_SHEET_COLUMNS:,} columns, and this table has {len(columns):,}: "
            "keep fewer, or write .csv or .parquet"
        )
    header = row_xml(list(columns), _BOLD)
    # Rows wait on the output's disk, since the system's temporary folder may be in memory.
    with TemporaryFile(dir=None if path.exists() else path.parent) as waiting:
        sheets = [_write_rows(chain([header], islice(rows, SHEET_ROWS)), waiting)]
        for first in rows:
            sheets.append(
                _write_rows(chain([header, first], islice(rows, SHEET_ROWS - 1)), waiting)
            )
        counts, sizes = zip(*sheets, strict=True)
        waiting.seek(0)
        with path.open("wb") as file:
            _fill(_empty_workbook(columns, counts, title), waiting, sizes, file)


def _write_rows(rows: Iterable[bytes], file: IO[bytes]) -> tuple[int, int]:
    """How many rows there were, and how many bytes."""
    count = size = 0
    for count, row in enumerate(rows, 1):
        size += file.write(row.replace(_NUMBER.encode(), b"%d" % count))
    return count, size


def _empty_workbook(columns: Collection[str], counts: Iterable[int], title: str) -> ZipFile:
    """With a sheet of each count of rows. Two blank cells mark a sheet's corners."""
    with Workbook(content := BytesIO(), {"in_memory": True}) as book:
        bold, day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
        for number, count in enumerate(counts, 1):
            sheet = book.add_worksheet(f"{title} {number}" if number > 1 else title)
            for column, name in enumerate(columns):
                sheet.set_column(column, column, _WIDTHS.get(name, max(len(name) + 4, 12)))
            sheet.write_blank(0, 0, None, bold)
            sheet.write_blank(count - 1, len(columns) - 1, None, day)
            sheet.autofilter(0, 0, count - 1, len(columns) - 1)
            sheet.freeze_panes(1, 0)
    return ZipFile(content)


def _fill(empty: ZipFile, rows: IO[bytes], sizes: Iterable[int], file: IO[bytes]) -> None:
    """Copies the workbook, and gives each sheet its size in bytes of `rows`."""
    sheets = {f"xl/worksheets/sheet{number}.xml": size for number, size in enumerate(sizes, 1)}
    # The usual level gives a tenth less, in twice the time.
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as book:
        for name in empty.namelist():
            content = empty.read(name)
            if (size := sheets.get(name)) is None:
                book.writestr(name, content)
                continue
            with book.open(name, "w", force_zip64=size > 2 * 10**9) as sheet:
                sheet.write(content.partition(b"<row ")[0])
                for left in range(size, 0, -(1 << 20)):
                    sheet.write(rows.read(min(left, 1 << 20)))
                sheet.write(content.rpartition(b"</row>")[2])

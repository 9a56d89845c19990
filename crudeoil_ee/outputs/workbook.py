"""Writes a table as an Excel workbook, a row at a time."""

import io
import tempfile
import traceback
from collections.abc import Collection, Iterable
from datetime import date
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from crudeoil_ee.outputs.table import Row

# Excel's own limits.
SHEET_ROWS = 1_048_575
_CELL_CHARACTERS = 32_767
_FIRST_DAY = date(1900, 3, 1)
_WIDTHS = {"source": 24, "type": 28, "sentence": 100}


class _PatientFile(io.FileIO):
    """Keeps a failure to write for later. XlsxWriter leaves its zip file open when a write fails,
    and that would fail again, with a traceback, when it is collected."""

    failure: OSError | None = None

    def write(self, content: Any) -> int:
        rest = memoryview(content)
        try:
            while rest and not self.failure:
                rest = rest[super().write(rest) :]
        except OSError as error:
            self.failure = error
        return len(content)


def write_workbook(
    columns: Collection[str], rows: Iterable[Row], path: Path, title: str = "events"
) -> None:
    """Rows past a sheet's limit go on in another sheet."""
    # Sheets wait on the output's disk, since the system's temporary folder may be in memory.
    folder = None if path.exists() else path.parent
    with (
        tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch,
        _PatientFile(path, "w") as file,
    ):
        book = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        _fill(book, columns, rows, title)
        try:
            book.close()
        except (FileCreateError, KeyboardInterrupt) as error:
            cause = error.args[0] if isinstance(error, FileCreateError) else error
            traceback.clear_frames(cause.__traceback__)  # closes the zip file while it can
            raise cause from None
        if file.failure:
            raise OSError(*file.failure.args)


def _fill(book: Workbook, columns: Collection[str], rows: Iterable[Row], title: str) -> None:
    day = book.add_format({"num_format": "yyyy-mm-dd"})
    sheet, number = _add_sheet(book, columns, title), 0
    for row in rows:
        if number == SHEET_ROWS:
            sheet.autofilter(0, 0, number, len(row) - 1)
            sheet, number = _add_sheet(book, columns, title), 0
        number += 1
        for column, cell in enumerate(row):
            if cell is None:
                continue
            if isinstance(cell, bool):
                sheet.write_boolean(number, column, cell)
            elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 10**15):
                sheet.write_number(number, column, cell)
            elif isinstance(cell, date) and cell >= _FIRST_DAY:
                sheet.write_datetime(number, column, cell, day)
            else:
                sheet.write_string(number, column, _fitted(str(cell)))
    sheet.autofilter(0, 0, number, len(columns) - 1)


def _add_sheet(book: Workbook, columns: Collection[str], title: str) -> Worksheet:
    count = len(book.worksheets())
    sheet = book.add_worksheet(f"{title} {count + 1}" if count else title)
    bold = book.add_format({"bold": True})
    for column, name in enumerate(columns):
        sheet.set_column(column, column, _WIDTHS.get(name, max(len(name) + 4, 12)))
        sheet.write_string(0, column, _fitted(name), bold)
    sheet.freeze_panes(1, 0)
    return sheet


def _fitted(text: str) -> str:
    if len(text) >= _CELL_CHARACTERS:
        return text[: _CELL_CHARACTERS - 1] + "…"
    # XlsxWriter would copy such a text into the sheet as XML.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text

"""Reads Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import names_text
from crudeoil_ee.news.formats.grid import HEADER_WITHIN, find_header, read_grid
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item, is_blank
from crudeoil_ee.news.source import Source

_DAMAGE = (CalamineError, zipfile.BadZipFile, NotImplementedError)
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
# Calamine takes 32 bytes for every cell between a sheet's corners, filled or not.
_FREE_CELLS = 2_000_000
_CELLS_FOR_EACH_FILLED = 100


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    """Reads every visible sheet that has a column of news."""
    try:
        if source.head.startswith(b"PK"):
            with zipfile.ZipFile(source.path) as archive:
                source.unpacking.count_zip(archive)
                _refuse_stray_cells(archive)
        with open(source.path, "rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            yield from _read_sheets(workbook, source, options)
    except PasswordError as error:
        raise UserError("the workbook has a password; save a copy without one") from error
    except BaseException as error:
        # Calamine panics on some damage. That is no Exception, and its class cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            f"not a workbook that can be read ({error}); save it as .xlsx or .csv"
        ) from error


def _refuse_stray_cells(archive: zipfile.ZipFile) -> None:
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        filled, row, column, end = 0, 0, b"", b""
        with archive.open(name) as sheet:
            while part := sheet.read(1 << 20):
                cells, end = _FILLED_CELL.findall(end + part), part[-100:]
                filled += len(cells)
                row = max([row, *(int(number) for _, number in cells[-1:])])
                column = max({column, *(letters for letters, _ in cells)}, key=_column_number)
        if row * _column_number(column) > max(_FREE_CELLS, _CELLS_FOR_EACH_FILLED * filled):
            raise UserError(
                f"a sheet has stray cells as far out as column {column.decode()} and row {row:,}; "
                "delete them, or save the table as .csv"
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _read_sheets(
    workbook: CalamineWorkbook, source: Source, options: ReadOptions
) -> Iterator[Item]:
    names = _sheet_names(workbook, options.sheet)
    sheets = [workbook.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    sheets = [sheet for sheet in sheets if sheet.start is not None]
    # With no likely sheet, reading the longest ends in the list of its columns.
    chosen = [s for s in sheets if not options.header or names_text(_header(s, options), options)]
    chosen = chosen or sorted(sheets, key=lambda sheet: sheet.height)[-1:]
    if others := [f'"{sheet.name}"' for sheet in sheets if sheet not in chosen]:
        source.say(f"passed over sheets with no text column: {', '.join(others)}")
    for done, sheet in enumerate(chosen):
        label = f'sheet "{sheet.name}", ' if len(chosen) > 1 else ""
        rows = _with_merged_cells(sheet, options)
        for row, item in enumerate(read_grid(rows, source, options, sheet=label)):
            source.share = (done + row / sheet.height) / len(chosen)
            yield item


def _sheet_names(workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if found := [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()]:
        return found
    names = ", ".join(f'"{sheet.name}"' for sheet in sheets)
    raise UserError(f'there is no sheet "{wanted}". The sheets are: {names}')


def _header(sheet: CalamineSheet, options: ReadOptions) -> list[Any]:
    top = list(islice(_rows(sheet), HEADER_WITHIN))
    return top[find_header(top, options)[0]]


def _with_merged_cells(sheet: CalamineSheet, options: ReadOptions) -> Iterator[list[Any]]:
    """A cell that is merged down belongs to each of its rows, but a text is read once."""
    try:
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merged = []
    header = _header(sheet, options)
    texts = {column for column, name in enumerate(header) if names_text([name], options)}
    # Rows come without the empty columns on their left.
    margin = sheet.start[1] if sheet.start else 0
    starts: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in merged:
        if 0 <= left - margin < len(header) and left - margin not in texts:
            starts.setdefault(top, []).append((left - margin, bottom))
    carried: dict[int, tuple[int, Any]] = {}
    for number, row in enumerate(_rows(sheet)):
        carried = {column: held for column, held in carried.items() if held[0] >= number}
        if carried and not all(map(is_blank, row)):
            for column, (_, cell) in carried.items():
                row[column] = cell
        carried |= {column: (bottom, row[column]) for column, bottom in starts.get(number, ())}
        yield row


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    # Excel has no integers: the id 7 comes as 7.0.
    for row in sheet.iter_rows():
        yield [int(cell) if type(cell) is float and cell.is_integer() else cell for cell in row]

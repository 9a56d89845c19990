"""Reads Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import names_text
from crudeoil_ee.news.grid import HEADER_WITHIN, find_header, read_grid
from crudeoil_ee.news.limits import unpacked_too_far
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record, Refusal
from crudeoil_ee.news.source import Source

_DAMAGE = (CalamineError, zipfile.BadZipFile, NotImplementedError)


def read_workbook(source: Source, options: ReadOptions) -> Iterator[Record | Refusal]:
    """Reads every visible sheet that has a column of news."""
    try:
        with source.seekable() as file:
            _check_unpacked_size(file)
            with CalamineWorkbook.from_filelike(file) as workbook:
                yield from _read_sheets(workbook, source, options)
    except PasswordError as error:
        raise UserError("the workbook has a password; save a copy without one") from error
    except BaseException as error:
        # Calamine panics on some damage. That is no Exception, and its class cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            f"not a workbook that can be read ({error}); unpack a zip file, and save any other "
            "as .xlsx or .csv"
        ) from error


def _check_unpacked_size(file: IO[bytes]) -> None:
    if file.read(2) == b"PK":
        parts = zipfile.ZipFile(file).infolist()
        packed = sum(part.compress_size for part in parts)
        if cause := unpacked_too_far(packed, sum(part.file_size for part in parts)):
            raise UserError(cause)
    file.seek(0)


def _read_sheets(
    workbook: CalamineWorkbook, source: Source, options: ReadOptions
) -> Iterator[Record | Refusal]:
    names = _sheet_names(workbook, options.sheet)
    sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    sheets = [sheet for sheet in sheets if sheet.start is not None]
    # With no likely sheet, reading the longest ends in the list of its columns.
    chosen = [sheet for sheet in sheets if not options.header or _holds_news(sheet, options)]
    chosen = chosen or sorted(sheets, key=lambda sheet: sheet.height)[-1:]
    if others := [f'"{sheet.name}"' for sheet in sheets if sheet not in chosen]:
        source.say(f"passed over sheets with no text column: {', '.join(others)}")
    for done, sheet in enumerate(chosen):
        label = f'sheet "{sheet.name}", ' if len(chosen) > 1 else ""
        for row, item in enumerate(read_grid(_rows(sheet), source, options, sheet=label)):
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


def _holds_news(sheet: CalamineSheet, options: ReadOptions) -> bool:
    top = list(islice(_rows(sheet), HEADER_WITHIN))
    return names_text(top[find_header(top, options)[0]], options)


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    # Excel has no integers: the id 7 comes as 7.0.
    for row in sheet.iter_rows():
        yield [int(cell) if type(cell) is float and cell.is_integer() else cell for cell in row]

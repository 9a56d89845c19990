"""Reads the tables of news in an SQLite database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import names_text, parts_named
from crudeoil_ee.news.formats.grid import HEADER_WITHIN, announced_columns
from crudeoil_ee.news.limits import MAX_RECORD
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

# Not views, which may compute without end, nor a search index, which repeats its table.
_TABLES = """
    SELECT name FROM sqlite_master AS own WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
    AND NOT EXISTS (
        SELECT 1 FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%'
        AND (own.name = name OR own.name GLOB name || '_*')
    ) ORDER BY rowid
"""


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    address = f"{Path(source.path).absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as database:
            database.text_factory = lambda cell: cell.decode(errors="surrogateescape")
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_RECORD)
            yield from _read_tables(database, source, options)
    except sqlite3.Error as error:
        raise UserError(f"not an SQLite database that can be read ({error})") from error


def _read_tables(
    database: sqlite3.Connection, source: Source, options: ReadOptions
) -> Iterator[Record]:
    def select(what: str, table: str) -> sqlite3.Cursor:
        return database.execute('SELECT {} FROM "{}"'.format(what, table.replace('"', '""')))

    tables = {
        name: [column[0] for column in select("*", name).description]
        for (name,) in database.execute(_TABLES).fetchall()
    }
    chosen = _tables_of_news(tables, options)
    if others := [f'"{name}"' for name in tables if name not in chosen and not options.sheet]:
        source.say(f"passed over tables that hold no articles: {', '.join(others)}")
    for done, name in enumerate(chosen):
        label = f'table "{name}", ' if len(chosen) > 1 else ""
        (height,), rows = select("count(*)", name).fetchone(), select("*", name)
        top = rows.fetchmany(HEADER_WITHIN)
        columns = announced_columns(tables[name], top, source, options, label)
        for number, row in enumerate(chain(top, rows), 1):
            source.share = (done + number / max(height, number)) / len(chosen)
            yield columns.record(row, f"{label}row {number}")


def _tables_of_news(tables: dict[str, list[str]], options: ReadOptions) -> list[str]:
    if options.sheet is not None:
        if found := [name for name in tables if name.casefold() == options.sheet.casefold()]:
            return found
        names = ", ".join(f'"{name}"' for name in tables)
        raise UserError(f'there is no table "{options.sheet}". The tables are: {names}')
    worded = [name for name, columns in tables.items() if names_text(columns, options)]
    # A table of feeds or categories has titles too, but neither a body nor a date.
    likely = [name for name in worded if parts_named(tables[name], options) & {"text", "date"}]
    # With no likely table, reading the widest ends in the list of its columns.
    return likely or worded or sorted(tables, key=lambda name: len(tables[name]))[-1:]

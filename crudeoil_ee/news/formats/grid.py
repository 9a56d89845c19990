"""Reads rows of cells, from CSV or a worksheet, under a header that need not come first."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from crudeoil_ee.news.columns import Columns, Row, choose_columns, parts_named
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item, Refusal, is_blank
from crudeoil_ee.news.source import Source

HEADER_WITHIN = 30


def _filled(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row)


def find_header(rows: Sequence[Row], options: ReadOptions) -> tuple[int, int]:
    """The index of the likeliest header, and how many of an article's parts it names."""
    best, best_rank, widest = 0, (-1, False), 0
    for index, row in enumerate(rows):
        filled, named = _filled(row), len(parts_named(row, options))
        # One cell that says "news" does not make a row of data the header.
        is_candidate = filled > widest or named > 1
        widest = max(widest, filled)
        if is_candidate and (named, filled > 1) > best_rank:
            best, best_rank = index, (named, filled > 1)
    return best, max(best_rank[0], 0)


def announced_columns(
    names: Sequence[str],
    sample: Sequence[Row],
    source: Source,
    options: ReadOptions,
    where: str = "",
) -> Columns:
    """Chooses a table's columns from their names and its first rows, and tells the user."""
    columns = choose_columns(names, options).with_unnamed_body(sample, options)
    source.say(f"{where}{columns.describe()}")
    return columns


def read_grid(
    rows: Iterator[Row | Refusal], source: Source, options: ReadOptions, *, sheet: str = ""
) -> Iterator[Item]:
    """Rows are numbered as a spreadsheet shows them. `sheet` goes before a row's number."""
    top = list(islice(rows, HEADER_WITHIN))
    sample = [() if isinstance(row, Refusal) else row for row in top]
    if not any(map(_filled, sample)) and len(top) < HEADER_WITHIN:
        yield from (row for row in top if isinstance(row, Refusal))
        return
    if options.header:
        first = find_header(sample, options)[0] + 1
        header = sample[first - 1]
        names = [str(cell).strip() for cell in header]
    else:
        first, header = 0, ()
        names = [str(number + 1) for number in range(max(map(len, sample)))]
    below = f"header in row {first}; " if first > 1 else ""
    columns = announced_columns(names, sample[first:], source, options, where=sheet + below)
    optional = ("lead", "time", "zone")
    needed = max((i for part, i in columns.parts.items() if part not in optional), default=0) + 1
    for number, row in enumerate(chain(top[first:], rows), first + 1):
        place = f"{sheet}row {number}"
        if isinstance(row, Refusal):
            yield row
        elif all(map(is_blank, row)) or row == header:  # files that were joined repeat it
            continue
        elif len(row) < needed or _filled(row[len(names) :]):
            cause = f"the header has {len(names)} cells and this row {len(row)}; check its quotes"
            yield source.refuse(place, cause)
        else:
            yield columns.record([*row, *[""] * (len(names) - len(row))], place)

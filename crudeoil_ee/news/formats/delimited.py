"""Reads CSV and TSV."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import count, islice

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import names_text
from crudeoil_ee.news.formats.grid import HEADER_WITHIN, find_header, read_grid
from crudeoil_ee.news.limits import MAX_RECORD
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item, Refusal
from crudeoil_ee.news.source import Source, bounded_lines

_SEPARATORS = ",\t;|"
_REREAD_FREELY = 100_000
_SENTENCE = re.compile(r"(?:\S+ ){3}.*[.!?][\"”’]?\s*\Z")


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    separator, _ = _likeliest_layout(source.head.decode(source.encoding, "replace"), options)
    return read_grid(_rows(source, separator), source, options)


def looks_like_table(head: str) -> bool:
    """For input whose name does not say: whether it begins with a header of usual names."""
    options = ReadOptions()
    separator, rows = _likeliest_layout(head, options)
    index, named = find_header(rows, options)
    if not rows or not names_text(rows[index], options) or _is_in_an_article(rows, index):
        return False
    # "News, in brief" begins an article, and "news,score" a table.
    is_even = len({len(row) for row in rows}) == 1 and len(rows) > 1 and len(rows[0]) > 1
    return named > 1 or (is_even and f"{separator} " not in head.partition("\n")[0])


def _is_in_an_article(rows: list[list[str]], header: int) -> bool:
    """Whether the lines around a table are prose, and more than its title or a footnote."""
    around = rows[:header] + [row for row in rows[header:] if len(row) != len(rows[header])]
    # A short row of a table still begins with a short cell, such as a date or an id.
    lines = [" ".join(row) for row in around if row in rows[:header] or " " in row[0]]
    prose = [line for line in lines if _SENTENCE.match(line)]
    words, all_words = (len(" ".join(part).split()) for part in (prose, map(" ".join, rows)))
    above = sum(bool(_SENTENCE.match(" ".join(row))) for row in rows[:header])
    return above > 2 or 3 * words > all_words


def _likeliest_layout(head: str, options: ReadOptions) -> tuple[str, list[list[str]]]:
    """The separator that gives the best header, or else the evenest rows; and the first rows."""
    csv.field_size_limit(max(MAX_RECORD, csv.field_size_limit()))

    def rank(layout: tuple[str, list[list[str]]]) -> tuple[int, bool, int]:
        rows = layout[1]
        index, named = find_header(rows, options)
        width = len(rows[index]) if rows else 0
        return named, width > 1, sum(len(row) == width for row in rows[index:])

    def top_rows(separator: str) -> list[list[str]]:
        lines = io.StringIO(head, newline="")
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return list(islice(filter(None, rows), HEADER_WITHIN))

    return max(((separator, top_rows(separator)) for separator in _SEPARATORS), key=rank)


class _Lines:
    """Remembers a row's lines, to give back those that an unclosed quote has swallowed."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self.count = 0
        self.given_back: deque[str] = deque()
        self.of_row: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if self.given_back:
            line = self.given_back.popleft()
        else:
            line = next(self._lines)
            self.count += 1
        self.of_row.append(line)
        return line


def _rows(source: Source, separator: str) -> Iterator[list[str] | Refusal]:
    lines = _Lines(bounded_lines(source.text()))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    reread = 0
    for number in count(1):
        lines.of_row.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            first, *swallowed = lines.of_row
            reread += len(swallowed)
            if reread > _REREAD_FREELY + 3 * lines.count:  # or the time would be quadratic
                raise UserError(f"from row {number}, too many quotes are not closed") from None
            lines.given_back.extendleft(reversed(swallowed))
            if separator == "\t":  # TSV is often written with no quoting at all
                yield first.rstrip("\r\n").split("\t")
            elif not swallowed and first.count('"') % 2 == 0:
                yield next(csv.reader([first], delimiter=separator, skipinitialspace=True))
            else:
                yield source.refuse(f"row {number}", "a quote is not closed")

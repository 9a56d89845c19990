"""Reads text with one article a line."""

from collections.abc import Iterator

from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source, bounded_lines


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    for number, line in enumerate(bounded_lines(source.text()), 1):
        if not line.isspace():
            yield Record(f"line {number}", line.rstrip("\r\n"))

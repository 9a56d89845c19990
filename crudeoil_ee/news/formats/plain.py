"""Reads plain text."""

from collections.abc import Iterator

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.layouts import articles_in
from crudeoil_ee.news.limits import MAX_RECORD
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    text = source.text().read(MAX_RECORD + 1)
    if len(text) > MAX_RECORD:
        raise UserError(f"its text is past the limit of {MAX_RECORD:,} characters; split it")
    return articles_in(text, source, options)

"""Reads plain text."""

import re
from collections.abc import Iterator

from crudeoil_ee.document import MAX_CHARACTERS
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source, bounded_lines

_DATE_LINE = re.compile(
    r"(?:^|(?<=[\r\n]))\s?(?:date|published(?: at| on)?|publication date) ?:([^\r\n]*\d[^\r\n]*)",
    re.IGNORECASE,
)
_DATE_LINE_WITHIN = 1000


def read_article(source: Source, options: ReadOptions) -> Iterator[Record]:
    """The text is the file's own characters, so that offsets hold in the file."""
    text = source.text().read(MAX_CHARACTERS + 1)
    if text.strip():
        date_line = _DATE_LINE.search(text, 0, _DATE_LINE_WITHIN)
        date = date_line[1] if date_line and options.date_column != "" else None
        yield Record(None, text, date=date, id=source.stem)


def read_lines(source: Source, options: ReadOptions) -> Iterator[Record]:
    for number, line in enumerate(bounded_lines(source.text()), 1):
        if not line.isspace():
            yield Record(f"line {number}", line.rstrip("\r\n"))

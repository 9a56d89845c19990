"""Finds the articles in running text, whichever format it came from."""

import re
from collections.abc import Iterator

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import OWN_OUTPUT, for_fixed_names, record_of
from crudeoil_ee.news.layouts import factiva, headed, nexis
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

_READABLE_TABLE = re.compile(r"[^\n]*\n +EVENT +ROLE +TEXT +VALUE\s")


def articles_in(text: str, source: Source, options: ReadOptions) -> Iterator[Record]:
    """A lone article's text is all of `text`, so that its offsets hold in a plain file."""
    if not text.strip():
        return
    if _READABLE_TABLE.match(text):
        raise UserError(OWN_OUTPUT)
    plain = re.sub(r"\r\n?|\f", "\n", text).replace("\xa0", " ")
    if found := exported_articles(plain, options) or _records(headed.articles(plain), options):
        yield from found
    else:
        yield Record(None, text, date=headed.date_near_top(plain), id=source.stem)


def exported_articles(text: str, options: ReadOptions) -> list[Record]:
    """Empty unless the text is a news database's export."""
    return _records(factiva.articles(text) or nexis.articles(text), options)


def _records(articles: list[dict[str, str]], options: ReadOptions) -> list[Record]:
    options = for_fixed_names(options)
    return [record_of(fields, f"article {n}", options) for n, fields in enumerate(articles, 1)]

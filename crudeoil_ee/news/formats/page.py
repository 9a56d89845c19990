"""Reads a saved web page: one article, a list or table of them, or a database's export."""

from collections.abc import Iterator
from dataclasses import replace

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.formats.grid import read_grid
from crudeoil_ee.news.layouts import exported_articles
from crudeoil_ee.news.markup import Element, Paragraph, paragraphs, parse_html
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.pages.body import article_body
from crudeoil_ee.news.pages.lists import listed_articles, page_items, teasers_among
from crudeoil_ee.news.pages.metadata import page_date, page_headline, page_title
from crudeoil_ee.news.pages.tables import table_of_articles
from crudeoil_ee.news.records import Item, Record
from crudeoil_ee.news.source import Source


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    content = source.markup()
    if "<" not in content:
        raise UserError("this is not an HTML page; for plain text, give --from text")
    page = parse_html(content)
    seen = list(paragraphs(page))
    if exported := exported_articles("\n\n".join(p.text for p in seen), options):
        yield from exported
    elif rows := table_of_articles(page, seen, options):
        yield from read_grid(iter(rows), source, options)
    else:
        yield from _articles(page, seen, source)


def _articles(page: Element, seen: list[Paragraph], source: Source) -> list[Record]:
    items = page_items(page)
    if teasers := teasers_among(items, page, seen):
        for teaser in teasers:
            teaser.drop_tree()
        seen = list(paragraphs(page))
    elif items and (listed := listed_articles(items, page, seen)):
        return [replace(record, place=f"item {n}") for n, record in enumerate(listed, 1)]
    if body := article_body(page, seen, page_headline(page)):
        return [Record(None, body, page_title(page), page_date(page), source.stem)]
    raise UserError("no article was found in the page")

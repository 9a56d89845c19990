"""Finds a table with an article a row, as pandas and "export to Excel" buttons write it."""

from crudeoil_ee.news.columns import names_text
from crudeoil_ee.news.markup import Element, Paragraph, text_of
from crudeoil_ee.news.options import ReadOptions

_SHARE = 0.9  # of the page's text: with less, it is a table in an article


def table_of_articles(
    page: Element, seen: list[Paragraph], options: ReadOptions
) -> list[list[str]]:
    """Its rows, or none."""
    for table in page.xpath("//table[not(.//table)]"):
        rows = [row.xpath("th | td") for row in table.iter("tr")]
        if len(rows) > 1 and names_text(map(text_of, rows[0]), options):
            inside = set(table.iter())
            around = sum(len(paragraph.text) for paragraph in seen if paragraph.block not in inside)
            if around <= (1 - _SHARE) * sum(len(paragraph.text) for paragraph in seen):
                return [list(map(text_of, cells)) for cells in rows]
    return []

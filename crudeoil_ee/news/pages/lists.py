"""Finds the articles of a page that has several: a digest, a live blog or a list of teasers."""

from collections import Counter
from itertools import islice, takewhile

from crudeoil_ee.news.dates import is_date_line
from crudeoil_ee.news.markup import HEADINGS, Element, Paragraph, paragraphs, text_of
from crudeoil_ee.news.pages.furniture import is_aside, is_furniture, is_link
from crudeoil_ee.news.pages.metadata import (
    date_among,
    page_headline,
    page_title,
    stated_date,
    words_in,
)
from crudeoil_ee.news.records import Record

_PROSE = 80  # characters, at least, in a paragraph of an article
_DATE_WITHIN = 100  # elements of an item


def listed_articles(page: Element, seen: list[Paragraph]) -> list[Record]:
    """Empty for a page of one article, although teasers of others may stand around it."""
    # The dated sections of a page that has a date are a timeline, and no news of their days.
    items = _marked_items(page) or ([] if stated_date(page) else _dated_sections(page))
    if not items:
        return []
    inside = {element for item in items for element in item.iter()}
    own = "\n\n".join(
        p.text
        for p in seen
        if len(p.text) >= _PROSE and p.block not in inside and not is_link(p)
        if not is_aside(p.block) and not is_furniture(p.block)
    )
    lengths = [len(words_in(item)) for item in items]
    is_among_teasers = len(own) > max(2 * _PROSE, *lengths) and all(map(_has_link, items))
    if is_among_teasers or _has_main_article(page, items, lengths):
        return []
    opening = [Record(None, own, page_title(page), stated_date(page))] if own else []
    return opening + [record for record in map(_record, items) if record.title or record.text]


def _has_link(item: Element) -> bool:
    return bool(item.xpath(".//a | ancestor::a"))


def _marked_items(page: Element) -> list[Element]:
    items = page.xpath("//article[not(ancestor::article)]")
    if len(items) == 1:  # a live blog wraps its posts in one
        items = items[0].xpath(".//article[not(.//article)][.//time]")
    items = [item for item in items if not is_aside(item) and words_in(item)]
    return items if len(items) > 1 else []


def _dated_sections(page: Element) -> list[Element]:
    """Without <article>, an item is the widest element with one heading of its level in it."""
    for level in HEADINGS[:4]:
        headings = [heading for heading in page.iter(level) if not is_aside(heading)]
        _wrap_dated_runs(headings)
        counts = Counter(outer for heading in headings for outer in heading.iterancestors())
        own = ([e for e in heading.iterancestors() if counts[e] == 1] for heading in headings)
        sections = [elements[-1] for elements in own if elements]
        dated = [section for section in sections if _date(section)]
        if len(dated) > 1:
            kinds = {(section.tag, section.getparent()) for section in dated}
            return [section for section in sections if (section.tag, section.getparent()) in kinds]
    return []


def _wrap_dated_runs(headings: list[Element]) -> None:
    """Where articles follow each other with nothing around them, gives each an element."""
    starts = set(headings)
    runs = [[h, *takewhile(lambda e: e not in starts, h.itersiblings())] for h in headings]
    dated = Counter(run[0].getparent() for run in runs if date_among(run[1:3]))
    for run in runs:
        if dated[run[0].getparent()] > 1:
            section = run[0].makeelement("section")
            run[0].addprevious(section)
            section.extend(run)


def _has_main_article(page: Element, items: list[Element], lengths: list[int]) -> bool:
    """Whether the page is named after one item, and the others are teasers."""
    headline = page_headline(page)
    if headline is not None and sum(item.find(".//h1") is not None for item in items) == 1:
        return any(outer in items for outer in headline.iterancestors())
    second, longest = sorted(lengths)[-2:]
    title = _record(items[lengths.index(longest)]).title
    return longest > 2 * second and bool(title) and title in (page_title(page) or "")


def _date(item: Element) -> str | None:
    return date_among(islice(item.iterdescendants(), _DATE_WITHIN))


def _record(item: Element) -> Record:
    headings = (e for tags in (HEADINGS, ["a"]) for e in item.iterdescendants(*tags))
    heading = next(filter(words_in, headings), None)
    # A link is the headline only where it opens the item.
    if (
        heading is not None
        and heading.tag == "a"
        and not words_in(item).startswith(words_in(heading))
    ):
        heading = None
    body = [
        paragraph.text
        for paragraph in paragraphs(
            item, lambda element: element is heading or is_furniture(element)
        )
        if not is_date_line(paragraph.text)
        and not (is_link(paragraph) and len(paragraph.text) < _PROSE)
    ]
    return Record(
        None, "\n\n".join(body), None if heading is None else text_of(heading), _date(item)
    )

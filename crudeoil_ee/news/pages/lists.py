"""Finds the articles of a page that has several: a digest, a live blog or a list of teasers."""

from collections import Counter
from itertools import islice, takewhile

from crudeoil_ee.news.dates import is_date_line
from crudeoil_ee.news.markup import HEADINGS, Element, Paragraph, paragraphs, text_of
from crudeoil_ee.news.pages.furniture import is_aside, is_furniture, is_link
from crudeoil_ee.news.pages.metadata import (
    date_among,
    page_title,
    stated_date,
    words_in,
)
from crudeoil_ee.news.records import Record

_PROSE = 80  # characters, at least, in a paragraph of an article
_TEASER = 500  # characters, at most, in an item that only links to its article
_DATE_WITHIN = 100  # elements of an item


def page_items(page: Element) -> list[Element]:
    """The elements that each hold an article or a teaser, if there are several."""
    # The dated sections of a page that has a date are a timeline, and no news of their days.
    return _marked_items(page) or ([] if stated_date(page) else _dated_sections(page))


def teasers_among(items: list[Element], page: Element, seen: list[Paragraph]) -> list[Element]:
    """The items that stand around the page's own article. None, if the page is a list."""
    if not items:
        return []
    lengths = [len(words_in(item)) for item in items]
    main = _main_item(page, items, lengths)
    if main is None and len(_prose_around(items, seen)) <= max(2 * _PROSE, *lengths):
        return []
    others = [item for item in items if item is not main]
    return others if all(map(_is_teaser, others)) else []


def listed_articles(items: list[Element], page: Element, seen: list[Paragraph]) -> list[Record]:
    """Each item, after the page's own introduction."""
    own = _prose_around(items, seen)
    opening = [Record(None, own, page_title(page), stated_date(page))] if own else []
    return opening + [record for record in map(_record, items) if record.title or record.text]


def _prose_around(items: list[Element], seen: list[Paragraph]) -> str:
    inside = {element for item in items for element in item.iter()}
    return "\n\n".join(
        p.text
        for p in seen
        if len(p.text) >= _PROSE and p.block not in inside and not is_link(p)
        if not is_aside(p.block) and not is_furniture(p.block)
    )


def _is_teaser(item: Element) -> bool:
    leads_away = item.xpath("ancestor::a | .//a[ancestor::h2 | ancestor::h3 | .//h2 | .//h3]")
    length = len(words_in(item))
    return (
        bool(leads_away) or length < _PROSE or (item.find(".//a") is not None and length < _TEASER)
    )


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


def _main_item(page: Element, items: list[Element], lengths: list[int]) -> Element | None:
    """The one that the page is named after."""
    headed = [item for item in items if item.find(".//h1") is not None]
    if len(headed) == 1:
        return headed[0]
    second, longest = sorted(lengths)[-2:]
    item = items[lengths.index(longest)]
    title = _record(item).title
    return item if longest > 2 * second and title and title in (page_title(page) or "") else None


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

"""A page's own headline and date."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates import AmbiguousDate, is_date_line, read_date
from crudeoil_ee.news.markup import Element
from crudeoil_ee.news.pages.furniture import is_aside

_HEADLINES = (
    "//article//h1",
    "//main//h1",
    "/*[count(//h1) = 1]//h1[not(ancestor::nav)][not(ancestor::header/parent::body)]",
)
_DATE_TAG = re.compile(
    r"publish(ed|_?date|_?time)|pub_?date|^(dc\.|dcterms\.)?(date|issued)$", re.I
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
# Further from the headline, a date may be today's or another article's.
_NEAR_HEADLINE = "((//article//h1 | /*[not(//article//h1)]//h1)[1]/following::*)[position() <= 20]"
_DATE_CLASS = re.compile("date|byline|publish|timestamp", re.I)


def words_in(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


def page_headline(page: Element) -> Element | None:
    found = (heading for path in _HEADLINES for heading in page.xpath(path))
    return next(filter(words_in, found), None)


def page_title(page: Element) -> str | None:
    if (headline := page_headline(page)) is not None:
        return " ".join(headline.text_content().split())
    titles = (
        t
        for p in ("//meta[@property='og:title']/@content", "//title/text()")
        for t in page.xpath(p)
    )
    return next((" ".join(title.split()) for title in titles if title.strip()), None)


def page_date(page: Element) -> str | None:
    """Trafilatura's own date has no time, and it guesses the order of 03/04/2024."""
    near = page.xpath(f"//article/header//time | {_NEAR_HEADLINE}")
    shown = _shown_dates(element for element in near if not is_aside(element))
    return _first_date(chain(_stated_dates(page), shown))


def stated_date(page: Element) -> str | None:
    """The date in its metadata."""
    return _first_date(_stated_dates(page))


def date_among(elements: Iterable[Element]) -> str | None:
    return _first_date(_shown_dates(elements))


def _stated_dates(page: Element) -> Iterator[str]:
    for tag in page.iter("meta"):
        if _DATE_TAG.search(tag.get("property") or tag.get("name") or tag.get("itemprop") or ""):
            yield tag.get("content", "")
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        yield from _LINKED_DATE.findall(script)


def _shown_dates(elements: Iterable[Element]) -> Iterator[str]:
    for element in elements:
        if element.tag == "time" or _DATE_CLASS.search(element.get("class", "")):
            inner = element.xpath("string(descendant-or-self::time/@datetime)")
            yield from filter(None, (inner, words_in(element)))
        elif is_date_line(element.text or ""):
            yield element.text


def _first_date(candidates: Iterable[str]) -> str | None:
    """Failing a date, one such as "2 hours ago", so that the article is named as undated."""
    unreadable = None
    for written in candidates:
        try:
            if read_date(written):
                return written
        except AmbiguousDate:
            return written
        except UserError:
            unreadable = unreadable or (written if re.search(r"\d", written) else None)
    return unreadable

"""Reads the article in a saved web page, without its menus and comments."""

import re
import warnings
from collections.abc import Iterator

from lxml.html import HtmlElement

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates import AmbiguousDate, read_date
from crudeoil_ee.news.mixed_encodings import refuse_utf8_in
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # nothing is downloaded
    import trafilatura

_TITLES = (
    "//article//h1",
    "//main//h1",
    "//h1[count(//h1) = 1][not(ancestor::nav)][not(ancestor::header/parent::body)]",
    "//meta[@property='og:title']/@content",
    "//title",
)
_DATE_TAG = re.compile(
    r"publish(ed|_?date|_?time)|pub_?date|^(dc\.|dcterms\.)?(date|issued)$", re.I
)
_OTHER_CHARSET = re.compile(rb"<meta[^>]{1,200}charset=[\"']?(?!utf-?8)\w", re.I)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
# Further from the headline, a date may be today's or another article's.
_NEAR_HEADLINE = "((//article//h1 | //h1[not(//article//h1)])[1]/following::*)[position() <= 20]"
_DATE_CLASS = re.compile("date|byline|publish|timestamp", re.I)


def read_page(source: Source, options: ReadOptions) -> Iterator[Record]:
    content = source.whole()
    if not options.encoding and not _OTHER_CHARSET.search(content):
        refuse_utf8_in(content, content)
    page = trafilatura.load_html(
        content.decode(options.encoding, "replace") if options.encoding else content
    )
    if page is None:
        raise UserError("this is not an HTML page; for plain text, give --from text")
    title = _title(page)
    date = None if options.date_column == "" else next(filter(_is_date, _dates(page)), None)
    body = trafilatura.extract(page, fast=True, include_comments=False)
    if not body:
        raise UserError("no article was found in the page")
    # Each line is a paragraph; a blank line keeps a subheading out of the next sentence.
    yield Record(None, re.sub(r"\n+", "\n\n", body), title, date, source.stem)


def _title(page: HtmlElement) -> str | None:
    for path in _TITLES:
        for found in page.xpath(path):
            if words := (found if isinstance(found, str) else found.text_content()).split():
                return " ".join(words)
    return None


def _dates(page: HtmlElement) -> Iterator[str]:
    """Trafilatura's own date has no time, and it guesses the order of 03/04/2024."""
    for tag in page.iter("meta"):
        if _DATE_TAG.search(tag.get("property") or tag.get("name") or tag.get("itemprop") or ""):
            yield tag.get("content", "")
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        yield from _LINKED_DATE.findall(script)
    for tag in page.xpath(f"//article/header//time | {_NEAR_HEADLINE}"):
        is_aside = next(tag.iterancestors("aside", "nav", "footer"), None) is not None
        if not is_aside and (tag.tag == "time" or _DATE_CLASS.search(tag.get("class", ""))):
            yield tag.get("datetime") or " ".join(tag.text_content().split())


def _is_date(written: str) -> bool:
    try:
        return read_date(written) is not None
    except UserError as error:
        return isinstance(error, AmbiguousDate)

"""Reads saved RSS and Atom feeds."""

import io
import re
from collections.abc import Iterator
from typing import Any

import feedparser
from lxml import etree, html

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.mixed_encodings import refuse_utf8_in
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record, Refusal
from crudeoil_ee.news.source import Source

_BLOCKS = ("p", "div", "br", "li", "tr", "blockquote", "figcaption", *(f"h{n}" for n in "123456"))
_END = re.compile(rb"</(\w+:)?(rss|feed|RDF)\s*>")
_PARSER = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
_XML_IN_UTF8 = "application/xml; charset=utf-8"
_OTHER_FIELDS = ("link", "author")


def read_feed(source: Source, options: ReadOptions) -> Iterator[Record | Refusal]:
    content = source.whole()
    feed = _parse(content)
    if isinstance(feed.get("bozo_exception"), feedparser.CharacterEncodingOverride):
        if options.encoding:
            text = content.decode(options.encoding, "replace")
            feed = _parse(text.encode(errors="replace"), {"content-type": _XML_IN_UTF8})
        else:
            refuse_utf8_in(content, content)
    if not feed.get("version") and not feed.entries:
        raise UserError("this is not an RSS or Atom feed")
    kept = (*options.keep, *(_OTHER_FIELDS if options.keep_all else ()))
    for number, entry in enumerate(feed.entries, 1):
        bodies = map(_plain_text, [*entry.get("content", ()), entry.get("summary_detail")])
        date = next((entry[key] for key in ("published", "updated") if key in entry), None)
        yield Record(
            f"item {number}",
            next(filter(None, bodies), None),
            _plain_text(entry.get("title_detail")),
            None if options.date_column == "" else date,
            entry.get("id") or entry.get("link"),
            {name: entry.get(name.lower()) for name in kept},
        )
    # Feedparser mends most mistakes, and reads a feed that is cut short as far as it goes.
    if feed.bozo and not _END.search(content.replace(b"\0", b"")):
        yield source.refuse(None, f"the feed is cut short after item {len(feed.entries)}")


def _parse(content: bytes, headers: dict[str, str] | None = None) -> Any:
    # As a stream: feedparser would take a string for an address to fetch.
    return feedparser.parse(
        io.BytesIO(content),
        response_headers=headers,
        sanitize_html=False,
        resolve_relative_uris=False,
    )


def _plain_text(detail: Any) -> str:
    if not detail or "html" not in detail["type"] or not re.search("[<&]", detail["value"]):
        return detail["value"] if detail else ""
    root = etree.fromstring(f"<div>{detail['value']}</div>".encode(), _PARSER)
    etree.strip_elements(root, "script", "style", with_tail=False)
    paragraphs: list[list[str]] = [[]]
    for event, element in etree.iterwalk(root, ("start", "end")):
        if element.tag in _BLOCKS:
            paragraphs.append([])
        text = element.text if event == "start" else element.tail
        paragraphs[-1] += [text or "", " " if element.tag in ("td", "th") else ""]
    return "\n\n".join(filter(None, (" ".join("".join(p).split()) for p in paragraphs)))

"""Reads saved RSS and Atom feeds."""

import io
import re
from collections.abc import Iterator
from typing import Any

import feedparser

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item, Record
from crudeoil_ee.news.source import Source

_END = re.compile(r"</(\w+:)?(rss|feed|RDF)\s*>")
_OTHER_FIELDS = ("link", "author")


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    content = source.markup()
    # As a stream: feedparser would take a string for an address to fetch.
    feed: Any = feedparser.parse(
        io.BytesIO(content.lstrip().encode(errors="replace")),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version") and not feed.entries:
        raise UserError("this is not an RSS or Atom feed")
    kept = (*options.keep, *(_OTHER_FIELDS if options.keep_all else ()))
    for number, entry in enumerate(feed.entries, 1):
        yield Record(
            f"item {number}",
            next((part["value"] for part in entry.get("content", ()) if part["value"]), None),
            entry.get("title"),
            next((entry[key] for key in ("published", "updated") if key in entry), None),
            entry.get("id") or entry.get("link"),
            {name: entry.get(name.lower()) for name in kept},
            summary=entry.get("summary"),
        )
    # Feedparser mends most mistakes, and reads a feed that is cut short as far as it goes.
    if feed.bozo and not _END.search(content):
        yield source.refuse(None, f"the feed is cut short after item {len(feed.entries)}")

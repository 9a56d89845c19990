"""Tells a file's format from its first bytes and its name."""

import re

from crudeoil_ee.news.delimited import looks_like_table
from crudeoil_ee.news.source import Source

SUFFIXES = {
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".rss", ".atom", ".xml", ".rdf"), "feed"),
}
_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "excel", b"\xd0\xcf\x11\xe0": "excel"}
_BEGINNINGS = {
    "json": re.compile(r'\s*(?:\{\s*"|\[\s*[{"\]])'),
    "html": re.compile(
        r"\s*(?=<)(?s:.{0,2000}?)<(?:!doctype html|html|head|body)\b", re.IGNORECASE
    ),
}
_FEED = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF)\b")


def find_format(source: Source) -> str:
    if source.is_piped_json_lines:
        return "json"
    if binary := _SIGNATURES.get(source.head[:4]):
        return binary
    if source.head.startswith(b"%PDF"):
        return "pdf"
    named = SUFFIXES.get(source.plain_name.suffix.lower())
    if named in ("csv", "json", "html", "feed", "parquet"):
        return named
    # Feeds and tables are often saved as .txt or with no suffix, and tables as a false .xls.
    head = source.head.decode(source.encoding, "replace")
    if _FEED.match(head):
        return "feed"
    found = next((name for name, start in _BEGINNINGS.items() if start.match(head)), None)
    if looks_like_table(head) and not found:
        return "csv"
    return "excel" if named == "excel" else found or "text"

"""Tells a file's format from its first bytes and its name."""

import re
import zipfile

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.formats import SUFFIXES
from crudeoil_ee.news.formats.delimited import looks_like_table
from crudeoil_ee.news.source import Source

_MEDIA_TYPES = {
    "application/pdf": "pdf",
    "application/x-sqlite3": "sqlite",
    "application/vnd.apache.parquet": "parquet",
    "application/x-tar": "tar",
}
_ARCHIVES = ("zip", "tar")
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# What is not read, by a part that only it has: its name, and what to save it as.
_OTHER_ZIPS = {
    "ppt/presentation.xml": ("a PowerPoint file", "PDF"),
    "META-INF/container.xml": ("an EPUB book", "PDF"),
    "Index/Document.iwa": ("a Pages or Numbers file", ".docx or .xlsx"),
    "content.xml": ("an OpenDocument text or presentation", ".docx or PDF"),
}
_OTHER_OLD_OFFICE = {
    "__substg1.0": ("an Outlook message", ".eml"),
    "WordDocument": ("a Word 97–2003 document", ".docx"),
    "PowerPoint Document": ("a PowerPoint file", "PDF"),
}
_OTHER_TEXTS = {
    r"%!PS": ("a PostScript file", "PDF"),
    r"(?s:.{,1000}?)^(?:Snapshot-Content-Location|From: .Saved by)": ("a web archive", "HTML"),
}
_PROLOG = r"\s*(?:<\?[^>]*>\s*|<!--(?s:.*?)-->\s*|<!DOCTYPE[^>[]*(?:\[[^\]]*\])?>\s*)*+"
_BEGINNINGS = {
    "rtf": r"\s*\{\\rtf",
    "feed": rf"{_PROLOG}<(?:rss|(?:atom:)?feed|rdf:RDF)\b",
    "json": r'\s*(?:\{\s*"|\[\s*[{"\]])',
    "html": r"(?i)\s*(?=<)(?s:.{,2000}?)<(?:!doctype html|html)\b|\s*<(?:head|body|table)\b",
    "xml": r"\s*<\?xml",
    "email": r"(?i)(?:From \S.*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+){,200}?"
    r"(?:MIME-Version|Message-ID|Received):",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")


def find_format(source: Source, given: str | None) -> str:
    """A UserError names a format that is not read. In an archive, `given` is that of its files."""
    named = SUFFIXES.get(source.suffix)
    if given and not (source.is_member if given in _ARCHIVES else named in _ARCHIVES):
        return given
    if source.is_piped_json_lines or (named == "json" and source.start()[:1] in b"[{"):
        return "json"
    if source.head.startswith(_ZIP_SIGNATURES):
        return _zipped_format(source, named)
    if source.head.startswith(_OLD_OFFICE_SIGNATURE):
        return _old_office_format(source, named)
    if source.media_type in _MEDIA_TYPES:
        return _MEDIA_TYPES[source.media_type]
    if not source.media_type.startswith(("text/", "application/octet-stream")):
        raise UserError(f"files of the type {source.media_type} are not read")
    return _text_format(source.head.decode(source.encoding, "replace"), named)


def _zipped_format(source: Source, named: str | None) -> str:
    try:
        with zipfile.ZipFile(source.path) as archive:
            parts = set(archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError):
        return named if named in ("excel", "word") else "zip"  # whose reader says what is wrong
    if "[Content_Types].xml" in parts or named in ("excel", "word"):
        folders = {part.partition("/")[0] for part in parts}
        if "word" in folders or "xl" in folders:
            return "word" if "word" in folders else "excel"
    if "content.xml" in parts and b"opendocument.spreadsheet" in source.head[:200]:
        return "excel"
    if "mimetype" not in parts:
        parts.discard("content.xml")
    for part in parts & _OTHER_ZIPS.keys():
        raise _not_read(*_OTHER_ZIPS[part])
    return "excel" if named == "excel" else "zip"


def _old_office_format(source: Source, named: str | None) -> str:
    for stream, other in _OTHER_OLD_OFFICE.items():
        if named != "excel" and stream.encode("utf-16-le") in source.head:
            raise _not_read(*other)
    return "word" if named == "word" else "excel"


def _text_format(head: str, named: str | None) -> str:
    if len(_CONTROL.findall(head[:10_000])) > 5 + len(head[:10_000]) // 50:
        if named in ("excel", "parquet", "sqlite", "word", "pdf", "zip", "tar"):
            return named
        raise UserError("it is neither text nor of a known format")
    for pattern, other in _OTHER_TEXTS.items():
        if re.match(pattern, head, re.MULTILINE):
            raise _not_read(*other)
    found = next((name for name, start in _BEGINNINGS.items() if re.match(start, head)), None)
    if named in ("xml", "feed") and found in ("feed", "html"):
        return found
    # Feeds and tables are often saved as .txt or with no suffix, and tables as a false .xls.
    if named not in (None, "text", "excel", "word", "rtf"):
        return named
    if not found and looks_like_table(head):
        return "csv"
    return "excel" if named == "excel" and found != "html" else found or "text"


def _not_read(kind: str, other: str) -> UserError:
    return UserError(f"it is {kind}, which is not read; save it as {other}")

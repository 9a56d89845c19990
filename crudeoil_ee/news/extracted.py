"""Reads back the JSON Lines, or the JSON array, that `extract` wrote."""

import json
import re
from collections.abc import Iterator
from os import PathLike, fspath
from typing import Any

import orjson

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted_line import parse_document
from crudeoil_ee.news.source import DAMAGE, Source, open_source

_LONGEST_LINE = 256_000_000
# Its JSON array is a record a line too, with commas in front and the brackets on their own.
_START = re.compile(r"\s*(\[\r?\n)?\{")
# The start or the end of one of its lines.
_REMAINS = re.compile(r'^\{"format": ?\d+, ?"id":|\], ?"skipped": ?\[[^]]*\], ?"meta":')
_LINES_TRIED = 5
_NO_CONTAINER = ("text/", "application/json", "application/octet-stream")


def is_extracted(source: Source) -> bool:
    """Whether `extract` wrote it, even if its first line is damaged. It can still be read."""
    encoding = _encoding(source)
    start = source.head.decode(encoding, "replace")
    if is_our_layout := bool(_START.match(start)):
        start = max(start, source.start(_LONGEST_LINE).decode(encoding, "replace"), key=len)
    start = start.lstrip()
    lines = start.removeprefix("[").lstrip().split("\n", _LINES_TRIED)[:_LINES_TRIED]
    first, *others = (line.strip().removeprefix(",") for line in lines)
    record = _record(first)
    if is_our_layout and record and is_extracted_record(record):
        return True
    if record and "format" not in record:
        return False
    if start.startswith("[") and (first.endswith((",", "]")) or record):  # another's array
        return False
    is_damaged = (record is None and bool(_REMAINS.search(first))) or any(
        is_extracted_record(_record(line) or {}) for line in others
    )
    # A tar or zip file may hold such lines too.
    return is_damaged and source.media_type.startswith(_NO_CONTAINER)


def _encoding(source: Source) -> str:
    # A crash can leave zeros at a file's start, which would pass for UTF-32.
    return "utf-8" if source.head.startswith(bytes(4)) else json.detect_encoding(source.head)


def _record(line: str) -> dict[str, Any] | None:
    try:
        record = orjson.loads(line)
    except ValueError:
        return None
    return record if isinstance(record, dict) else None


def is_extracted_record(record: dict[str, Any]) -> bool:
    # A later format may have other keys, and must be refused rather than taken for news.
    is_ours = record.keys() >= {"text", "entities"} or isinstance(record.get("format"), int)
    return is_ours and isinstance(record.get("events"), list)


def read_extracted(path: str | PathLike[str]) -> Iterator[Document]:
    """The file may be compressed, or "-" for standard input. A bad line is a UserError."""
    with open_source(fspath(path)) as source:
        yield from extracted_documents(source)


def extracted_documents(source: Source) -> Iterator[Document]:
    number = 1
    try:
        for number, line in _lines(source):  # noqa: B007
            yield parse_document(line)
    except (UserError, *DAMAGE) as error:
        raise UserError(f"{source.name}, line {number}: {error}") from error


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    # Not `bounded_lines`: with its events, a long document is longer than any input record.
    lines = enumerate(source.text(_encoding(source)), 1)
    records = ((number, line.removeprefix(",")) for number, line in lines)
    return ((number, line) for number, line in records if line.strip() not in ("", "[", "]"))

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


def is_extracted(source: Source) -> bool:
    """Whether its first line is an extracted document. The source can still be read."""
    encoding = json.detect_encoding(source.head)
    if not _START.match(source.head.decode(encoding, "replace")):
        return False
    start = source.start(_LONGEST_LINE).decode(encoding, "replace")
    try:
        record = orjson.loads(start.lstrip().removeprefix("[").lstrip().partition("\n")[0])
    except ValueError:
        return False
    return is_extracted_record(record)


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
    lines = enumerate(source.text(json.detect_encoding(source.head)), 1)
    records = ((number, line.removeprefix(",")) for number, line in lines)
    return ((number, line) for number, line in records if line.strip() not in ("", "[", "]"))

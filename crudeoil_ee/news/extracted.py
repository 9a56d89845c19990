"""Reads back the JSON Lines that `extract` wrote."""

import json
from collections.abc import Iterator
from os import PathLike, fspath

import orjson

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.inputs import size_of
from crudeoil_ee.news.source import DAMAGE, Source, open_source

_KEYS = {"text", "entities", "events"}


def is_extracted(path: str | PathLike[str]) -> bool:
    """Whether the file's first line is an extracted document. A pipe cannot be read twice, so it
    is never taken for one; nor is a folder."""
    if not size_of(fspath(path)):
        return False
    try:
        with open_source(fspath(path)) as source:
            if not source.head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
                return False
            record = orjson.loads(next(_lines(source))[1])
    except (*DAMAGE, ValueError):
        return False
    return record.keys() >= _KEYS and isinstance(record["events"], list)


def read_extracted(path: str | PathLike[str]) -> Iterator[Document]:
    """The file may be packed, or "-" for standard input. A bad line is a UserError."""
    number = 1
    try:
        with open_source(fspath(path)) as source:
            for number, line in _lines(source):  # noqa: B007
                yield Document.from_dict(orjson.loads(line))
    except orjson.JSONDecodeError as error:
        raise UserError(f"{path}, line {number}: not valid JSON ({error.msg})") from error
    except (UserError, *DAMAGE) as error:
        raise UserError(f"{path}, line {number}: {error}") from error


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    # Not `bounded_lines`: with its events, a long document is longer than any input record.
    lines = enumerate(source.text(json.detect_encoding(source.head)), 1)
    return ((number, line) for number, line in lines if not line.isspace())

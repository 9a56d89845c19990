"""Checks a reader's records and makes documents of them."""

import math
import re
from collections.abc import Iterator
from datetime import date, time
from decimal import Decimal
from itertools import repeat
from typing import Any

from crudeoil_ee.document import MAX_CHARACTERS, Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import is_blank
from crudeoil_ee.news.date_order import with_date_order
from crudeoil_ee.news.dates import read_date
from crudeoil_ee.news.options import DateOrder, ReadOptions
from crudeoil_ee.news.records import Record, Refusal, locate
from crudeoil_ee.news.source import Source

_UNDECODED = re.compile("[\udc80-\udcff]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
# NewsAPI ends a text that it has cut with "[+3429 chars]", which is not a quantity in the news.
_CUT_MARK = re.compile(r" ?\[\+?\d+ chars\]$")


def to_documents(
    items: Iterator[Record | Refusal], source: Source, options: ReadOptions
) -> Iterator[Document | Refusal]:
    given = options.date_order
    for item, order in zip(items, repeat(given)) if given else with_date_order(items):
        if isinstance(item, Refusal):
            yield item
            continue
        try:
            yield _document(item, order, source, options)
        except UserError as error:
            yield source.refuse(item.place, str(error))


def _document(
    record: Record, order: DateOrder | None, source: Source, options: ReadOptions
) -> Document:
    title, body = _text(record.title, "title").strip(), _text(record.text, "text")
    if mark := _CUT_MARK.search(body, max(len(body) - 30, 0)):
        source.say("the news service has cut texts short, so events later in them are missing")
        body = body[: mark.start()]
    text = _joined(title, body)
    if not text:
        raise UserError("it has no text and no title")
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"its text is past the limit of {MAX_CHARACTERS:,} characters; split it")
    try:
        published = read_date(record.date, order) or options.published
    except UserError as error:
        raise UserError(f'{error}; --date-column "" reads without dates') from None
    return Document(
        _whole_characters(text),
        None if is_blank(record.id) else str(_plain(_whole_number(record.id))).strip(),
        published,
        locate(source.name, record.place),
        {_plain(name): _plain(value) for name, value in record.meta.items()},
    )


def _text(value: Any, part: str) -> str:
    if is_blank(value):
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n\n".join(value)
    if part == "title" and isinstance(value, int | float):
        return str(value)
    raise UserError(f"its {part} is not text: {str(value)[:40]}")


def _joined(title: str, body: str) -> str:
    """A body that begins with its title on a line of its own would give its events twice."""
    if not title or not body:
        return title or body
    rest = body.lstrip()
    if rest.startswith(title) and rest[len(title) :].lstrip(" ")[:1] in ("", "\r", "\n"):
        return body
    return f"{title}\n\n{body}"


def _whole_characters(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        if _UNDECODED.search(text):
            raise UserError(
                "it has bytes that are not valid text; mend them, or name their --encoding"
            ) from None
        # JSON that was cut in the middle of an emoji.
        return _HALF_CHARACTER.sub("\ufffd", text)
    return text


def _whole_number(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _plain(value: Any) -> Any:
    """A cell as a value that JSON can hold."""
    if isinstance(value, str):
        return _whole_characters(value)
    if value is None or (isinstance(value, int) and abs(value) < 2**63):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {_plain(str(key)): _plain(item) for key, item in value.items()}
    return str(value)

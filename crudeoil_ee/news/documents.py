"""The one path from any format's records to documents: cleaning, the text's parts, and dates."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from functools import lru_cache
from itertools import repeat
from typing import Any

from crudeoil_ee.document import MAX_CHARACTERS, Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.cleaning import cleaned, whole_characters, with_its_own_characters
from crudeoil_ee.news.composition import composed, is_placeholder
from crudeoil_ee.news.dates import AmbiguousDate, read_published
from crudeoil_ee.news.dates.order import with_date_order
from crudeoil_ee.news.options import DateOrder, ReadOptions
from crudeoil_ee.news.records import Item, Record, Refusal, is_blank, locate
from crudeoil_ee.news.source import Source

_CUT = "the news service has cut texts short, so events later in them are missing"
_TOO_LONG = f"its text is past the limit of {MAX_CHARACTERS:,} characters; split it"
_DOUBTS_NAMED = 20  # in each file


@dataclass(slots=True)
class Draft:
    """A dated record whose text is not yet cleaned, so that another process can do that.

    `is_cut`, which `document` sets, says that a news service has cut the text short.
    """

    file: str
    record: Record
    published: str | None
    is_cut: bool = False

    @property
    def characters(self) -> int:
        record = self.record
        parts = map(_joined, (record.title, record.lead, record.text, record.summary))
        return sum(len(part) for part in parts if isinstance(part, str | bytes))

    def document(self) -> Document:
        """Raises a UserError that says why, if the record must be refused."""
        record = self.record
        is_dumped = (
            record.is_verbatim and isinstance(record.text, str) and not is_blank(record.text)
        )
        text = whole_characters(record.text) if is_dumped else _text(record, self._note_cut)
        if len(text) > MAX_CHARACTERS:
            raise UserError(_TOO_LONG)
        return Document(
            text,
            None if is_blank(record.id) else str(_plain(_whole_number(record.id))).strip(),
            self.published,
            locate(self.file, record.place),
            {_plain(name): _plain(value) for name, value in record.meta.items()},
        )

    def refusal(self, error: UserError) -> Refusal:
        return Refusal(self.file, self.record.place, str(error))

    def _note_cut(self) -> None:
        self.is_cut = True


def to_drafts(
    items: Iterator[Item], source: Source, options: ReadOptions
) -> Iterator[Draft | Refusal]:
    given = options.date_order
    is_order_known = given or options.date_column == ""
    doubts = 0
    for item, order in zip(items, repeat(given)) if is_order_known else with_date_order(items):
        if isinstance(item, Refusal):
            yield item
            continue
        published, doubt = _published(item, order, options)
        draft = Draft(source.name, item, published)
        if doubt and draft.characters:  # one with no text is about to be refused
            doubts += 1
            if doubts <= _DOUBTS_NAMED:
                source.warn(item.place, doubt)
        yield draft
    if doubts > _DOUBTS_NAMED:
        source.warn(None, f"{doubts - _DOUBTS_NAMED:,} more articles lack a sure date or time")


def cut_remarks(notify: Callable[[str], None]) -> Callable[[str], None]:
    """Takes the file of each text that was cut short, and tells `notify` once a file."""
    return lru_cache(maxsize=1)(lambda file: notify(f"{file}: {_CUT}"))


def _text(record: Record, on_cut: Callable[[], None]) -> str:
    title, body = _part(record.title, "title"), _part(record.text, "text")
    # These two are extras, and of the wrong kind they cost the article nothing.
    lead, summary = (
        _part(value, "text") if isinstance(_joined(value), str) or not (title or body) else ""
        for value in (record.lead, record.summary)
    )
    parts = [title, lead, body, summary]
    title, lead, body, summary = ("" if is_blank(p) or is_placeholder(p) else p for p in parts)
    if text := composed(title, lead, body, summary, on_cut):
        return text
    if placeholder := next(filter(is_placeholder, parts), None):
        raise UserError(f'it has no text, only the placeholder "{placeholder.strip()[:40]}"')
    raise UserError("it has no text and no title")


def _joined(value: Any) -> Any:
    """A list of paragraphs as one text, and anything else as it is."""
    if not isinstance(value, list):
        return value
    # Feedparser, whose entries people save as JSON, keeps each part under "value".
    items: list[Any] = [item.get("value") if isinstance(item, dict) else item for item in value]
    return "\n\n".join(items) if all(isinstance(item, str) for item in items) else value


def _part(value: Any, name: str) -> str:
    if is_blank(value):
        return ""
    value = _joined(value)
    if isinstance(value, bytes):
        value = value.decode(errors="surrogateescape")
    elif name == "title" and isinstance(value, int | float):
        value = str(value)
    if not isinstance(value, str):
        raise UserError(f"its {name} is not text: {str(value)[:40]}")
    if len(value) > MAX_CHARACTERS:
        raise UserError(_TOO_LONG)
    return cleaned(value)


def _published(
    record: Record, order: DateOrder | None, options: ReadOptions
) -> tuple[str | None, str | None]:
    """The date, and what the user must be told about it."""
    if options.date_column == "":
        return options.published, None
    try:
        iso, doubt = read_published(record.date, order, clock=record.time, zone=record.zone)
    except UserError as error:
        if options.published and not isinstance(error, AmbiguousDate):
            return options.published, f"dated by --published, as {error}"
        return None, f"undated, as {error}"
    return iso or options.published, doubt and f"only its day is kept, as {doubt}"


def _whole_number(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _plain(value: Any) -> Any:
    """A cell as a value that JSON can hold."""
    if isinstance(value, str):
        return with_its_own_characters(value)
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

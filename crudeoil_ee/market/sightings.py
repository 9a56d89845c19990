"""Events with the article that they were seen in, and the moment when that was known."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from zlib import crc32

from crudeoil_ee.document import Document, Event, Value
from crudeoil_ee.errors import UserError
from crudeoil_ee.market.calendar import Calendar
from crudeoil_ee.outputs.table import sentence_of
from crudeoil_ee.values.mentions import day_of
from crudeoil_ee.values.periods import Period

# How much of a very long sentence is read, in characters on each side of a trigger.
REACH = 400


@dataclass(frozen=True, slots=True, eq=False)
class Article:
    """`day` is the publisher's own. `rank` orders articles in time, and those of one moment by
    their content, so that the order of the input never matters."""

    document: Document
    day: date
    rank: tuple[datetime, int, str]

    @classmethod
    def of(cls, document: Document, moment: datetime, *, keep_document: bool) -> "Article":
        rank = moment, crc32(document.text.encode(errors="replace")), str(document.id)
        if not keep_document:
            document = Document("", document.id, document.published, document.source)
        return cls(document, day_of(document.published) or moment.date(), rank)


@dataclass(frozen=True, slots=True, eq=False)
class Sighting:
    article: Article
    event: Event

    @property
    def document(self) -> Document:
        return self.article.document

    @property
    def id(self) -> str | None:
        return None if self.document.id is None else str(self.document.id)

    @property
    def sentence(self) -> str:
        return sentence_of(self.event)

    def order(self) -> tuple[object, ...]:
        return self.article.rank, self.event.trigger.start


class KnownNews:
    """Each dated document that was known at `as_of`, with its article. It counts the documents."""

    def __init__(
        self,
        documents: Iterable[Document],
        as_of: str | date | None = None,
        zone: tzinfo = UTC,
        *,
        keep_documents: bool,
    ) -> None:
        self._documents, self._keep = documents, keep_documents
        self._calendar = Calendar(zone=zone)
        self._as_of = self._calendar.known_at(str(as_of))
        if as_of is not None and self._as_of is None:
            raise UserError(f'as of "{as_of}": give a day or a time, as 2024-10-15T14:30')
        self.documents = self.undated = 0

    def __iter__(self) -> Iterator[tuple[Document, Article]]:
        for document in self._documents:
            moment = self._calendar.known_at(document.published)
            if moment and self._as_of and moment > self._as_of:
                continue
            self.documents += 1
            if moment:
                yield document, Article.of(document, moment, keep_document=self._keep)
            else:
                self.undated += 1


class SentenceDates:
    """The dates in an event's sentence, whether or not the model made them its arguments."""

    def __init__(self, document: Document) -> None:
        self._entities = document.entities

    @cached_property
    def _dates(self) -> list[tuple[int, Period]]:
        dated = (entity for entity in self._entities if entity.value and "from" in entity.value)
        return sorted((entity.start, period_of(entity.value or {})) for entity in dated)

    def of(self, event: Event) -> list[tuple[int, Period]]:
        """Where each starts, and its period."""
        start, end = reach_of(event)
        return self._dates[bisect_left(self._dates, (start,)) : bisect_left(self._dates, (end,))]


def reach_of(event: Event) -> tuple[int, int]:
    """The span of its sentence, or of a very long one's part around the trigger."""
    at = event.trigger.start
    return max(event.sentence.start, at - REACH), min(event.sentence.end, at + REACH)


def is_stated(event: Event, field: str) -> bool:
    """Whether the field comes from the event's own sentence, and was not carried to it."""
    origin = event.origins.get(field)
    return bool(getattr(event, field)) and (not origin or origin.start >= event.sentence.start)


def count_articles(sightings: Iterable[Sighting]) -> int:
    return len({sighting.article for sighting in sightings})


def stated_periods(event: Event, role: str = "REFERENCE_POINT") -> list[Period]:
    return [period_of(value) for value in event.values(role) if "from" in value]


def period_of(value: Value) -> Period:
    return date.fromisoformat(value["from"]), date.fromisoformat(value["to"])

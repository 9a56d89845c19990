"""Events with the article that they were seen in, and the moment when that was known."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from zlib import crc32

from crudeoil_ee.document import Document, Event, Value
from crudeoil_ee.errors import UserError
from crudeoil_ee.market.calendar import Calendar
from crudeoil_ee.outputs.table import sentence_of
from crudeoil_ee.values.mentions import day_of
from crudeoil_ee.values.periods import Period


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


def count_articles(sightings: Iterable[Sighting]) -> int:
    return len({sighting.article for sighting in sightings})


def stated_periods(event: Event, role: str = "REFERENCE_POINT") -> list[Period]:
    return [period_of(value) for value in event.values(role) if "from" in value]


def period_of(value: Value) -> Period:
    return date.fromisoformat(value["from"]), date.fromisoformat(value["to"])

"""What clients send."""

from codecs import BOM_UTF8
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any, cast

from pydantic import BaseModel, ConfigDict, Field, StrictInt, TypeAdapter, ValidationError

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.articles import CleanArticle
from crudeoil_ee.news import ReadOptions
from crudeoil_ee.news.columns import choose_columns
from crudeoil_ee.news.dates import read_date
from crudeoil_ee.news.documents import Draft, to_drafts
from crudeoil_ee.news.extracted import is_extracted_record
from crudeoil_ee.news.formats.json_records import fields_of
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

MAX_DOCUMENTS = 10_000
_FAULTS_LISTED = 20

_Location = tuple[int | str, ...]


class Article(BaseModel):
    """One article. It needs a text or a title. Each field may also have any name that `extract`
    knows, such as `body`, `headline` or `publishedAt`. Other keys are passed over."""

    model_config = ConfigDict(extra="allow")

    text: str | None = Field(None, examples=["Brent fell 2% to $71.20 a barrel on Tuesday."])
    title: str | None = Field(None, description="Leads the answer's text.", examples=["Oil falls"])
    id: str | StrictInt | None = Field(None, examples=["a1"])
    published: str | StrictInt | None = Field(
        None,
        description='A day or a time. "Tuesday" and "last week" are worked out from it.',
        examples=["2024-10-15"],
    )


_OBJECT = TypeAdapter(dict[str, Any])
_OBJECTS: TypeAdapter[list[dict[str, Any]]] = TypeAdapter(
    Annotated[list[dict[str, Any]], Field(max_length=MAX_DOCUMENTS, fail_fast=True)]
)


class InvalidRequest(UserError):
    """Its argument is the `detail` of the answer."""


@dataclass(slots=True)
class _UnreadArticle:
    """A request of one article, which a worker process reads."""

    body: bytes
    is_cut: bool = False

    @property
    def characters(self) -> int:
        return len(self.body)

    def document(self) -> Document:
        return _documents(self.body, many=False)[0]


def read_request(body: bytes) -> tuple[list[CleanArticle | _UnreadArticle], bool]:
    """The articles, and whether they came as a list. A list is checked whole, before any work."""
    body = body.removeprefix(BOM_UTF8).lstrip()
    if body.startswith(b"["):
        return list(map(CleanArticle, _documents(body, many=True))), True
    return [_UnreadArticle(body)], False


def _documents(body: bytes, *, many: bool) -> list[Document]:
    """Made as the command makes them."""
    try:
        articles = _OBJECTS.validate_json(body) if many else [_OBJECT.validate_json(body)]
    except ValidationError as error:
        faults = error.errors()[:_FAULTS_LISTED]
        raise _invalid(*((f["loc"], f["msg"], f["type"]) for f in faults)) from None

    places: list[_Location] = [(number,) if many else () for number in range(len(articles))]
    records = map(_record, articles, places)
    drafts = to_drafts(records, Source("request", BytesIO()), ReadOptions())
    documents = []
    for place, draft in zip(places, drafts, strict=True):
        try:
            document = cast(Draft, draft).document()
        except UserError as error:
            raise _invalid(((*place, "text"), str(error), "value_error")) from None
        document.source = None
        documents.append(document)
    return documents


def _record(article: dict[str, Any], place: _Location) -> Record:
    try:
        fields = fields_of(article)
        # Of two names that are equally likely, the one that `Article` has is taken.
        names = sorted(fields, key=lambda name: name not in Article.model_fields)
        columns = choose_columns(names, ReadOptions(), ask=False)
    except UserError:
        cause = 'it has no text and no title: give "text", "body", "title" or "headline"'
        raise _invalid(((*place, "text"), cause, "value_error")) from None
    row = [fields[name] for name in names]
    columns = columns.with_unnamed_body([row], ReadOptions())
    record = columns.record(row, None)
    record.is_verbatim = is_extracted_record(fields)
    name_of = {part: names[index] for part, index in columns.parts.items()}
    for part in ("text", "title", "id"):
        if not _is_of_its_kind(part, getattr(record, part)):
            raise _invalid(((*place, name_of[part]), "Input should be a string", "string_type"))
    try:
        read_date(record.date)
    except UserError:
        # The client can mend it at once, and an answer has no place for a warning.
        cause = "give an ISO day or time, such as 2024-10-15"
        raise _invalid(((*place, name_of["date"]), cause, "value_error")) from None
    return record


def _is_of_its_kind(part: str, value: Any) -> bool:
    if part == "text" and isinstance(value, list):
        return all(isinstance(paragraph, str) for paragraph in value)
    return isinstance(value, str | None) or (part == "id" and type(value) is int)


def _invalid(*faults: tuple[_Location, str, str]) -> InvalidRequest:
    """In FastAPI's usual form, but without the input, which may be a whole article."""
    detail = [{"loc": ["body", *path], "msg": text, "type": kind} for path, text, kind in faults]
    return InvalidRequest(detail)

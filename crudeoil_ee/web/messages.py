"""What clients send."""

from codecs import BOM_UTF8
from io import BytesIO
from typing import Annotated

from fastapi import HTTPException
from pydantic import (
    AliasChoices,
    BaseModel,
    Field,
    StrictInt,
    TypeAdapter,
    ValidationError,
    field_validator,
)

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news import ReadOptions, Refusal
from crudeoil_ee.news.dates import read_date
from crudeoil_ee.news.documents import to_documents
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

MAX_DOCUMENTS = 10_000
_FAULTS_LISTED = 20


class Article(BaseModel):
    """One article. It needs a text or a title. Other keys are passed over."""

    text: str | None = Field(None, examples=["Brent fell 2% to $71.20 a barrel on Tuesday."])
    title: str | None = Field(None, description="Leads the answer's text.", examples=["Oil falls"])
    id: str | StrictInt | None = Field(None, examples=["a1"])
    published: str | StrictInt | None = Field(
        None,
        validation_alias=AliasChoices("published", "date"),
        description='A day or a time. "Tuesday" and "last week" are worked out from it.',
        examples=["2024-10-15"],
    )

    @field_validator("published")
    @classmethod
    def _is_a_date(cls, written: str | int | None) -> str | None:
        try:
            return read_date(written)
        except UserError:
            raise ValueError("give an ISO day or time, such as 2024-10-15") from None


_ARTICLES: TypeAdapter[list[Article]] = TypeAdapter(
    Annotated[list[Article], Field(max_length=MAX_DOCUMENTS, fail_fast=True)]
)


def read_request(body: bytes) -> tuple[list[Document], bool]:
    """The documents, made as the command makes them, and whether they came as a list."""
    body = body.removeprefix(BOM_UTF8).lstrip()
    many = body.startswith(b"[")
    try:
        articles = _ARTICLES.validate_json(body) if many else [Article.model_validate_json(body)]
    except ValidationError as error:
        faults = error.errors()[:_FAULTS_LISTED]
        # Past the field, pydantic's path names the members of a union.
        raise _invalid(*((f["loc"][: 1 + many], f["msg"], f["type"]) for f in faults)) from None

    records = (Record(None, a.text, a.title, a.published, a.id) for a in articles)
    source = Source("request", BytesIO(), encoding=None, notify=lambda remark: None)
    documents = []
    for number, item in enumerate(to_documents(records, source, ReadOptions())):
        if isinstance(item, Refusal):
            raise _invalid(((number, "text") if many else ("text",), item.cause, "value_error"))
        item.source = None
        documents.append(item)
    return documents, many


def _invalid(*faults: tuple[tuple[int | str, ...], str, str]) -> HTTPException:
    """In FastAPI's usual form, but without the input, which may be a whole article."""
    detail = [{"loc": ["body", *path], "msg": text, "type": kind} for path, text, kind in faults]
    return HTTPException(422, detail)

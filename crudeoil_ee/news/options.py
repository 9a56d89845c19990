"""What a user can say about their files."""

from dataclasses import dataclass
from typing import Literal

DateOrder = Literal["day-first", "month-first"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None means "find it out". A column named "" is not used, even if there is a likely one.

    `published` dates the documents that have no date of their own. `keep` names the columns to
    carry in `Document.meta`; `keep_all` carries every column but the text, title, date and id.
    """

    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: bool = True
    text_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    id_column: str | None = None
    date_order: DateOrder | None = None
    published: str | None = None
    keep: tuple[str, ...] = ()
    keep_all: bool = False

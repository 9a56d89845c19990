"""What a format's reader yields: an article's raw fields, or why they could not be read."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Refusal:
    """Input that was not read. `place` is like "row 12", or None for the rest of the file."""

    file: str
    place: str | None
    cause: str

    def __str__(self) -> str:
        return f"{locate(self.file, self.place)}: {self.cause}"


@dataclass(slots=True)
class Record:
    """The fields are as the file has them: of any type, and not yet checked.

    `lead` opens the article, and `summary` stands in for a missing `text`. `time` and `zone`
    complete `date`. `is_verbatim` marks a text that stored offsets point into.
    """

    place: str | None
    text: Any = None
    title: Any = None
    date: Any = None
    id: Any = None
    meta: dict[str, Any] = field(default_factory=dict)
    lead: Any = None
    summary: Any = None
    time: Any = None
    zone: Any = None
    is_verbatim: bool = False


Item = Record | Refusal


def locate(file: str, place: str | None) -> str:
    return f"{file}, {place}" if place else file


def is_blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    return cell is None or cell != cell  # NaN is how pandas writes an empty cell

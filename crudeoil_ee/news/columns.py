"""Finds which columns hold the body, the title, the date and the id."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record

# The usual names, as `simplified` spells them. A name in an earlier group beats one in a later
# group; two of one group are ambiguous.
_USUAL_NAMES = {
    "text": (
        "text body content contents fulltext fullcontent fullarticle maintext bodytext textbody "
        "articletext articlebody articlecontent newstext newsbody newscontent storytext storybody",
        "article articles news story newsarticle fieldsbodytext contenttext",
    ),
    "summary": (
        "description summary",
        "abstract leadparagraph lead",
        "snippet teaser excerpt desc",
        "sentence sentences paragraph message tweet",
    ),
    "title": (
        "title headline titles headlines",
        "articletitle newstitle storytitle articleheadline newsheadline newsheadlines "
        "headlinetext headlinemain webtitle",
        "heading header",
    ),
    "date": (
        "published publishedat publishedon publisheddate publishedtime publishedutc publishdate "
        "publishtime publicationdate publicationtime publishingdate pubdate datepublished "
        "datepublish timepublished webpublicationdate",
        "date dates newsdate articledate storydate releasedate",
        "datetime timestamp dateutc datetimeutc timestamputc",
        "created createdat createddate createdutc firstcreated posted postedat postdate dateposted",
        "versioncreated seendate",
    ),
    "id": (
        "id",
        "articleid docid documentid newsid storyid",
        "guid uuid uid",
        "url",
        "link",
        "weburl",
    ),
}
_GROUPS = {part: [set(g.split()) for g in groups] for part, groups in _USUAL_NAMES.items()}
_PART_OF = {name: part for part, groups in _GROUPS.items() for group in groups for name in group}
_LONGEST_NAME = 100
_NAMES_LISTED = 40


def simplified(name: Any) -> str:
    """Equal for "Published At", "publishedAt" and "published_at"."""
    return _simplified(str(name)[:_LONGEST_NAME])


@lru_cache(maxsize=1024)
def _simplified(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]+", "", plain) or plain.strip()


def _given_names(options: ReadOptions) -> dict[str, str | None]:
    return {
        "text": options.text_column,
        # Whoever names the text column wants no other in its place.
        "summary": None if options.text_column is None else "",
        "title": options.title_column,
        "date": options.date_column,
        "id": options.id_column,
    }


def parts_named(names: Iterable[Any], options: ReadOptions) -> set[str]:
    """Which of text, summary, title, date and id these names offer."""
    given = {simplified(name): part for part, name in _given_names(options).items() if name}
    return {
        part for name in map(simplified, names) if (part := given.get(name, _PART_OF.get(name)))
    }


def names_text(names: Iterable[Any], options: ReadOptions) -> bool:
    return bool(parts_named(names, options) & {"text", "summary", "title"})


def has_body(fields: dict[str, Any], options: ReadOptions) -> bool:
    """A JSON object with a text of its own is an article, whatever lists it holds."""
    return "text" in parts_named((k for k, v in fields.items() if isinstance(v, str)), options)


@dataclass(frozen=True)
class Columns:
    """The position of each part in a row, and of each column that is carried along."""

    names: Sequence[str]
    parts: dict[str, int]
    kept: dict[str, int]

    def describe(self) -> str:
        found = {part: f'"{self.names[index]}"' for part, index in self.parts.items()}
        if summary := found.pop("summary", None):
            found["text"] = f"{found['text']} (or else {summary})" if "text" in found else summary
        return ", ".join(
            f"{part} from {found[part]}" if part in found else f"no {part}"
            for part in ("text", "title", "date", "id")
        )

    def record(self, row: Sequence[Any], place: str) -> Record:
        cells = {part: row[index] for part, index in self.parts.items()}
        text = cells.get("text")
        return Record(
            place,
            cells.get("summary") if is_blank(text) else text,
            cells.get("title"),
            cells.get("date"),
            cells.get("id"),
            {name: row[index] for name, index in self.kept.items()},
        )


def is_blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    return cell is None or cell != cell  # NaN is how pandas writes an empty cell


def choose_columns(names: Sequence[str], options: ReadOptions, *, complete: bool = True) -> Columns:
    """`complete` is False for a JSON record, which may lack a key that its neighbours have."""
    simple = [simplified(name) for name in names]
    given = _given_names(options)
    parts = {}
    for part, name in given.items():
        if name and (index := _find(name, names, simple, required=complete)) is not None:
            parts[part] = index
    taken = set(parts.values())
    for part in (part for part, name in given.items() if name is None):
        for group in _GROUPS[part]:
            found = [i for i, name in enumerate(simple) if name in group and i not in taken]
            if len(found) > 1 and part == "summary" and "text" in parts:
                found = found[:1]
            if len(found) > 1:
                option = "text" if part == "summary" else part
                raise UserError(
                    f"the {option} could be in {' or '.join(_quoted(names[i] for i in found))}: "
                    f"choose with --{option}-column. {_listing(names)}"
                )
            if found:
                parts[part] = found[0]
                break
    if not parts.keys() & {"text", "summary", "title"}:
        raise UserError(
            f"no column is named like a text or a title: give --text-column. {_listing(names)}"
        )
    return Columns(names, parts, _kept(names, simple, parts, options, complete))


def _kept(
    names: Sequence[str],
    simple: list[str],
    parts: dict[str, int],
    options: ReadOptions,
    complete: bool,
) -> dict[str, int]:
    kept = {}
    for name in options.keep:
        if (index := _find(name, names, simple, required=complete)) is not None:
            kept[name] = index
    if options.keep_all:
        used = {i for part, i in parts.items() if part != "summary" or "text" not in parts}
        for index in sorted(set(range(len(names))) - used - set(kept.values())):
            if name := names[index]:
                kept[f"{name} ({index + 1})" if name in kept else name] = index
    return kept


def _find(name: str, names: Sequence[str], simple: list[str], *, required: bool) -> int | None:
    """A column by its exact name, by its name in any spelling, or by its number from 1."""
    found = [i for i, other in enumerate(names) if other == name]
    found = found or [i for i, other in enumerate(simple) if other == simplified(name)]
    if len(found) > 1:
        numbers = " and ".join(str(index + 1) for index in found)
        raise UserError(f'columns {numbers} are both named "{name}": give the number of one')
    if found:
        return found[0]
    if name.isdecimal() and 1 <= int(name) <= len(names):
        return int(name) - 1
    if required:
        raise UserError(f'there is no column "{name}". {_listing(names)}')
    return None


def _quoted(names: Iterable[str]) -> list[str]:
    return [f'"{name[:_LONGEST_NAME]}"' for name in names]


def _listing(names: Sequence[str]) -> str:
    more = ", …" if len(names) > _NAMES_LISTED else ""
    return f"The columns are: {', '.join(_quoted(names[:_NAMES_LISTED]))}{more}"

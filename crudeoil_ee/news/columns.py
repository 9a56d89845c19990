"""Chooses the columns that hold the body, the title, the date and the id."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.column_names import LONGEST_NAME, PARTS, meaning_of, simplified
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record, is_blank

Row = Sequence[Any]

OWN_OUTPUT = "this is a table of events that crudeoil-ee wrote, not news"
_EVENT_COLUMNS = {"event", "type", "trigger", "polarity", "modality", "sentence"}
_BODY_PARTS = {"text", "lead", "summary"}
_TEXT_PARTS = {*_BODY_PARTS, "title"}
_NAMES_LISTED = 40
# Columns of sentences that are about the article, and not of it.
_REMARKS = re.compile(
    "note|comment|remark|reason|explan|rationale|analysis|sentiment|label|translat|author|bio"
    "|source|publisher|caption|image|copyright|disclaimer|error|prompt|response"
)
_SENTENCE = re.compile(r"(?:\S+\s+){7}.*?[a-z%)][.!?…]", re.DOTALL)


def _given_names(options: ReadOptions) -> dict[str, str | None]:
    # Whoever names the text column wants no other in its place.
    other_text = None if options.text_column is None else ""
    other_date = "" if options.date_column == "" else None
    return {
        "text": options.text_column,
        "lead": other_text,
        "summary": other_text,
        "title": options.title_column,
        "date": options.date_column,
        "time": other_date,
        "zone": other_date,
        "id": options.id_column,
    }


def parts_named(names: Iterable[Any], options: ReadOptions) -> set[str]:
    """Which parts of an article these names offer."""
    given = {simplified(name): part for part, name in _given_names(options).items() if name}
    parts = set()
    for name in names:
        if given and simplified(name) in given:
            parts.add(given[simplified(name)])
        elif meaning := meaning_of(name):
            parts.add(meaning.part)
    return parts


def names_text(names: Iterable[Any], options: ReadOptions) -> bool:
    return bool(parts_named(names, options) & _TEXT_PARTS)


def has_body(fields: dict[str, Any], options: ReadOptions) -> bool:
    """A JSON object with a text of its own is an article, whatever lists it holds."""
    return "text" in parts_named((k for k, v in fields.items() if isinstance(v, str)), options)


@dataclass(frozen=True)
class Columns:
    """The position of each part in a row, and of each column that is carried along. `zone` is
    one that a column's name gives."""

    names: Sequence[str]
    parts: dict[str, int]
    kept: dict[str, int]
    zone: str | None

    def describe(self) -> str:
        found = {part: f'"{self.names[index]}"' for part, index in self.parts.items()}
        text = " and ".join(found[part] for part in ("lead", "text") if part in found)
        if summary := found.get("summary"):
            text = f"{text} (or else {summary})" if text else summary
        date = " and ".join(found[part] for part in ("date", "time", "zone") if part in found)
        found |= {"text": text, "date": date}
        return ", ".join(
            f"{part} from {found[part]}" if found.get(part) else f"no {part}"
            for part in ("text", "title", "date", "id")
        )

    def record(self, row: Row, place: str | None) -> Record:
        cells = {part: row[index] for part, index in self.parts.items()}
        cells.setdefault("zone", self.zone)
        return Record(place, meta={name: row[index] for name, index in self.kept.items()}, **cells)

    def with_unnamed_body(self, rows: Sequence[Row], options: ReadOptions) -> "Columns":
        """Beside a title with no body, a column of sentences is the body, whatever its name."""
        if self.parts.keys() & _BODY_PARTS or options.text_column is not None:
            return self
        asked_for = {self.kept.get(name) for name in options.keep}
        lengths = {
            index: length
            for index, name in enumerate(self.names)
            if index not in asked_for and not meaning_of(name) and index not in self.parts.values()
            if not _REMARKS.search(simplified(name)) and (length := _prose_length(rows, index))
        }
        if not lengths:
            return self
        body = max(lengths, key=lengths.__getitem__)
        kept = {name: index for name, index in self.kept.items() if index != body}
        return replace(self, parts=self.parts | {"text": body}, kept=kept)


def _prose_length(rows: Sequence[Row], index: int) -> int:
    cells = [row[index] for row in rows if index < len(row) and not is_blank(row[index])]
    prose = [c for c in cells if isinstance(c, str) and _SENTENCE.match(c.lstrip()[:1000])]
    return sum(map(len, prose)) if 2 * len(prose) > len(cells) else 0


def choose_columns(
    names: Sequence[str], options: ReadOptions, *, complete: bool = True, ask: bool = True
) -> Columns:
    """`complete` is False for a record that may lack a name that its neighbours have. Without
    `ask`, the first of equally likely columns is taken."""
    simple = [simplified(name) for name in names]
    if options.text_column is None and _EVENT_COLUMNS.issubset(simple):
        raise UserError(OWN_OUTPUT)
    given = _given_names(options)
    parts = {}
    for part, name in given.items():
        if name and (index := _find(name, names, simple, required=complete)) is not None:
            parts[part] = index
    for part in (part for part in PARTS if given[part] is None):
        if found := _likeliest(part, names, set(parts.values())):
            is_needed = part in ("text", "title", "date", "id") or (
                part == "summary" and not parts.keys() & _BODY_PARTS
            )
            if len(found) > 1 and is_needed and ask:
                option = "text" if part == "summary" else part
                raise UserError(
                    f"the {option} could be in {' or '.join(_quoted(names[i] for i in found))}: "
                    f"choose with --{option}-column. {_listing(names)}"
                )
            parts[part] = found[0]
    if not parts.keys() & _TEXT_PARTS:
        raise UserError(
            f"no column is named like a text or a title: give --text-column. {_listing(names)}"
        )
    if "date" not in parts and "time" in parts and given["date"] is None:
        parts["date"] = parts.pop("time")
    timed = (meaning_of(names[parts[part]]) for part in ("time", "date") if part in parts)
    zone = next((meaning.zone for meaning in timed if meaning and meaning.zone), None)
    return Columns(names, parts, _kept(names, simple, parts, options, complete), zone)


def record_of(fields: Mapping[str, Any], place: str | None, options: ReadOptions) -> Record:
    """For formats that name each article's fields one by one."""
    columns = choose_columns(list(fields), options, complete=False, ask=False)
    row = list(fields.values())
    return columns.with_unnamed_body([row], options).record(row, place)


def for_fixed_names(options: ReadOptions) -> ReadOptions:
    """Where the format names the fields, columns that were named for other files do not apply."""
    return ReadOptions(keep=options.keep, keep_all=options.keep_all)


def _likeliest(part: str, names: Sequence[str], taken: set[int]) -> list[int]:
    found = {
        index: meaning
        for index, meaning in enumerate(map(meaning_of, names))
        if meaning and meaning.part == part and index not in taken
    }
    best = min(found.values(), key=lambda meaning: meaning.rank, default=None)
    equals = [index for index, meaning in found.items() if best and meaning.rank == best.rank]
    # "content.rendered" and "content.raw" are two forms of one thing.
    return equals[:1] if best and (best.is_loose or best.zone) else equals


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
        body = next((part for part in ("text", "summary", "lead") if part in parts), "")
        used = {parts[part] for part in (body, "title", "date", "id") if part in parts}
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
    return [f'"{name[:LONGEST_NAME]}"' for name in names]


def _listing(names: Sequence[str]) -> str:
    more = ", …" if len(names) > _NAMES_LISTED else ""
    return f"The columns are: {', '.join(_quoted(names[:_NAMES_LISTED]))}{more}"

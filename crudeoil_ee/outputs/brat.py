"""Writes a folder that brat opens, and that `corpora.brat` reads back."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import Any, Self

import orjson

from crudeoil_ee.corpora.brat.configuration import CUES, DETAILS_SUFFIX, EVENT_PARTS, ORIGINS
from crudeoil_ee.corpora.brat.facts import IDS, attributes_and_note, declarations
from crudeoil_ee.document import FACTS, PROPERTIES, Document, Span
from crudeoil_ee.outputs.rendering import Each
from crudeoil_ee.schema import Schema
from crudeoil_ee.values.commodities import COMMODITY_NAMES
from crudeoil_ee.values.country_names import COUNTRY_NAMES

LINK = "Cause-Precondition"
_LONGEST_NAME = 60
# A line of standoff cannot hold a line break, so brat cuts a span at each.
_FRAGMENT = re.compile(r"[^\r\n\v\f\x1c-\x1e\x85\u2028\u2029]+")


def write_brat(
    documents: Iterable[Any],
    folder: str | PathLike[str],
    schema: Schema | None = None,
    *,
    each: Each = map,
) -> None:
    """annotation.conf offers every label of `schema`, and every label that is used."""
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    labels = _Labels.of_schema(schema)
    for number, (name, files, used) in enumerate(each(_rendered, documents), 1):
        # The number keeps the input's order, and keeps equal ids apart.
        stem = f"{number:07}-{name}".rstrip("-")
        for suffix, content in files.items():
            (folder / f"{stem}{suffix}").write_bytes(content)
        labels.add(used)
    (folder / "annotation.conf").write_bytes(labels.configuration().encode())


def _rendered(document: Document) -> tuple[str, dict[str, bytes], "_Labels"]:
    name = re.sub(r"[^A-Za-z0-9]+", "-", str(document.id or "")).strip("-")[-_LONGEST_NAME:]
    files = {
        ".txt": document.text.encode(),
        ".ann": _standoff(document).encode(),
        DETAILS_SUFFIX: orjson.dumps(document.to_dict()),
    }
    return name, files, _Labels.of_document(document)


def _standoff(document: Document) -> str:
    lines: list[str] = []
    marks: dict[tuple[int, int, str], str] = {}

    def mark(span: Span, label: str) -> str:
        key = span.start, span.end, label
        if key not in marks:
            marks[key] = f"T{len(marks) + 1}"
            parts = list(_FRAGMENT.finditer(document.text, span.start, span.end))
            offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
            lines.append(f"{marks[key]}\t{label} {offsets}\t{' '.join(p[0] for p in parts)}")
        return marks[key]

    for entity in document.entities:
        mark(entity, entity.type)
    names = {event.id: f"E{number}" for number, event in enumerate(document.events, 1)}
    attributes: list[str] = []
    notes = []
    for event in document.events:
        parts = [f"{event.type}:{mark(event.trigger, event.type)}"]
        seen: Counter[str] = Counter()
        for argument in event.arguments:
            seen[argument.role] += 1
            repeat = seen[argument.role] if seen[argument.role] > 1 else ""
            parts.append(f"{argument.role}{repeat}:{mark(argument, argument.type)}")
        spans = event.cues | event.origins
        for label, name in EVENT_PARTS.items():
            if name in spans:
                parts.append(f"{label}:{mark(spans[name], label)}")
        lines.append(f"{names[event.id]}\t{' '.join(parts)}")
        for name, values in PROPERTIES.items():
            if (value := getattr(event, name)) not in (None, values[0]):
                attributes.append(f"{name.title()} {names[event.id]} {value.title()}")
        facts, note = attributes_and_note(event, names[event.id])
        attributes += facts
        if note:
            notes.append(f"AnnotatorNotes {names[event.id]}\t{note}")
    lines += (f"A{number}\t{attribute}" for number, attribute in enumerate(attributes, 1))
    for number, link in enumerate(document.links, 1):
        lines.append(f"R{number}\t{LINK} Arg1:{names[link.cause]} Arg2:{names[link.effect]}\t")
    lines += (f"#{number}\t{note}" for number, note in enumerate(notes, 1))
    return "".join(f"{line}\n" for line in lines)


@dataclass
class _Labels:
    """`roles` holds (event type, role, entity type), and `ids` holds (fact, id)."""

    entities: set[str] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    roles: set[tuple[str, str, str]] = field(default_factory=set)
    ids: set[tuple[str, str]] = field(default_factory=set)
    has_facts: bool = False

    @classmethod
    def of_schema(cls, schema: Schema | None) -> Self:
        ids = {("commodity", id) for id in COMMODITY_NAMES}
        ids |= {("country", id) for id in COUNTRY_NAMES}
        if not schema:
            return cls(ids=ids)
        roles = {
            (event_type, role, kind)
            for event_type, its_roles in schema.event_roles.items()
            for role in its_roles
            for kind in schema.role_types[role] or [""]
        }
        return cls({*schema.entity_types}, {*schema.event_roles}, roles, ids, bool(schema.facts))

    @classmethod
    def of_document(cls, document: Document) -> Self:
        events = document.events
        roles = {(event.type, a.role, a.type) for event in events for a in event.arguments}
        return cls(
            {entity.type for entity in document.entities} | {kind for _, _, kind in roles},
            {event.type for event in events},
            roles,
            {(name, getattr(event, name) or "") for event in events for name in IDS},
            any(getattr(event, name) for event in events for name in FACTS),
        )

    def add(self, other: Self) -> None:
        self.entities |= other.entities
        self.events |= other.events
        self.roles |= other.roles
        self.ids |= other.ids
        self.has_facts |= other.has_facts

    def configuration(self) -> str:
        parts = [*CUES, *(ORIGINS if self.has_facts else ())]
        lines = ["[entities]", *sorted(self.entities), *parts, "", "[relations]"]
        lines += [f"{LINK}\tArg1:<EVENT>, Arg2:<EVENT>"]
        lines += ["<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>", "", "[events]"]
        for event_type in sorted(self.events):
            roles = sorted(role[1:] for role in self.roles if role[0] == event_type)
            slots = [
                f"{role}*:{'|'.join(kind for _, kind in pairs if kind)}"
                for role, pairs in groupby(roles, itemgetter(0))
            ]
            lines.append(f"{event_type}\t{', '.join(slots + [f'{p}?:{p}' for p in parts])}")
        lines += ["", "[attributes]"]
        for name, values in PROPERTIES.items():
            lines.append(f"{name.title()}\tArg:<EVENT>, Value:{'|'.join(map(str.title, values))}")
        if self.has_facts:
            lines += declarations({n: {id for fact, id in self.ids if fact == n} for n in IDS})
        return "\n".join(lines) + "\n"

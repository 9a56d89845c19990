"""Writes a folder that brat opens, and that `corpora.brat` reads back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import orjson

from crudeoil_ee.corpora.brat.configuration import CUES, EVENT_PARTS, ORIGINS
from crudeoil_ee.corpora.brat.facts import IDS, attributes_and_note, declarations
from crudeoil_ee.document import FACTS, PROPERTIES, Argument, Document, Entity, Span
from crudeoil_ee.schema import Schema
from crudeoil_ee.values.commodities import COMMODITY_NAMES
from crudeoil_ee.values.country_names import COUNTRY_NAMES

# What standoff has no place for (ids, dates, confidences, values) lies beside it, under this.
DETAILS_SUFFIX = ".details"
LINK = "Cause-Precondition"
_LONGEST_NAME = 60
# A line of standoff cannot hold a line break, so brat cuts a span at each.
_FRAGMENT = re.compile(r"[^\r\n\v\f\x1c-\x1e\x85\u2028\u2029]+")


def write_brat(documents: Iterable[Document], folder: Path, schema: Schema | None = None) -> None:
    """annotation.conf offers every label of `schema`, and every label that is used."""
    folder.mkdir(exist_ok=True)
    labels = _Labels(schema)
    for number, document in enumerate(documents, 1):
        # The number keeps the input's order, and keeps equal ids apart.
        name = re.sub(r"[^A-Za-z0-9]+", "-", str(document.id or "")).strip("-")[-_LONGEST_NAME:]
        stem = f"{number:07}-{name}".rstrip("-")
        (folder / f"{stem}.txt").write_bytes(document.text.encode())
        (folder / f"{stem}.ann").write_bytes(_standoff(document).encode())
        (folder / f"{stem}{DETAILS_SUFFIX}").write_bytes(orjson.dumps(document.to_dict()))
        labels.note(document)
    (folder / "annotation.conf").write_bytes(labels.configuration().encode())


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


class _Labels:
    def __init__(self, schema: Schema | None) -> None:
        self.entities: set[str] = set()
        self.events: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.has_facts = bool(schema and schema.facts)
        self.ids = {"commodity": {*COMMODITY_NAMES}, "country": {*COUNTRY_NAMES}}
        if schema:
            self.entities.update(schema.entity_types)
            for event_type, roles in schema.event_roles.items():
                self.events[event_type].update({r: set(schema.role_types[r]) for r in roles})

    def note(self, document: Document) -> None:
        mentions: list[Entity | Argument] = [*document.entities]
        for event in document.events:
            roles = self.events[event.type]
            mentions += event.arguments
            self.has_facts |= any(getattr(event, name) for name in FACTS)
            for name in IDS:
                self.ids[name].add(getattr(event, name) or "")
            for argument in event.arguments:
                roles[argument.role].add(argument.type)
        self.entities.update(mention.type for mention in mentions)

    def configuration(self) -> str:
        parts = [*CUES, *(ORIGINS if self.has_facts else ())]
        lines = ["[entities]", *sorted(self.entities), *parts, "", "[relations]"]
        lines += [f"{LINK}\tArg1:<EVENT>, Arg2:<EVENT>"]
        lines += ["<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>", "", "[events]"]
        for event_type, roles in sorted(self.events.items()):
            slots = [f"{role}*:{'|'.join(sorted(types))}" for role, types in sorted(roles.items())]
            lines.append(f"{event_type}\t{', '.join(slots + [f'{p}?:{p}' for p in parts])}")
        lines += ["", "[attributes]"]
        for name, values in PROPERTIES.items():
            lines.append(f"{name.title()}\tArg:<EVENT>, Value:{'|'.join(map(str.title, values))}")
        if self.has_facts:
            lines += declarations(self.ids)
        return "\n".join(lines) + "\n"

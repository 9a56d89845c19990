"""Reads documents that were labelled or corrected in brat."""

from bisect import bisect_right
from collections import defaultdict
from functools import cache, partial
from os import PathLike
from pathlib import Path

from crudeoil_ee.corpora.brat.configuration import (
    CUES,
    DETAILS_SUFFIX,
    EVENT_PARTS,
    ORIGINS,
    Configuration,
    find_configuration,
    read_brat_schema,
    read_configuration,
)
from crudeoil_ee.corpora.brat.facts import read_attribute, read_note
from crudeoil_ee.corpora.brat.standoff import Line, Standoff, read_standoff
from crudeoil_ee.corpora.labels import canonical_label
from crudeoil_ee.document import PROPERTIES, Argument, Document, Entity, Event, Link, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted_line import parse_document
from crudeoil_ee.text.sentences import find_sentences

__all__ = ["read_brat", "read_brat_schema"]

# brat's own examples mark the first two properties with flags.
_FLAGS = {"NEGATION": ("polarity", "NEGATIVE"), "SPECULATION": ("modality", "OTHER")}


def read_brat(path: str | PathLike[str]) -> list[Document]:
    """Reads one .ann file, or all that lie in and below a folder, in the order of their names."""
    path = Path(path)
    if path.is_file():
        root, files = path.parent, [path.with_suffix(".ann")]
    else:
        root, files = path, sorted(f for f in path.rglob("*.ann") if not f.name.startswith("."))
    if not files or not files[0].is_file():
        raise UserError(f"there is no .ann file at {path}")

    @cache
    def configuration(folder: Path) -> Configuration | None:
        file = find_configuration(folder)
        return read_configuration(file) if file else None

    return [_document(file, root, configuration(file.parent)) for file in files]


def _document(path: Path, root: Path, declared: Configuration | None) -> Document:
    standoff = read_standoff(path)
    name = path.relative_to(root).with_suffix("").as_posix()
    document = Document(standoff.text, name, source=str(path))
    for mark in standoff.marks.values():
        mark.type = _type(mark.type, declared)
    events = _events(standoff, declared)
    document.events = list(events.values())
    triggers = {line.pairs()[0][1] for _, line in standoff.of_kind("E")}
    for name, mark in standoff.marks.items():
        if name in triggers or mark.type in EVENT_PARTS:
            continue
        if declared and mark.type not in declared.entities:
            raise standoff.lines[name].mistake(
                f"{name} is the trigger of no event"
                if mark.type in declared.events
                else f"the entity type {mark.type} is not in {declared.path}"
            )
        document.entities.append(mark)
    document.entities.sort(key=lambda entity: (entity.start, entity.end))
    document.links = [
        link for _, line in standoff.of_kind("R") if (link := _link(line, standoff, events))
    ]
    # A layer that the labellers were not offered is missing, not absent.
    if not (any(map(_is_causal, declared.relations)) if declared else document.links):
        document.layers -= {"links"}
    if not any(event.cues for event in document.events):
        document.layers -= {"cues"}
    earlier = _details(path.with_suffix(DETAILS_SUFFIX))
    unset = _restore(document, earlier) if earlier else set()
    for event in document.events:
        for name, labels in PROPERTIES.items():
            is_offered = not declared or _is_offered(name, event.type, declared)
            if getattr(event, name) is None and is_offered and (event.id, name) not in unset:
                setattr(event, name, labels[0])
    return document


def _type(label: str, declared: Configuration | None) -> str:
    return declared.aliases.get(label, label) if declared else label


def _is_offered(name: str, event_type: str, declared: Configuration) -> bool:
    flags = (declared.flags.get(flag, ()) for flag, (meant, _) in _FLAGS.items() if meant == name)
    return any(event_type in types for types in (declared.attributes.get(name.upper(), ()), *flags))


def _events(standoff: Standoff, declared: Configuration | None) -> dict[str, Event]:
    sentences = find_sentences(standoff.text) or [(0, len(standoff.text))]
    starts = [start for start, _ in sentences]
    events = {}
    sentence = cache(partial(Span.of, standoff.text))  # shared, as it may be very long
    for name, line in standoff.of_kind("E"):
        (label, trigger_name), *slots = line.pairs()
        trigger = _target(trigger_name, line, standoff)
        if _type(canonical_label(label), declared) != trigger.type:
            raise line.mistake(f"the event is {label}, but {trigger_name} is {trigger.type}")
        if declared and trigger.type not in declared.events:
            raise line.mistake(f"the event type {label} is not in {declared.path}")
        start = sentences[max(bisect_right(starts, trigger.start) - 1, 0)][0]
        end = sentences[max(bisect_right(starts, trigger.end - 1) - 1, 0)][1]
        event = events[name] = Event(
            name.lower(),
            trigger.type,
            Span(trigger.start, trigger.end, trigger.text),
            sentence(min(start, trigger.start), max(end, trigger.end)),
        )
        for label, target in slots:
            role, mark = canonical_label(label, is_role=True), _target(target, line, standoff)
            if role in CUES:
                event.cues.setdefault(CUES[role], Span(mark.start, mark.end, mark.text))
            elif role in ORIGINS:
                event.origins.setdefault(ORIGINS[role], Span(mark.start, mark.end, mark.text))
            else:
                event.arguments.append(Argument(mark.start, mark.end, mark.text, mark.type, role))
    for _, line in standoff.of_kind("AM"):
        _set_attribute(line, standoff, events)
    for line in standoff.notes:
        match line.content.split(maxsplit=2):
            case [_, target, note] if target in events:
                read_note(events[target], note, line)
    for event in events.values():
        event.origins = {name: span for name, span in event.origins.items() if getattr(event, name)}
        if event.measure and event.settlement is None:
            event.settlement = False
    return dict(sorted(events.items(), key=lambda item: item[1].trigger.start))


def _target(name: str, line: Line, standoff: Standoff) -> Entity:
    """The span that an id stands for; for an event, that is its trigger."""
    if name.startswith("E") and name in standoff.lines:
        name = standoff.lines[name].pairs()[0][1]
    if name not in standoff.marks:
        raise line.mistake(f"there is no span or event {name}")
    return standoff.marks[name]


def _set_attribute(line: Line, standoff: Standoff, events: dict[str, Event]) -> None:
    name, *rest = line.content.split()
    if not rest:
        raise line.mistake(f"the attribute {name} names no annotation")
    _target(rest[0], line, standoff)
    if rest[0] in events:
        read_attribute(events[rest[0]], name, " ".join(rest[1:]), line)
    name, value = name.lower(), " ".join(rest[1:]).upper()
    if name.upper() in _FLAGS and value in ("", "TRUE"):
        name, value = _FLAGS[name.upper()]
    if name in PROPERTIES and rest[0] in events:
        if value not in PROPERTIES[name]:
            labels = ", ".join(map(str.title, PROPERTIES[name]))
            raise line.mistake(f'{name} is one of {labels}, not "{value.title()}"')
        setattr(events[rest[0]], name, value)


def _is_causal(label: str) -> bool:
    return canonical_label(label).startswith("CAUS")


def _link(line: Line, standoff: Standoff, events: dict[str, Event]) -> Link | None:
    pairs = line.pairs(skip=1)
    if len(pairs) != 2:
        raise line.mistake("a relation has two arguments")
    if pairs[0][0].lower() in ("arg2", "effect"):
        pairs.reverse()
    (_, cause), (_, effect) = pairs
    for name in (cause, effect):
        _target(name, line, standoff)
    if _is_causal(line.content.split()[0]) and cause in events and effect in events:
        return Link(events[cause].id, events[effect].id)
    return None


def _details(path: Path) -> Document | None:
    if not path.is_file():
        return None
    try:
        return parse_document(path.read_bytes())
    except UserError as error:
        raise UserError(f"{path}, line 1: {error}; delete this file to go on without it") from error


def _restore(document: Document, earlier: Document) -> set[tuple[str, str]]:
    """Gives what standoff cannot hold back to each annotation that was left as it was written.
    Returns the events' properties that were unknown then."""
    document.id, document.published = earlier.id, earlier.published
    document.source, document.meta = earlier.source, earlier.meta
    if earlier.text != document.text:
        return set()
    document.skipped = earlier.skipped
    document.layers |= earlier.layers
    document.layers -= {"all_entities", "events"} - earlier.layers
    if "links" not in earlier.layers and not document.links:
        document.layers -= {"links"}
    entities = {(e.start, e.end, e.type): e for e in earlier.entities}
    document.entities = [entities.get((e.start, e.end, e.type), e) for e in document.entities]
    written = _as_written(document.events, earlier.events)
    taken, renamed, unset = {event.id for event in earlier.events}, {}, set()
    for event in document.events:
        name = event.id
        if old := written.get(name):
            _restore_facts(event, old)
            arguments = {(a.start, a.end, a.type, a.role): a for a in old.arguments}
            event.arguments = [
                arguments.get((a.start, a.end, a.type, a.role), a) for a in event.arguments
            ]
            event.id, event.sentence, event.confidence = old.id, old.sentence, old.confidence
            unset |= {(old.id, key) for key in PROPERTIES if getattr(old, key) is None}
        else:
            while event.id in taken:
                event.id += "+"
        renamed[name] = event.id
    positions = {event.id: index for index, event in enumerate(earlier.events)}
    if all(event.id in positions for event in document.events):
        document.events.sort(key=lambda event: positions[event.id])
    confidences = {(link.cause, link.effect): link.confidence for link in earlier.links}
    ends = [(renamed[link.cause], renamed[link.effect]) for link in document.links]
    document.links = [Link(*pair, confidences.get(pair)) for pair in ends]
    return unset


def _as_written(events: list[Event], earlier: list[Event]) -> dict[str, Event]:
    """What each event was, by its id. Those that share a trigger are told apart by their number."""
    waiting: dict[tuple[int, int, str], dict[str, Event]] = defaultdict(dict)
    for number, old in enumerate(earlier, 1):
        waiting[old.trigger.start, old.trigger.end, old.type][f"e{number}"] = old
    places = {e.id: waiting[e.trigger.start, e.trigger.end, e.type] for e in events}
    found = {name: same.pop(name) for name, same in places.items() if name in same}
    for name, same in places.items():
        if same and name not in found:
            found[name] = same.pop(next(iter(same)))
    return found


def _restore_facts(event: Event, old: Event) -> None:
    # A flag that is not set cannot tell "no" from "unknown".
    if not event.settlement and not old.settlement and event.measure == old.measure:
        event.settlement = old.settlement
    for name, span in old.origins.items():
        if getattr(event, name) != getattr(old, name) and event.origins.get(name) == span:
            del event.origins[name]  # it was the origin of the value before its correction

"""How an event's facts are spelt in brat, for writing and for reading.

Each name begins with `Fact_`, so that a user's own `Status` or `Country` is never taken for one.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from crudeoil_ee.corpora.brat.standoff import Line
from crudeoil_ee.document import FACTS, Event
from crudeoil_ee.event_types import MEASURES, STATUSES

_LABELS = {"measure": MEASURES, "status": STATUSES, "supply": ("less", "more")}
# Chosen from a menu. Other names are free text, which brat has only in notes.
IDS = ("commodity", "country")
_ID = re.compile(r"[A-Z][A-Z\d_]*")
_PREFIX = "Fact_"
_NOTED = re.compile(rf"\b{_PREFIX}(\w+) *[:=]((?:\\.|[^;\v])*)", re.IGNORECASE)


def declarations(ids: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """The lines of annotation.conf's [attributes]."""
    menus = {name: sorted(filter(_ID.fullmatch, ids[name])) for name in IDS}
    for name, labels in (*_LABELS.items(), *menus.items()):
        yield f"{_PREFIX}{name}\tArg:<EVENT>, Value:{'|'.join(labels)}"
    yield f"{_PREFIX}settlement\tArg:<EVENT>"


def attributes_and_note(event: Event, target: str) -> tuple[list[str], str]:
    """`target` is the event's id in brat."""
    attributes, noted = [], []
    for name in FACTS:
        if not (value := getattr(event, name)):
            continue
        if value is True:
            attributes.append(f"{_PREFIX}{name} {target}")
        elif name in _LABELS or (name in IDS and _ID.fullmatch(value)):
            attributes.append(f"{_PREFIX}{name} {target} {value}")
        else:
            escaped = re.sub(r"[;\\]", r"\\\g<0>", " ".join(value.split()))
            noted.append(f"{_PREFIX}{name}: {escaped}")
    return attributes, "; ".join(noted)


def read_attribute(event: Event, name: str, value: str, line: Line) -> None:
    """One that is no fact is passed over."""
    prefix, fact = name[: len(_PREFIX)], name[len(_PREFIX) :].lower()
    if prefix.title() == _PREFIX and fact in FACTS:
        _set(event, fact, value, line)


def read_note(event: Event, note: str, line: Line) -> None:
    for name, value in _NOTED.findall(note):
        if name.lower() not in FACTS:
            raise line.mistake(f"{_PREFIX}{name} is no fact; the facts are {', '.join(FACTS)}")
        _set(event, name.lower(), re.sub(r"\\(.)", r"\1", value.strip()), line)


def _set(event: Event, name: str, value: str, line: Line) -> None:
    labels = ("true", "false") if name == "settlement" else _LABELS.get(name)
    if labels:
        value = value.lower() or ("true" if name == "settlement" else "")
        if value not in labels:
            raise line.mistake(f'{_PREFIX}{name} is one of {", ".join(labels)}, not "{value}"')
    setattr(event, name, value == "true" if name == "settlement" else value or None)

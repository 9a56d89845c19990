"""The event table: its columns, and one row an event."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

import orjson

from crudeoil_ee import event_types
from crudeoil_ee.document import SEPARATOR, Argument, Document, Event
from crudeoil_ee.errors import needs_extra
from crudeoil_ee.figures import main_amount
from crudeoil_ee.values import families
from crudeoil_ee.values.mentions import day_of

if TYPE_CHECKING:
    import pandas

_CONTEXT = 750  # characters on each side of a trigger

_DOCUMENT: dict[str, type] = {"source": str, "id": str, "date": date, "published": str}
_EVENT: dict[str, type] = {
    "event": str,
    "type": str,
    "family": str,
    "measure": str,
    "direction": int,
    "impact": int,
    "status": str,
    "factual": bool,
    "commodity": str,
    "country": str,
    "change": float,
    "change_unit": str,
    "change_bound": str,
    "change_percent": float,
    "level": float,
    "level_unit": str,
    "settlement": bool,
    "volume": float,
    "volume_unit": str,
    "supply": str,
    "reported_by": str,
    "actor": str,
    "facility": str,
    "place": str,
    "confidence": float,
    "polarity": str,
    "modality": str,
    "intensity": str,
    "trigger": str,
}
_TRAILING: dict[str, type] = {"caused_by": str, "start": int, "end": int, "sentence": str}
_AMOUNT: dict[str, type] = {"amount": float, "unit": str}
_PERIOD: dict[str, type] = {"from": date, "to": date}

Row = list[Any]


class CarriedColumns(dict[str, type | None]):
    """The narrowest type that holds every value seen in each of the user's own columns."""

    def note(self, meta: Mapping[str, Any]) -> None:
        for name, value in meta.items():
            known, kind = self.setdefault(name, None), type(value)
            if value is None or value == "" or kind is known:
                continue
            if {known, kind} == {int, float}:
                self[name] = float
            else:
                self[name] = kind if known is None and kind in (bool, int, float) else str


class EventTable:
    """`columns` gives each column's type. Any cell may be None."""

    def __init__(self, roles: Iterable[str], carried: Mapping[str, type | None]) -> None:
        self.columns = _DOCUMENT | _EVENT
        roles = set(roles).difference(event_types.FIELD_ROLES)
        known = [role for role in event_types.ROLES if role in roles]
        self._roles = {role: _value_parts(role) for role in known + sorted(roles - set(known))}
        for role, parts in self._roles.items():
            name = self._add(role.lower(), "{}_role", str)
            for part, kind in parts.items():
                self._add(f"{name}_{part}", "{}_value", kind)
        self.columns |= _TRAILING
        self.own_width = len(self.columns)
        self._carried = {name: kind or str for name, kind in carried.items()}
        for name, kind in self._carried.items():
            self._add(name, "input_{}", kind)

    def _add(self, name: str, if_taken: str, kind: type) -> str:
        while name.lower() in map(str.lower, (*self.columns, *_TRAILING)):
            name = if_taken.format(name)
        self.columns[name] = kind
        return name

    def rows_of(self, document: Document) -> list[Row]:
        causes = defaultdict(list)
        for link in document.links:
            causes[link.effect].append(str(link.cause))
        day = day_of(document.published)
        name = None if document.id is None else str(document.id)
        carried = [_as(kind, document.meta.get(key)) for key, kind in self._carried.items()]
        return [
            [
                *(document.source, name, day, document.published),
                *_event_cells(event),
                *self._role_cells(event),
                _joined(causes.get(event.id, ())),
                *(event.trigger.start, event.trigger.end, sentence_of(event)),
                *carried,
            ]
            for event in document.events
        ]

    def _role_cells(self, event: Event) -> Row:
        by_role: dict[str, list[Argument]] = defaultdict(list)
        for argument in event.arguments:
            by_role[argument.role].append(argument)
        cells: Row = []
        for role, parts in self._roles.items():
            if role not in by_role:
                cells += [None] * (1 + len(parts))
                continue
            cells.append(_joined(argument.text for argument in by_role[role]))
            values = [argument.value for argument in by_role[role] if argument.value]
            if "amount" in parts:
                best = main_amount(values)
                cells += [_as(float, best.get("amount")), best.get("unit")]
            if "from" in parts:
                period = next((value for value in values if "from" in value), None)
                cells += [date.fromisoformat(period[end]) if period else None for end in _PERIOD]
        return cells


def roles_of(documents: Iterable[Document]) -> set[str]:
    """The roles of a table of these documents, where their model's schema is not at hand."""
    events = [event for document in documents for event in document.events]
    roles = {argument.role for event in events for argument in event.arguments}
    if not events or any(event.type in event_types.EVENT_TYPES for event in events):
        roles.update(event_types.ROLES)  # a filter must not fail because a role does not occur
    return roles


def _value_parts(role: str) -> dict[str, type]:
    if role not in event_types.ROLES:  # another model's role may hold either
        return _AMOUNT | _PERIOD
    if role in event_types.NUMERIC_ROLES:
        return _AMOUNT
    return _PERIOD if role in event_types.DATE_ROLES else {}


def _event_cells(event: Event) -> Row:
    change = main_amount(event.changes)
    cells = {
        "event": event.id,
        "family": families.family(event),
        "commodity": _joined(families.commodities(event)),
        "country": _joined(families.countries(event)),
        "change": change.get("amount"),
        "change_unit": change.get("unit"),
        "change_bound": change.get("bound"),
        "trigger": event.trigger.text,
    }
    return [
        _as(kind, cells[name] if name in cells else getattr(event, name))
        for name, kind in _EVENT.items()
    ]


def sentence_of(event: Event) -> str:
    """A text with no full stop is one sentence, which must not be repeated for every event."""
    text = event.sentence.text
    if len(text) <= 2 * _CONTEXT:
        return text
    at = event.trigger.start - event.sentence.start
    start, end = max(at - _CONTEXT, 0), at + _CONTEXT
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _joined(texts: Iterable[str]) -> str | None:
    return SEPARATOR.join(texts) or None


def _as(kind: type, value: Any) -> Any:
    if value is None or value == "":
        return None
    if kind is str and not isinstance(value, str):
        is_nested = isinstance(value, list | dict)
        return orjson.dumps(value, default=str).decode() if is_nested else str(value)
    return kind(value)


def to_pandas(documents: Iterable[Document] | Document) -> "pandas.DataFrame":
    """The event table as a data frame, with `Document.meta` in its last columns."""
    documents = [documents] if isinstance(documents, Document) else list(documents)
    carried = CarriedColumns()
    for document in documents:
        carried.note(document.meta)
    table = EventTable(roles_of(documents), carried)
    return data_frame(table.columns, (row for d in documents for row in table.rows_of(d)))


def data_frame(columns: Mapping[str, type], rows: Iterable[Row]) -> "pandas.DataFrame":
    with needs_extra("pandas", "to_pandas"):
        import pandas

    types = {str: "string", int: "Int64", float: "float64", bool: "boolean", date: "datetime64[s]"}
    types[datetime] = "datetime64[s, UTC]"
    frame = pandas.DataFrame(list(rows), columns=list(columns), dtype=object)
    return frame.astype({name: types[kind] for name, kind in columns.items()})

"""Incidents of the user's own event types, which are known by the names in their roles."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from crudeoil_ee.document import SEPARATOR, Event
from crudeoil_ee.event_types import DATE_ROLES, FIELD_ROLES
from crudeoil_ee.market.groups import commonest
from crudeoil_ee.market.incidents.stories import REAL
from crudeoil_ee.market.left_out import LeftOut
from crudeoil_ee.market.names import Name, are_alike, names_in
from crudeoil_ee.market.sightings import Sighting, count_articles, stated_periods
from crudeoil_ee.market.table import Row

# After so many days with no report, the same names are in a new incident.
_QUIET_DAYS = 30
# The incidents of one name that a mention is compared with.
_RECENT = 20


@dataclass(eq=False)
class _Incident:
    names: dict[str, frozenset[Name]] = field(default_factory=dict)
    sightings: list[Sighting] = field(default_factory=list)

    def fits(self, sighting: Sighting, names: dict[str, frozenset[Name]]) -> bool:
        """Some role has the same name in both, and none has different ones."""
        shared = [are_alike(names[role], self.names[role]) for role in names.keys() & self.names]
        quiet = sighting.article.day - self.sightings[-1].article.day
        return bool(shared) and all(shared) and quiet.days <= _QUIET_DAYS


def taught_rows(
    sightings: Iterable[Sighting], columns: dict[str, type], left_out: LeftOut[Event]
) -> list[Row]:
    """Adds a column for each role to `columns`, and counts in `left_out` what is in no row."""
    incidents: list[_Incident] = []
    recent: dict[tuple[str, str], deque[_Incident]] = defaultdict(lambda: deque(maxlen=_RECENT))
    for sighting in sorted(sightings, key=Sighting.order):
        event = sighting.event
        if event.status not in REAL if event.status else event.factual is False:
            left_out.add("only possible, forecast or denied", [event])
        elif not (names := _names(event)):
            left_out.add("too vague", [event])
        else:
            words = sorted({word for own in names.values() for name in own for word in name})
            known = (one for word in words for one in reversed(recent[event.type, word]))
            incident = next((one for one in known if one.fits(sighting, names)), None)
            if incident is None and _is_long_past(sighting):
                left_out.add("long past", [event])
                continue
            if incident is None:
                incidents.append(incident := _Incident())
            incident.names = names | incident.names
            incident.sightings.append(sighting)
            for word in words:
                if incident not in recent[event.type, word]:
                    recent[event.type, word].append(incident)
    events = (sighting.event for incident in incidents for sighting in incident.sightings)
    names_of = {}
    for role in sorted({role for event in events for role in _own_roles(event)}):
        names_of[role] = role.lower() + "_role" * (role.lower() in columns)
        columns[names_of[role]] = str
    return [_row(incident.sightings, names_of) for incident in incidents]


def _is_long_past(sighting: Sighting) -> bool:
    ends = [period[1] for period in stated_periods(sighting.event)]
    return bool(ends) and (sighting.article.day - max(ends)).days > _QUIET_DAYS


def _own_roles(event: Event) -> dict[str, str]:
    """The words of each role that no field of the event holds."""
    texts = defaultdict(list)
    for argument in event.arguments:
        if argument.role not in (*DATE_ROLES, *FIELD_ROLES):
            texts[argument.role].append(" ".join(argument.text.split()))
    return {role: SEPARATOR.join(dict.fromkeys(words)) for role, words in texts.items()}


def _names(event: Event) -> dict[str, frozenset[Name]]:
    """By role: its proper names, or else its countries. An amount is no name."""
    names = {}
    for role in {argument.role for argument in event.arguments} - {*DATE_ROLES, "REPORTER"}:
        own = [a for a in event.arguments if a.role == role and "amount" not in (a.value or ())]
        places = [a.value["id"] for a in own if a.type == "COUNTRY" and a.value and "id" in a.value]
        proper = frozenset(name for argument in own for name in names_in(argument.text))
        if found := proper | {frozenset([place]) for place in places}:
            names[role] = found
    return names


def _row(sightings: Sequence[Sighting], columns: dict[str, str]) -> Row:
    events = [sighting.event for sighting in sightings]
    roles = [_own_roles(event) for event in events]
    volume = commonest((e.volume, e.volume_unit) for e in events if e.volume) or (None, None)
    cells = {
        "kind": events[0].type,
        **{
            name: commonest(getattr(event, name) for event in events)
            for name in ("facility", "place", "country", "actor", "commodity")
        },
        **dict(zip(("volume", "volume_unit"), volume, strict=True)),
        "status": "planned" if all(event.status == "planned" for event in events) else "actual",
        "first_report": sightings[0].article.day,
        "last_report": sightings[-1].article.day,
        "sightings": count_articles(sightings),
        **{name: commonest(own.get(role) for own in roles) for role, name in columns.items()},
    }
    best = max(sightings, key=lambda one: (len(one.event.arguments), one.event.confidence or 0))
    return Row(cells, best, sightings)

"""Which column of the signals table an event is counted in."""

from crudeoil_ee.document import Event
from crudeoil_ee.event_types import BALANCES, EVENT_TYPES, INCIDENTS, SITUATION_TYPES
from crudeoil_ee.values.families import MOVING_FAMILIES, family

MOVES = tuple(f"{name}_{way}" for name in MOVING_FAMILIES for way in ("up", "down"))
SITUATIONS = tuple(label.lower() for label in (*BALANCES, *SITUATION_TYPES))
INCIDENT_SIGNALS = tuple(label.lower() for label in INCIDENTS)
SIDES = {1: "bullish", -1: "bearish"}

# A column's name is a signal and one of these. What simply happened has no suffix.
STATUSES = ("", "_eased", "_forecast", "_denied")
UNRATED = "_unrated"

_WAYS = {1: "up", -1: "down", 0: "flat", None: ""}


def way(event: Event) -> str:
    """Which way something moved, or nothing. A glut or a shortage is a state, not a move."""
    return "" if event.type in BALANCES else _WAYS[event.direction]


def column_of(event: Event) -> str | None:
    signal = _signal(event)
    return signal + _status(event) if signal else None


def taught_signal(event: Event) -> str | None:
    """For a type of the user's own. The prefix keeps it apart from every fixed column."""
    return None if event.type in EVENT_TYPES else f"own_{event.type.lower()}"


def _signal(event: Event) -> str | None:
    if (move := f"{family(event)}_{way(event)}") in MOVES:
        return move
    if event.type in BALANCES or event.type in INCIDENTS:
        return event.type.lower()
    # A company's strong growth says nothing of the economy.
    if event.type in SITUATION_TYPES and not (event.direction and family(event) == "other"):
        return event.type.lower()
    return taught_signal(event)


def _status(event: Event) -> str:
    if event.status == "denied" or (event.polarity == "NEGATIVE" and not event.status):
        return "_denied"
    if event.factual is None:
        return UNRATED
    if not event.factual:
        return "_forecast"
    # Sanctions that are lifted must not count as sanctions.
    return "_eased" if event.intensity == "EASED" else ""

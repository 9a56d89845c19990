"""How labels and values are put to a reader."""

from datetime import date

from crudeoil_ee.document import PROPERTIES, Document, Event, Value
from crudeoil_ee.market.signals.columns import way
from crudeoil_ee.values.families import family

HEADLINE_LIMIT = 200

# A page's word for each marked property. It is also the class that styles it.
NOTES = {
    "NEGATIVE": "negated",
    "OTHER": "hypothetical",
    "EASED": "eased",
    "INTENSIFIED": "intensified",
}
_BARE_MOVES = {"up": "Rise", "down": "Fall", "flat": "No change"}
_BOUNDS = {"above": "> ", "below": "< ", "about": "≈ "}


def plain(label: str) -> str:
    """FINAL_VALUE as "Final value"."""
    return label.replace("_", " ").capitalize()


def event_name(event: Event) -> str:
    """A name like "Price down", since the type is the same for a fall in anything."""
    moved = way(event)
    if moved and family(event) == "other":
        return _BARE_MOVES[moved]
    return f"{family(event).split('-')[0].capitalize()} {moved}" if moved else plain(event.type)


def notes(event: Event) -> list[str]:
    labels = (getattr(event, name) for name in PROPERTIES)
    return [NOTES[label] for label in labels if label in NOTES]


def value_text(value: Value | None, *, signed: bool = False) -> str:
    if not value:
        return ""
    if "id" in value:
        return str(value["id"])
    if "from" in value:
        return _days(date.fromisoformat(value["from"]), date.fromisoformat(value["to"]))
    if value.get("amount") is None:
        return ""
    amounts = [value["low"], value["high"]] if "low" in value else [value["amount"]]
    numbers = " to ".join(f"{amount:{'+' * signed},.15g}" for amount in amounts).replace("-", "−")
    unit = value.get("unit") or ""
    return _BOUNDS.get(value.get("bound", ""), "") + numbers + " " * (unit not in ("", "%")) + unit


def _days(first: date, last: date) -> str:
    start, end = ([str(day.day), f"{day:%b}", str(day.year)] for day in (first, last))
    while start and start[-1] == end[len(start) - 1]:
        start.pop()
    return " – ".join(" ".join(parts) for parts in (start, end) if parts)


def headline_end(document: Document) -> int:
    """Where the headline ends, or 0. It is a short first line with a blank one after it."""
    lines = document.text[: HEADLINE_LIMIT + 4].splitlines()
    return len(lines[0]) if len(lines) > 2 and not lines[1].strip() else 0

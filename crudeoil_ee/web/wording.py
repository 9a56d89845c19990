"""The names that a page gives to events, ids and dates."""

from datetime import date
from functools import lru_cache

from crudeoil_ee.document import Argument, Document, Entity, Event
from crudeoil_ee.market.signals.columns import way
from crudeoil_ee.outputs.wording import amount_text
from crudeoil_ee.values.date_phrases import read_phrase
from crudeoil_ee.values.families import family
from crudeoil_ee.values.phrases import LONGEST_SPAN, word_set

HEADLINE_LIMIT = 200

_BARE_MOVES = {"up": "Rise", "down": "Fall", "flat": "No change"}
_POSITIONS = {"POSITION_HIGH": "high", "POSITION_LOW": "low", "LEVEL": "level"}
_ACRONYMS = word_set("WTI WTS LLS WCS ESPO OPEC LPG NGL LNG TTF NBP JKM")
_PROPER_NAMES = {
    "WTI_MIDLAND": "WTI Midland",
    "ARAB_LIGHT": "Arab Light",
    "BONNY_LIGHT": "Bonny Light",
    "HENRY_HUB": "Henry Hub",
    "BAKER_HUGHES": "Baker Hughes",
    "POLL": "Poll",
}
_ANY_DAY = date(2000, 6, 15)


@lru_cache(maxsize=1024)
def plain(label: str) -> str:
    """FINAL_VALUE as "Final value"."""
    text = " ".join(word if word in _ACRONYMS else word.lower() for word in label.split("_"))
    return text[:1].upper() + text[1:]


def display_name(field: str, value: str) -> str:
    """An id as it is written in prose. A name that was taken from the text stays as it is."""
    if field in ("commodity", "reported_by") and value in _PROPER_NAMES:
        return _PROPER_NAMES[value]
    return plain(value) if field in ("commodity", "measure", "supply", "impact") else value


def event_name(event: Event) -> str:
    """A name like "Exports down", since the type is the same for a fall in anything."""
    state = way(event) or _POSITIONS.get(event.type)
    if not state:
        return plain(event.type)
    subject = event.measure if event.measure not in (None, "other") else family(event).split("-")[0]
    if subject == "other":
        return _BARE_MOVES.get(state, plain(state))
    return plain(f"{subject}_{state}")


def mention_text(mention: Entity | Argument, published: date | None) -> str:
    """Its value or, for a date that has none, the reason."""
    value = mention.value
    if not value:
        return _why_no_date(mention.text, published) if mention.type == "DATE" else ""
    if "from" in value:
        return days_text(date.fromisoformat(value["from"]), date.fromisoformat(value["to"]))
    return amount_text(value) or str(value.get("id", ""))


def _why_no_date(words: str, published: date | None) -> str:
    readings = read_phrase(words[:LONGEST_SPAN].lower(), published or _ANY_DAY)
    if readings and not published:
        return "no value without the article’s date"
    if readings and readings.behind != readings.ahead:
        return f"could be {days_text(*readings.behind)} or {days_text(*readings.ahead)}"
    return "the sentence does not fix its days"


def days_text(first: date, last: date) -> str:
    start, end = ([str(day.day), f"{day:%b}", str(day.year)] for day in (first, last))
    while start and start[-1] == end[len(start) - 1]:
        start.pop()
    return " – ".join("\xa0".join(parts) for parts in (start, end) if parts)


def headline_end(document: Document) -> int:
    """Where the headline ends, or 0. It is a short first line with a blank one after it."""
    lines = document.text[: HEADLINE_LIMIT + 4].splitlines()
    return len(lines[0]) if len(lines) > 2 and not lines[1].strip() else 0

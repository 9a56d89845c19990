"""An event's family and subjects, also for a model that gives no measure."""

import re

from crudeoil_ee.document import Event, Value
from crudeoil_ee.event_types import (
    BALANCES,
    DIRECTIONS,
    GEOPOLITICAL,
    INCIDENTS,
    MOVEMENTS,
    WORRIES,
)
from crudeoil_ee.figures import main_amount
from crudeoil_ee.values.commodities import commodity_ids
from crudeoil_ee.values.countries import PLACE_TYPES, country_ids
from crudeoil_ee.values.phrases import LONGEST_SPAN, distinct

MACRO = "macro-economic"
MOVING_FAMILIES = ("price", "supply", "demand", "inventory")
FAMILIES = (*MOVING_FAMILIES, MACRO, "geopolitical", "other")

_OF_MEASURE = {
    "price": "price",
    "spread": "price",
    "production": "supply",
    "exports": "supply",
    "rigs": "supply",
    "imports": "demand",
    "demand": "demand",
    "refining": "demand",
    "inventory": "inventory",
}
_OF_WORDS = {
    "price": re.compile(r"pric|futures|contract|benchmark"),
    "inventory": re.compile(r"inventor|stock|storage|draw|build"),
    "demand": re.compile(r"demand|consum"),
    "imports": re.compile(r"import"),
    "exports": re.compile(r"export"),
    "production": re.compile(r"suppl|production|output|generation"),
    "rigs": re.compile(r"\brigs?\b"),
}


def family(event: Event) -> str:
    """One of `FAMILIES`. Types that are not the bundled model's are "other"."""
    if event.type in GEOPOLITICAL:
        return "geopolitical"
    if event.type in INCIDENTS or (event.type in BALANCES and event.measure != "other"):
        return "supply"
    if event.type not in DIRECTIONS and event.type not in WORRIES:
        return "other"
    if event.measure in _OF_MEASURE:
        return _OF_MEASURE[event.measure]
    items = {argument.type for argument in event.arguments if argument.role == "ITEM"}
    if items == {"ECONOMIC_ITEM"}:
        return MACRO
    return "other" if event.measure else _family_by_words(event, has_item=bool(items))


def _family_by_words(event: Event, *, has_item: bool) -> str:
    attributes = [argument.text for argument in event.arguments if argument.role == "ATTRIBUTE"]
    if measure := measure_named(" ".join(attributes or [event.trigger.text])):
        return _OF_MEASURE[measure]
    is_quoted = has_item or any(item.type in ("MONEY", "PRICE_UNIT") for item in event.arguments)
    return "price" if is_quoted and not attributes and event.type in MOVEMENTS else "other"


def measure_named(words: str) -> str | None:
    return next((name for name, found in _OF_WORDS.items() if found.search(words.lower())), None)


def direction(event: Event) -> int | None:
    return event.direction


def signed_changes(event: Event) -> list[Value]:
    return event.changes


def signed_change(event: Event) -> Value | None:
    return main_amount(event.changes) or None


def commodities(event: Event) -> list[str]:
    """The event's commodity; from a model that gives none, those among the arguments."""
    if event.measure:
        return [event.commodity] if event.commodity else []
    return distinct(
        id
        for argument in event.arguments
        if argument.type == "COMMODITY"
        for id in _ids(argument.value, commodity_ids(argument.text[:LONGEST_SPAN]))
    )


def countries(event: Event) -> list[str]:
    """The event's country. A dispute has all its parties, as has any event from a model that gives
    no country. "U.S. crude" may be marked as one commodity: its stocks and flows are that
    country's, while its price is WTI's."""
    found = [event.country] if event.country else []
    if event.measure and event.type not in GEOPOLITICAL:
        return found
    for argument in event.arguments:
        name = argument.text[:LONGEST_SPAN]
        if argument.type in PLACE_TYPES and argument.role != "REPORTER":
            found += _ids(argument.value, country_ids(name, argument.type))
        elif argument.type == "COMMODITY" and (owners := country_ids(name, "NATIONALITY")):
            found += owners if family(event) != "price" else ()
    return distinct(found)


def _ids(value: Value | None, named: tuple[str, ...]) -> tuple[str, ...]:
    """A span such as "U.S.-China" has no one value, and still names both."""
    if value and "id" in value:
        return (value["id"],)
    return named if len(named) > 1 else ()

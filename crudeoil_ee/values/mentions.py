"""Gives each entity and argument of a document its value."""

from datetime import date

from crudeoil_ee.document import Argument, Document, Entity, Value
from crudeoil_ee.values.amounts import read_amount
from crudeoil_ee.values.commodities import read_commodity
from crudeoil_ee.values.countries import PLACE_TYPES, read_country
from crudeoil_ee.values.dates import read_date

# The corpus mixes these types up, so the unit always comes from the text.
AMOUNT_TYPES = frozenset(
    {"MONEY", "NUMBER", "PERCENT", "PRICE_UNIT", "PRODUCTION_UNIT", "QUANTITY"}
)
_DATE_TYPES = frozenset({"DATE", "DURATION"})


def add_values(document: Document) -> None:
    """Fills `value` on entities and arguments, in place. It is None wherever it is not sure."""
    text = document.text
    today = day_of(document.published)
    arguments = [argument for event in document.events for argument in event.arguments]
    contracts = {argument.start for argument in arguments if argument.role == "CONTRACT_DATE"}
    known: dict[tuple[int, int, str], Value | None] = {}
    for entity in document.entities:
        entity.value = _read(text, entity, today, contracts)
        known[entity.start, entity.end, entity.type] = entity.value
    for argument in arguments:
        key = argument.start, argument.end, argument.type
        value = known[key] if key in known else _read(text, argument, today, contracts)
        argument.value = dict(value) if value else None


def _read(
    text: str, mention: Entity | Argument, today: date | None, contracts: set[int]
) -> Value | None:
    kind = mention.type
    if kind == "COMMODITY":
        return read_commodity(text, mention.start, mention.end)
    if kind in AMOUNT_TYPES:
        return read_amount(text, mention.start, mention.end)
    if kind in _DATE_TYPES:
        contract = mention.start in contracts
        return read_date(text, mention.start, mention.end, today=today, contract=contract)
    if kind in PLACE_TYPES:
        return read_country(text, mention.start, mention.end, kind=kind)
    return None


def day_of(published: str | None) -> date | None:
    """The day as it is written: "Tuesday" is the writer's Tuesday, not UTC's."""
    try:
        return date.fromisoformat(published[:10]) if published else None
    except ValueError:
        return None

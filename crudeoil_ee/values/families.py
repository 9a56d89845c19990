"""What the oil labels mean, for code that must not name one. Other labels are family "other"."""

from crudeoil_ee.document import Event, Value
from crudeoil_ee.values.commodities import commodity_ids
from crudeoil_ee.values.countries import PLACE_TYPES, country_ids
from crudeoil_ee.values.phrases import LONGEST_SPAN, distinct
from crudeoil_ee.values.subjects import named_topics, what_moves, what_worries
from crudeoil_ee.values.topics import MACRO

MOVING_FAMILIES = ("price", "supply", "demand", "inventory")
FAMILIES = (*MOVING_FAMILIES, MACRO, "geopolitical", "other")

ROLES = (
    "ITEM",
    "ATTRIBUTE",
    "TYPE",
    "DIFFERENCE",
    "INITIAL_VALUE",
    "FINAL_VALUE",
    "REFERENCE_POINT",
    "INITIAL_REFERENCE_POINT",
    "CONTRACT_DATE",
    "DURATION",
    "SUPPLIER_CONSUMER",
    "PLACE",
    "IMPOSER",
    "IMPOSEE",
    "IMPACTED_COUNTRIES",
    "PARTICIPATING_COUNTRIES",
    "FORECASTER",
    "FORECAST",
    "SITUATION",
    "ACTIVITY",
)
NUMERIC_ROLES = ("DIFFERENCE", "INITIAL_VALUE", "FINAL_VALUE")
DATE_ROLES = ("REFERENCE_POINT", "INITIAL_REFERENCE_POINT", "CONTRACT_DATE")

# A high or a low is a level, not a move: "fell from a session high" is one fall and no rise.
_MOVEMENTS = {
    "MOVEMENT_UP_GAIN": 1,
    "MOVEMENT_DOWN_LOSS": -1,
    "MOVEMENT_FLAT": 0,
    "CAUSE_MOVEMENT_UP_GAIN": 1,
    "CAUSE_MOVEMENT_DOWN_LOSS": -1,
    "GROW_STRONG": 1,
    "SLOW_WEAK": -1,
    "POSITION_HIGH": None,
    "POSITION_LOW": None,
}
_BALANCES = {"OVERSUPPLY": 1, "SHORTAGE": -1}
_GEOPOLITICAL = ("CIVIL_UNREST", "EMBARGO", "GEOPOLITICAL_TENSION", "PROHIBITING", "TRADE_TENSIONS")
_WORRIES = ("CRISIS", "NEGATIVE_SENTIMENT")
EVENT_TYPES = (*_MOVEMENTS, *_BALANCES, *_GEOPOLITICAL, *_WORRIES)
BALANCE_TYPES = tuple(_BALANCES)
# The macro-economic and geopolitical types, which a table of signals counts one by one.
SITUATION_TYPES = ("GROW_STRONG", "SLOW_WEAK", *_WORRIES, *_GEOPOLITICAL)

_OPPOSITE = {"above": "below", "below": "above", "about": "about"}


def family(event: Event) -> str:
    """One of `FAMILIES`. It reads units, so call it after `add_values`."""
    if event.type in _MOVEMENTS:
        return what_moves(event)
    if event.type in _GEOPOLITICAL:
        return "geopolitical"
    if event.type in _BALANCES:
        return MACRO if named_topics(event) == [MACRO] else "supply"
    if event.type in _WORRIES:
        return what_worries(event)
    return "other"


def direction(event: Event) -> int | None:
    """1 for up, -1 for down, 0 for flat, None for an event that is no move. Polarity is apart."""
    return _MOVEMENTS.get(event.type, _BALANCES.get(event.type))


def signed_changes(event: Event) -> list[Value]:
    """Every DIFFERENCE that has an amount, in the text's order, with the event's sign."""
    sign = direction(event)
    if sign is None:
        return []
    return [
        _signed(argument.value, sign)
        for argument in sorted(event.arguments, key=lambda argument: argument.start)
        if argument.role == "DIFFERENCE" and argument.value and "amount" in argument.value
        # "Steady, 5 cents off" does not say which way unless the number does.
        if sign or argument.value["amount"] <= 0
    ]


def signed_change(event: Event) -> Value | None:
    """One of `signed_changes`: of "43 cents, or 0.6%", the one in money or barrels."""
    changes = signed_changes(event)
    return min(changes, key=lambda c: (c["unit"] is None, c["unit"] == "%"), default=None)


def _signed(value: Value, sign: int) -> Value:
    if sign * value["amount"] >= 0:
        return dict(value)
    signed = value | {"amount": -value["amount"]}
    if "bound" in value:
        signed["bound"] = _OPPOSITE[value["bound"]]
    if "low" in value:
        signed["low"], signed["high"] = -value["high"], -value["low"]
    return signed


def commodities(event: Event) -> list[str]:
    """The ids of the commodities among the arguments."""
    return distinct(
        id
        for argument in event.arguments
        if argument.type == "COMMODITY"
        for id in _ids(argument.value, commodity_ids(argument.text[:LONGEST_SPAN]))
    )


def countries(event: Event) -> list[str]:
    """The codes of the countries among the arguments. "U.S. crude" may be marked as one commodity:
    its stocks and flows are that country's, while its price is WTI's."""
    found: list[str] = []
    for argument in event.arguments:
        name = argument.text[:LONGEST_SPAN]
        if argument.type in PLACE_TYPES:
            found += _ids(argument.value, country_ids(name, argument.type))
        elif argument.type == "COMMODITY" and (owners := country_ids(name, "NATIONALITY")):
            found += owners if family(event) != "price" else ()
    return distinct(found)


def _ids(value: Value | None, named: tuple[str, ...]) -> tuple[str, ...]:
    """A span such as "U.S.-China" has no one value, and still names both."""
    if value and "id" in value:
        return (value["id"],)
    return named if len(named) > 1 else ()

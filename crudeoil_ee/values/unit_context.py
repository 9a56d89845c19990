"""What the sentence or article adds to a unit: whose currency it is, or that it is a rate."""

import re

from crudeoil_ee.values.commodities import commodity_ids
from crudeoil_ee.values.countries import COUNTRIES
from crudeoil_ee.values.currencies import CURRENCIES, SHARED_BY, SYMBOLS
from crudeoil_ee.values.phrases import split_words
from crudeoil_ee.values.rates import period_before
from crudeoil_ee.values.units import NO_FLOWS, PERIODS

# How far from an amount a country's name says whose currency it is, in characters.
_REACH = 1000
_SENTENCE_END = re.compile(r"\. |\n\n")
_POUNDS_OF = re.compile(r"pounds? of ((?:[a-z]+ ?){1,2})")
_WEIGHED = re.compile(
    r"\b(?:produc|output|capacity|mined|weigh|kilo|demand|consum|inventor|stockpil)"
)
_PAID = re.compile(
    r"[$€£]|\b(?:share|price|profit|earning|revenue|cost|debt|dividend|invest|worth|valu|pay|paid"
    r"|spend|loss|sterling|deal)"
)
_CENTS_THEN_LEVEL = re.compile(
    r"(?:cents?|\dc)(?:, or [^,]{1,16},)?(?: [a-z]+){,3} (?:to|at) ([A-Z]{1,2}\$|\$[A-Z]+|€|R)\d"
)


def unit_in_context(unit: str, text: str, start: int, end: int) -> str:
    """`unit` is what was read at text[start:end]."""
    name, slash, per = unit.partition("/")
    if name == "pound" and (not per or per in PERIODS.values()):
        is_money = _are_pounds_money(text, start, end)
        if is_money is None:
            return unit
        name = name if is_money else "lb"
    if name == "USD":
        name = _owner_of_cents(text, start, end)
    elif name in SHARED_BY:
        name = _currency_named_nearby(name, text, start)
    elif not (per or name in CURRENCIES or name in NO_FLOWS):
        period = period_before(text, start, end)
        return f"{name}/{period}" if period else name
    return name + slash + per


def _currency_named_nearby(name: str, text: str, start: int) -> str:
    """The code of the one country that is named nearby and uses the name, or else the name."""
    words = split_words(text[max(0, start - _REACH) : start + _REACH])
    named = {id for id, _, _ in COUNTRIES.scan(words)}
    if name == "pound":  # news from anywhere converts into sterling
        named.add("GB")
    codes = [code for country, _, code in SHARED_BY[name] if country in named]
    return codes[0] if len(codes) == 1 else name


def _are_pounds_money(text: str, start: int, end: int) -> bool | None:
    """None if the sentence speaks of both money and weight, or of neither."""
    goods = _POUNDS_OF.search(text, start, end + 40)
    if goods and goods.start() <= end + 1 and commodity_ids(goods[1]):
        return False
    before = _SENTENCE_END.split(text[max(0, start - 120) : start])[-1].lower()
    is_conversion = before.endswith("(")
    is_paid = is_conversion or bool(_PAID.search(before + text[end : end + 4]))
    return None if is_paid == bool(_WEIGHED.search(before)) else is_paid


def _owner_of_cents(text: str, start: int, end: int) -> str:
    """In "up 12 cents at C$5.40", the cents are Canadian."""
    level = _CENTS_THEN_LEVEL.search(text, start, end + 48)
    if not level or level.start() > end + 1:
        return "USD"
    return SYMBOLS.get(level[1]) or SYMBOLS.get(level[1].lower(), "USD")

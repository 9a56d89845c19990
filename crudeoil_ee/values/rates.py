"""Finds what an amount is per: a measure for a price, and a period for a flow."""

import re

from crudeoil_ee.values.currencies import CURRENCIES
from crudeoil_ee.values.numbers import NUMBER_WORDS, past_hyphen
from crudeoil_ee.values.phrases import word_set
from crudeoil_ee.values.units import MEASURES, PERIODS

# What an amount is per, where the text gives something that is not known.
UNKNOWN = "?"

_ADVERBS = {"daily": "d", "weekly": "wk", "monthly": "mo", "yearly": "yr", "annually": "yr"}
_ADVERBS |= {"annual": "yr", "p.a": "yr"}
_LINKS = word_set("a an per / each every")
_FUNCTION_WORDS = word_set(
    """in on at to from for by with into over under since during through via than that which as but
    or while when after before last this next is was were are will would has had have compared
    versus up down of the so its their"""
)
_NO_GOODS = _FUNCTION_WORDS | _LINKS | _ADVERBS.keys() | NUMBER_WORDS.keys()
_MOST_GOODS_WORDS = 6
# Headlines leave "of" out before these.
_PLAIN_GOODS = word_set("crude oil gas lng lpg coal steel ore")
_FLOWS = word_set(
    """output production capacity throughput runs exports imports shipments supply supplies demand
    consumption flow flows rate sales purchases deliveries quota quotas volume volumes"""
)
_PUBLICATIONS = word_set("newspaper paper news mail telegraph times star report data")
_RELATIVE_TIME = word_set("earlier later ago before after prior ahead")
_STARTS_A_PHRASE = word_set("this in on last today than")

_ADJECTIVE = re.compile(r"\b(?:daily|weekly|monthly|yearly|annual)\b(?! (?:basis|record|terms))")
_CLAUSE_START = re.compile(r"[;:*(\n]|[.,] | - ")
# After one of these, an amount is no longer the flow's.
_OTHER_SUBJECTS = word_set(
    """while but which that as when after with than if because said showed shows data report figures
    stocks inventories stockpiles reserves storage total totals growth"""
)
_FLOW_SIZES = word_set("average high low record peak target level")
_HEDGES = word_set("about around nearly almost some roughly approximately over just only a an")
_IN_ONE_PERIOD = re.compile(r"(?: of(?: [a-z]+){1,3})? (?:in (?:[A-Z]|\d{4})|(?:last|this) [wmy])")


def read_goods(tokens: list[str], start: int) -> tuple[list[str], int]:
    """The words of "of Russian crude and condensate", and the position after them."""
    if tokens[start] in _PLAIN_GOODS:
        first = start
    elif tokens[start] == "of":
        first = start + 1 + (tokens[start + 1] == "the")
    else:
        return [], start
    at = first
    while at < first + _MOST_GOODS_WORDS and _is_goods(tokens[at]):
        at += 1
    while at > first and tokens[at - 1] in ("and", "-"):
        at -= 1
    return tokens[first:at], at


def _is_goods(token: str) -> bool:
    return token not in _NO_GOODS and (token.isalpha() or token in ("u.s.", "-"))


def read_per(tokens: list[str], start: int, unit: str | None) -> tuple[str | None, int]:
    """Reads "a barrel", "/d" or "of crude daily". If there is none, the position stays."""
    at = _past_brackets(tokens, start + (tokens[start] == ")"))
    is_money = unit is None or unit in CURRENCIES
    if unit and "/" in unit:
        # "1 million bpd a year" grows by that much; its unit stays.
        return None, start
    goods, at = read_goods(tokens, at) if unit else ([], at)
    at = _past_brackets(tokens, at)
    at = past_hyphen(tokens, at + (tokens[at] == "average"))
    link = tokens[at]
    if link in _ADVERBS:
        is_rate = unit and _is_adverb_of_a_rate(tokens, at, is_money=is_money)
        return (_ADVERBS[link], at + 1) if is_rate else (None, start)
    if link == "pb" and is_money:
        return "bbl", at + 1
    if link not in _LINKS:
        return None, start
    at = past_hyphen(tokens, at + 1)
    measure, after = MEASURES.match(tokens, at)
    if measure and (is_money or measure in ("acre", "ha")):
        return measure, after
    period = PERIODS.get(tokens[at])
    if period is None:
        is_unknown = link == "per" or (link == "/" and not goods)
        return (UNKNOWN, at) if is_unknown else (None, start)
    if link == "a" and tokens[at + 1] in _RELATIVE_TIME:
        # "5 million barrels a year earlier" is no rate; "barrels a day before the war" is one.
        daily_flow = period == "d" and not is_money and tokens[at + 1] != "ago"
        if not daily_flow or (
            tokens[at + 1] in ("earlier", "later") and tokens[at + 2] not in _STARTS_A_PHRASE
        ):
            return None, start
    return period, at + 1


def _past_brackets(tokens: list[str], at: int) -> int:
    """As in "450 yuan ($65) a tonne"."""
    is_aside = tokens[at] == "(" and ")" in tokens[at : at + 6]
    return tokens.index(")", at) + 1 if is_aside else at


def _is_adverb_of_a_rate(tokens: list[str], at: int, *, is_money: bool) -> bool:
    """In "a 5 million barrel weekly build" and "a $2 daily gain", it belongs to the next noun."""
    word, following = tokens[at : at + 2]
    if word in ("annually", "p.a") or not _is_goods(following) or following == "and":
        return True
    if is_money or not _PUBLICATIONS.isdisjoint(tokens[at + 1 : at + 3]):
        return False
    return word == "daily" or not _FLOWS.isdisjoint(tokens[at + 1 : at + 3])


def period_before(text: str, start: int, end: int) -> str | None:
    """The period of the quantity at text[start:end], from words such as "daily output rose to"."""
    clause = text[max(0, start - 110) : start].lower()
    if "ly " not in clause and "annual " not in clause:
        return None
    clause = _CLAUSE_START.split(clause.replace("u.s. ", "us "))[-1]
    if not (adjectives := list(_ADJECTIVE.finditer(clause))):
        return None
    period, words = _ADVERBS[adjectives[-1][0]], clause[adjectives[-1].end() :].split()
    # "Monthly exports fell to 2 million tonnes in May" gives May's total.
    if period != "d" and _IN_ONE_PERIOD.match(text, end):
        return None
    is_average = period == "d" and clause.endswith("average ", 0, adjectives[-1].start())
    nouns = _FLOWS | (_FLOW_SIZES if is_average else {"average"} if period == "d" else set())
    if period in ("wk", "mo"):  # such reports' "supplies" are stocks
        nouns -= {"supply", "supplies"}
    noun = next((at for at, word in enumerate(words[:4]) if word in nouns), None)
    if noun is None or not _OTHER_SUBJECTS.isdisjoint(words) or "of" in words[:noun]:
        return None
    gap = [word for word in words[noun:] if word not in _HEDGES]
    # "Of" gives the size of the noun before it, and "and" may start a clause.
    is_others = gap[-1] == "of" and gap[-2] not in _FLOWS | _FLOW_SIZES
    return None if is_others or "and" in gap[:-1] else period

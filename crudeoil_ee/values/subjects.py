"""What it is that moves in an event: a price, a flow, a stock, the economy or something else."""

import re

from crudeoil_ee.document import Argument, Event
from crudeoil_ee.values.commodities import COMMODITY_NAMES
from crudeoil_ee.values.phrases import LONGEST_SPAN, Phrases, split_words, word_at, word_set

MACRO = "macro-economic"

# Besides families: "commodity" is a thing with a price; "stocks" are barrels or shares; "market"
# says nothing alone; and "move" is an earlier move, as in "trimmed gains".
_NOUNS = Phrases(
    {
        "price": "price, prices, pricing, futures, contract, contracts, benchmark, benchmarks, "
        "a barrel, per barrel, a gallon, an ounce, front month, session high, session low",
        "supply": "supply, supplies, production, output, outputs, export, exports, shipments, "
        "loadings, cargoes, flows, rig, rigs, drilling, pumping, pumped, quota, quotas, capacity, "
        "shale, oil fields, glut, oversupply, surplus",
        "demand": "demand, consumption, use, usage, need, needs, appetite, import, imports, "
        "purchases, throughput, throughputs, refinery runs, crude runs, deliveries",
        "inventory": "inventory, inventories, stockpile, stockpiles, stockpiling, storage, "
        "petroleum reserve, strategic reserves",
        "stocks": "stock, stocks",
        "commodity": ", ".join(COMMODITY_NAMES.values())
        + ", commodity, commodities, fuel, fuels, gas, energy, grades, bullion",
        MACRO: "economy, economies, economic, gdp, gross domestic, recession, inflation, cpi, "
        "consumer price, consumer prices, producer price, producer prices, price index, house, "
        "home, housing, employment, unemployment, jobs, job, jobless, payrolls, labor, labour, "
        "hiring, wages, personal income, manufacturing, factory, industrial, pmi, index, indexes, "
        "indices, sector, retail sales, consumer spending, personal spending, confidence, "
        "durable goods, trade data, trade deficit, trade surplus, global trade, global growth, "
        "dollar, greenback, greenbacks, currency, currencies, euro, yen, yuan, sterling, rouble, "
        "ruble, rupee, peso, loonie, interest rate, interest rates, rate cut, rate cuts, "
        "rate hike, rate hikes, bond, bonds, yield, yields, treasury, treasuries, debt, credit, "
        "borrowing, financial, banking, stimulus, equity, equities, stock market, stock markets, "
        "stock futures, stock prices, stock index, wall street, wall st, dow, nasdaq, s p 500, "
        "nikkei, ftse, dax, kospi",
        "other": "shares, share, stock price, energy stocks, revenue, revenues, profit, profits, "
        "earnings, income, cost, costs, spending, investment, investments, budget, margin, "
        "margins, spread, spreads, differential, differentials, premium, discount, volatility, "
        "volume, volumes, positions, longs, bets, compliance, tax, taxes, tariff, tariffs, sales, "
        "fuel economy, emissions, cases, reserves, dividend, companies, company, sentiment, "
        "supply chain, auto, automobile, car",
        "market": "market, markets",
        "growth": "growth",
        "move": "gains, losses",
    }
)
_FLOWS = ("supply", "demand")
_OWN_MEANING = {
    word: family
    for family, words in {
        "inventory": "draw draws drawdown drawdowns build builds buildup",
        "supply": "cuts curbs disruption disruptions outage outages",
        MACRO: "recession",
    }.items()
    for word in words.split()
}
_LINKS = word_set("in of the its their his a an some s u us more further back")
_STOPS = word_set(
    """as after before while but because amid when although though despite since that which on at to
    by for from with and or than said if"""
)
_CLAUSE_STARTS = word_set("as after while but because amid when although though despite if")
_PHRASE_END = re.compile(r"[,;:(]|\.\s+[A-Z]|\d")
_REACH = 200


def subject(event: Event) -> str:
    """The family of a movement: by its arguments, or else by the words around its trigger."""
    units = {argument.value.get("unit") or "" for argument in event.arguments if argument.value}
    before, after = _around(event, event.trigger.start, event.trigger.end)
    if event.type.startswith("CAUSE") and _object(after) == ["move"]:
        return "other"
    topics = named_topics(event)
    if not topics or topics == ["commodity"]:
        nearby = _nearby_topics(event, before, after, units)
        if not topics or {"supply", "demand", "inventory", "stocks"}.intersection(nearby[-1:]):
            topics += nearby
        elif (
            event.type.startswith("CAUSE") and word_at(split_words(event.trigger.text), 0) == "cut"
        ):
            return "supply"
    return family_of(topics, units, event)


def named_topics(event: Event) -> list[str]:
    """The topics of the item, and then those of the attribute."""
    return [
        topic
        for role in ("ITEM", "ATTRIBUTE")
        for argument in event.arguments
        if argument.role == role
        for topic in _argument_topics(event, argument)
    ]


def topics_before(event: Event) -> list[str]:
    """The topics of the two words before the trigger: "debt" crisis, "oil supply" fears."""
    return _topics(split_words(_around(event, event.trigger.start, event.trigger.end)[0])[-2:])


def family_of(topics: list[str], units: set[str], event: Event) -> str:
    """The last topic of a phrase is its head, and the others say whose it is."""
    commodity = "commodity" in topics
    if not commodity and MACRO in topics:
        return MACRO
    heads = [topic for topic in topics if topic not in ("commodity", "market", "growth", "move")]
    head = word_at(heads, -1)
    volume = not units.isdisjoint(("bbl", "ft3", "gal"))
    if "other" in heads or (head == MACRO and commodity and "commodity" in topics[:1]):
        return "other"
    if head == "stocks":
        words = _topics(
            split_words(" ".join(_around(event, event.trigger.start, event.trigger.end)))
        )
        if volume or (commodity and not _about_shares(event)):
            return "inventory"
        return "other" if commodity else "inventory" if "inventory" in words else MACRO
    if head == "supply" and volume and _says_supplies(event):
        return "inventory"  # US reports call what is in storage "supplies"
    if head == "price" and volume:
        return "other"
    if head:
        return head
    if any(unit[:3].isupper() and unit[3:4] == "/" and unit[4:] in _QUOTED_BY for unit in units):
        return "price"
    if "bbl/d" in units:
        return "supply" if commodity else "other"
    if volume:
        return "inventory"
    if commodity and "growth" not in topics and "market" not in topics:
        return "price"
    return MACRO if topics == ["growth"] else "other"


_QUOTED_BY = word_set("bbl gal L t oz lb bu MMBtu Mcf therm")


def _topics(words: list[str]) -> list[str]:
    return [topic for topic, _, _ in _NOUNS.scan(words)]


def _around(event: Event, start: int, end: int) -> tuple[str, str]:
    """The sentence's text on each side of a span."""
    text, offset = event.sentence.text, event.sentence.start
    start, end = max(0, start - offset), max(0, end - offset)
    return text[max(0, start - _REACH) : start], text[end : end + _REACH]


def _argument_topics(event: Event, argument: Argument) -> list[str]:
    """With the words that touch it, since only "prices" of "house prices" may be marked."""
    before, after = _around(event, argument.start, argument.end)
    words = split_words(argument.text[:LONGEST_SPAN])
    previous = split_words(before[-24:])[-1:] if before[-2:-1].isalpha() else []
    following = split_words(after[:24])[:1] if after[1:2].isalpha() else []
    topics = _topics(previous + words + following)
    if argument.role == "ATTRIBUTE":
        return topics if _topics(words) else [*topics, "other"]
    if argument.type == "COMMODITY" and not {"commodity", "supply"}.intersection(topics):
        return ["commodity", *topics]
    return topics or ["other"]


def _object(after: str) -> list[str]:
    """The topics of the noun phrase that follows: "boost" its output, "a rise" in crude stocks."""
    phrase = []
    for word in split_words(_PHRASE_END.split(after, maxsplit=1)[0])[:6]:
        if word in _STOPS:
            break
        phrase.append(word)
    return _topics(phrase)


def _nearby_topics(event: Event, before: str, after: str, units: set[str]) -> list[str]:
    trigger = word_at(split_words(event.trigger.text[:LONGEST_SPAN]), 0)
    topics = [topic for topic in _object(after) if topic != "move"]
    if topics and topics != ["market"]:
        return topics
    words = split_words(before)
    if topics := [topic for topic in _topics(words[-1:]) if topic not in ("commodity", "move")]:
        return _topics(words[-2:])
    if trigger in _OWN_MEANING and not (
        trigger in ("cuts", "curbs") and word_at(words, -1) == "rate"
    ):
        return [_OWN_MEANING[trigger]]
    if "bbl/d" in units:
        flows = [topic for topic in _topics(words) if topic in _FLOWS]
        flows = (
            flows[-1:] or [topic for topic in _topics(split_words(after)) if topic in _FLOWS][:1]
        )
        return flows or (["supply"] if event.type.startswith("CAUSE") else [])
    if event.type.startswith("CAUSE"):
        return []  # What stands before "cut" or "boosted" is the mover, not what moves.
    start = max((at for at, word in enumerate(words) if word in _CLAUSE_STARTS), default=0)
    return _first_phrase(words[start:])


def _first_phrase(words: list[str]) -> list[str]:
    """The topics of the first noun phrase that has any, which is most often the subject."""
    topics: list[str] = []
    last_end = 0
    for topic, start, end in _NOUNS.scan(words):
        if topics and start > last_end:
            break
        topics.append(topic)
        last_end = end
    return topics


def _about_shares(event: Event) -> bool:
    context = " ".join(_around(event, event.trigger.start, event.trigger.end))
    return not _SHARE_WORDS.isdisjoint(split_words(context))


_SHARE_WORDS = word_set("shares equities wall dow nasdaq ftse nikkei index exxon chevron")


def _says_supplies(event: Event) -> bool:
    before, after = _around(event, event.trigger.start, event.trigger.end)
    named = [argument.text for argument in event.arguments if argument.role == "ATTRIBUTE"]
    return (
        not event.type.startswith("CAUSE") and "suppl" in " ".join(named or [before, after]).lower()
    )

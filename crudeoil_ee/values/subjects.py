"""What it is that moves in an event: a price, a flow, a stock, the economy or something else."""

import re

from crudeoil_ee.document import Argument, Event, Span
from crudeoil_ee.values.phrases import LONGEST_SPAN, split_words, word_at, word_set
from crudeoil_ee.values.topics import MACRO, NOUNS, topics_of

_REACH = 200
_FLOWS = word_set("supply demand")
_MODIFIERS = word_set("commodity market growth move")
_VOLUMES = word_set("bbl ft3 gal")
_QUOTED_BY = word_set("bbl gal L t oz lb bu MMBtu Mcf therm")
_OWN_MEANING = {
    word: topic
    for topic, words in {
        "inventory": "draw draws drawdown drawdowns build builds buildup",
        "supply": "cuts curbs disruption disruptions outage outages",
        MACRO: "recession growth",
        "other": "recovery boom",
    }.items()
    for word in words.split()
}
# Strength and weakness are a commodity's price in these words only; an "energy boom" is not.
_PRICE_STRENGTH = (
    "rall",
    "rebound",
    "recover",
    "strong",
    "strength",
    "firm",
    "weak",
    "soft",
    "ris",
)
_PHRASE_ENDS = word_set(
    """as after before while but because amid when although though despite since that which on at to
    by for from with and or than said if"""
)
_PUNCTUATION_OR_FIGURE = re.compile(r"[,;:(]|\d")
_CLAUSE_STARTS = word_set("as after while but because amid when although though despite if that")
# After these the clause has no subject of its own: "but remained", "as much as".
_NO_SUBJECT = word_set(
    "remain remained remains was were is are still earlier of much high low well"
)
_NOT_A_MOVE = re.compile(
    r"\sthan\s(?:\S+\s){0,2}(?:expectat|estimates|forecasts)|.{0,30}counterpart"
)
_WORRIED_ABOUT = re.compile(r"\s(?:over|about|that|on|for)\b")
_SHARE_WORDS = word_set("shares equities wall dow nasdaq ftse nikkei index exxon chevron")
_TRADE = ("export", "import")
_TRADING_NATIONS = word_set("china chinese japan japanese germany german korea korean trade")
_OIL_WORDS = word_set("opec bpd barrels barrel tonnes refiners")


def what_moves(event: Event) -> str:
    """The family of a movement: by its arguments, or else by the words around its trigger."""
    before, after = _around(event, event.trigger)
    trigger = word_at(split_words(event.trigger.text[:LONGEST_SPAN]), 0)
    caused = event.type.startswith("CAUSE")
    # "Trimmed losses", "higher than forecasts", "$3 up on its U.S. counterpart".
    if (caused and _object(after) == ["move"]) or _NOT_A_MOVE.match(after):
        return "other"
    units = {argument.value.get("unit") or "" for argument in event.arguments if argument.value}
    topics = named_topics(event)
    if not topics:
        topics = _nearby_topics(trigger, before, after, units, caused=caused)
    elif set(topics) == {"commodity"}:
        if trigger in ("more", "less"):  # "will need more fuel"
            return (
                word_at([t for t in topics_of(split_words(before)[-3:]) if t in _FLOWS], -1)
                or "other"
            )
        nearby = _nearby_topics(trigger, before, after, units, caused=caused)
        if word_at(nearby, -1) in ("supply", "demand", "inventory", "stocks"):
            topics += nearby
        elif caused and "other" in _object(after):  # "a cut in the volume of oil"
            return "other"
    if trigger in ("cut", "cutting") and "bbl" in units and _MODIFIERS.issuperset(topics):
        return "supply"

    family = _family(topics, units, event)
    # "Bearish" inventories have risen, so the word says nothing of which way a thing went.
    if trigger in ("bullish", "bearish") and family != MACRO:
        return "other"
    judged = event.type in ("GROW_STRONG", "SLOW_WEAK")
    if judged and family == "price" and "price" not in topics:
        return "price" if trigger.startswith(_PRICE_STRENGTH) else "other"
    return family


def what_worries(event: Event) -> str:
    """The family of a crisis or a fear: "debt" crisis, concerns over "demand"."""
    before, after = _around(event, event.trigger)
    topics = named_topics(event) or topics_of(split_words(before)[-2:])
    if set(topics) <= {"market"} and (about := _WORRIED_ABOUT.match(after)):
        topics = _object(after[about.end() :])
    family = _family(topics, set(), event)
    return "other" if family == "price" else family


def named_topics(event: Event) -> list[str]:
    """The topics of the item, and then those of the attribute."""
    items = [argument for argument in event.arguments if argument.role == "ITEM"]
    attributes = [argument for argument in event.arguments if argument.role == "ATTRIBUTE"]
    return [
        topic
        for argument in items + attributes
        for topic in _argument_topics(event, argument, alone=not attributes)
    ]


def _family(topics: list[str], units: set[str], event: Event) -> str:
    """The last topic of a phrase is its head, and the others say whose it is."""
    commodity = "commodity" in topics
    if not commodity and MACRO in topics:
        return MACRO
    heads = [topic for topic in topics if topic not in _MODIFIERS]
    head = word_at(heads, -1)
    volume = not units.isdisjoint(_VOLUMES)
    if "other" in heads or (head == MACRO and topics[0] == "commodity"):
        return "other"
    if head == "stocks":
        words = _context(event)
        if volume or (commodity and _SHARE_WORDS.isdisjoint(words)):
            return "inventory"
        if commodity:
            return "other"
        return MACRO if _SHARE_WORDS.intersection(words) else _whose_stocks(words)
    if head == "supply" and volume and _says_supplies(event):
        return "inventory"
    if head in _FLOWS and not commodity and _is_general_trade(event):
        return MACRO
    if head:
        return "other" if head == "price" and volume else head
    if any(unit[:3].isupper() and unit[4:] in _QUOTED_BY for unit in units):
        return "price"
    if "bbl/d" in units:
        return "supply" if commodity else "other"
    if volume:
        return "inventory"
    if commodity and "growth" not in topics and "market" not in topics:
        return "price"
    return MACRO if set(topics) == {"growth"} else "other"


def _whose_stocks(words: list[str]) -> str:
    """Bare "stocks" are shares, unless the sentence is about storage."""
    stored = "inventory" in topics_of(words) or not {"barrels", "cushing", "eia", "api"}.isdisjoint(
        words
    )
    return "inventory" if stored else MACRO


def _says_supplies(event: Event) -> bool:
    """US reports call what is in storage "supplies"."""
    named = [argument.text for argument in event.arguments if argument.role == "ATTRIBUTE"]
    words = " ".join(named or _context(event)).lower()
    return "suppl" in words and not event.type.startswith("CAUSE")


def _is_general_trade(event: Event) -> bool:
    """ "Chinese exports fell" is about all goods, unless the sentence speaks of a commodity."""
    if not any(
        a.role == "ATTRIBUTE" and a.text.lower().startswith(_TRADE) for a in event.arguments
    ):
        return False
    words = _context(event)
    return (
        not _TRADING_NATIONS.isdisjoint(words)
        and _OIL_WORDS.isdisjoint(words)
        and "commodity" not in topics_of(words)
    )


def _around(event: Event, span: Span) -> tuple[str, str]:
    """The sentence's text on each side of a span."""
    text, offset = event.sentence.text, event.sentence.start
    start, end = max(0, span.start - offset), max(0, span.end - offset)
    return text[max(0, start - _REACH) : start], text[end : end + _REACH]


def _context(event: Event) -> list[str]:
    return split_words(" ".join(_around(event, event.trigger)))


def _argument_topics(event: Event, argument: Argument, *, alone: bool) -> list[str]:
    """With the words that touch it, since only "prices" of "house prices" may be marked."""
    before, after = _around(event, argument)
    words = split_words(argument.text[:LONGEST_SPAN])
    previous = split_words(before[-24:])[-1:] if before[-2:-1].isalpha() else []
    following = split_words(after[:24])[:1] if after[1:2].isalpha() else []
    first, last = len(previous), len(previous) + len(words)
    found = list(NOUNS.scan(previous + words + following))
    # After an item, a noun is an attribute that was not marked. "Need" and "use" may be verbs.
    takes_next = alone and following not in (["need"], ["needs"], ["use"])
    topics = [topic for topic, start, _ in found if start < last or takes_next]
    if any(start < last and end > first for _, start, end in found):
        return topics
    return ["commodity", *topics] if argument.type == "COMMODITY" else [*topics, "other"]


def _object(after: str) -> list[str]:
    """The topics of the noun phrase that follows: "boost" its output, "a rise" in crude stocks."""
    phrase = []
    for word in split_words(_PUNCTUATION_OR_FIGURE.split(after[:80], maxsplit=1)[0])[:6]:
        if word in _PHRASE_ENDS:
            break
        phrase.append(word)
    return topics_of(phrase)


def _nearby_topics(
    trigger: str, before: str, after: str, units: set[str], *, caused: bool
) -> list[str]:
    topics = [topic for topic in _object(after) if topic != "move"]
    if topics and topics != ["market"]:
        return topics
    words = split_words(before)
    if words[-1:] == ["rate"]:
        return [MACRO]
    if not _MODIFIERS.issuperset(topics_of(words[-1:])):
        return topics_of(words[-2:])
    if trigger in _OWN_MEANING:
        return [_OWN_MEANING[trigger]]
    if "bbl/d" in units:
        flows = [
            topic
            for topic in topics_of(words)[::-1] + topics_of(split_words(after))
            if topic in _FLOWS
        ]
        return flows[:1] or (["supply"] if caused else [])
    if caused:
        return []  # What stands before "cut" or "boosted" is the mover, not what moves.
    return _first_phrase(words[_clause_start(words) :])


def _clause_start(words: list[str]) -> int:
    for at in range(len(words) - 2, -1, -1):
        following = words[at + 1]
        if words[at] in _CLAUSE_STARTS and following not in _NO_SUBJECT:
            # "after falling", "after a" drop
            goes_on = following.endswith("ing") or words[at + 1 :] in (["a"], ["an"])
            if not goes_on or topics_of(words[at:]):
                return at
    return 0


def _first_phrase(words: list[str]) -> list[str]:
    """The topics of the first noun phrase that has any, which is most often the subject."""
    topics: list[str] = []
    last_end = 0
    for topic, start, end in NOUNS.scan(words):
        if topics and words[last_end:start] not in ([], ["and"]):
            break
        topics.append(topic)
        last_end = end
    return topics

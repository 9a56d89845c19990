"""Weighs the network's choices of commodity, country and source against the article's own words.

The network reads one sentence, and learnt mostly from oil news. Left alone, it calls an unfamiliar
commodity oil or gas, and gives the US and its agencies any figure that looks like theirs.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from crudeoil_ee.event_types import DIRECTIONS, INCIDENTS, REPORTERS, SOURCE_ROLES
from crudeoil_ee.extraction.history import History
from crudeoil_ee.text.passage import NO_FACT, EventMention, Passage
from crudeoil_ee.values.commodities import BENCHMARKS, KINDS, MARKETS

# The weights were chosen on held-out labels.
# A route that finds nothing speaks for "none", so that a faint guess does not win.
_EMPTY_ROUTE = 0.5
# How much likelier a subject is for being the last event's, for being named in this sentence, for
# being all that the article has named so far, and for being none.
_KEPT_SUBJECT, _NAMED_HERE, _ONLY_NAME = 2.2, 2.0, 4.0
_NO_SUBJECT = {"commodity": 0.6, "country": 2.0}
# What is left of a guess that the article only hints at elsewhere, while it names other goods.
_ONLY_HINTED = 0.2
# The chance added to the country of an event's own argument, since the network knows few regions.
_OWN_COUNTRY = 0.8

_NAMING_TYPES = {
    *("ORGANIZATION", "FACILITY", "LOCATION", "STATE_OR_PROVINCE"),
    *("PERSON", "GROUP", "COUNTRY", "NATIONALITY"),
}
_US_REPORTERS = {"EIA", "API", "BAKER_HUGHES"}
_Weighed = Iterator[tuple[str, float]]


class Choice(NamedTuple):
    """A guess is an id that the network gave outright, and not by a route. The `value` of a route
    that leads nowhere is None."""

    value: str | None
    chance: float
    is_guess: bool


class Grounding:
    """`learnt` are the commodities that the network has a label for."""

    def __init__(self, history: History, learnt: Collection[str]) -> None:
        self._history, self._learnt = history, learnt

    def weigh(
        self, kind: str, choices: Sequence[Choice], passage: Passage, event: EventMention
    ) -> dict[str, float]:
        """Each value's weight. The event has its measure, and for a source its country."""
        ground = {
            "commodity": self._commodities,
            "country": self._countries,
            "reported_by": self._sources,
        }[kind]
        totals: dict[str, float] = defaultdict(float)
        for value, chance in ground(choices, passage, event):
            totals[value] += chance
        if len(totals) == 1 or kind not in _NO_SUBJECT:
            return totals
        return {value: total * self._prior(kind, value, event) for value, total in totals.items()}

    def _prior(self, kind: str, value: str, event: EventMention) -> float:
        """An article mostly keeps to its subject."""
        last, counts = self._history.last_market_facts, self._history.counts[kind]
        is_kept = value == last.get(kind) and last["measure"] == event.facts.get("measure")
        weight = _KEPT_SUBJECT if is_kept else 1.0
        if value == NO_FACT:
            return weight * _NO_SUBJECT[kind]
        if self._history.is_here(kind, value):
            weight *= _NAMED_HERE
        return weight * _ONLY_NAME ** (counts[value] / (counts.total() + 1))

    def _commodities(
        self, choices: Sequence[Choice], passage: Passage, event: EventMention
    ) -> _Weighed:
        history, measure = self._history, event.facts.get("measure")
        items = history.ids_of("commodity", passage, event, "ITEM")
        unlearnt = self._unlearnt()
        if measure == "other" and event.trigger.label in DIRECTIONS:
            # The network was taught that goods with no id have no measure.
            yield next((id for id in items if id in unlearnt), NO_FACT), 1.0
            return
        is_all_new = unlearnt and len(unlearnt) == len(history.here["commodity"])
        # It never learnt to point at these, and looks to earlier sentences instead.
        overlooked = unlearnt[0] if is_all_new and not passage.role_span(event, "ITEM") else None
        for value, chance, is_guess in choices:
            if value == NO_FACT and measure in ("rigs", "other"):
                yield value, chance
                continue
            if is_guess and value and not history.is_hinted_here(_market(value), passage):
                value, chance = self._guessed(value, chance, overlooked)
            elif overlooked and not is_guess:
                value = overlooked
            if not value:
                if history.names.ids("commodity") and not items:
                    continue
                value, chance = NO_FACT, chance * _EMPTY_ROUTE
            if items and not any(_stands_for(item, value) for item in items):
                value = items[0]
            # After "Brent settled at $74", "it fell" is about Brent, but "output fell" is not.
            if measure not in ("price", "spread") and not history.is_here("commodity", value):
                value = BENCHMARKS.get(value, value)
            yield value, chance

    def _unlearnt(self) -> list[str]:
        ids = (name.id for name in self._history.here["commodity"] if self._learnt)
        return [id for id in ids if id == NO_FACT or id not in self._learnt]

    def _guessed(self, id: str, chance: float, overlooked: str | None) -> tuple[str, float]:
        """A market that an article about other goods never mentions gives way to its subject."""
        history, market = self._history, _market(id)
        named = history.names.ids("commodity")
        if overlooked:
            return overlooked, chance
        if not named or market in map(_market, named):
            return id, chance
        if market in history.names.ids("hint"):
            return id, chance * _ONLY_HINTED
        here = (name.id for name in history.here["commodity"])
        return history.commonest("commodity") or next(here, NO_FACT), chance

    def _countries(
        self, choices: Sequence[Choice], passage: Passage, event: EventMention
    ) -> _Weighed:
        history, is_incident = self._history, event.trigger.label in INCIDENTS
        is_flow = event.facts.get("measure") not in ("price", "spread", "other", None)
        roles = ("FACILITY", "PLACE") if is_incident else ("SUPPLIER_CONSUMER",) * is_flow
        if len(own := set(history.ids_of("country", passage, event, *roles))) == 1:
            yield own.pop(), _OWN_COUNTRY
        for value, chance, is_guess in choices:
            if not value:
                yield NO_FACT, chance * _EMPTY_ROUTE
            elif is_guess and not self._may_be_implied(value, passage, event):
                yield NO_FACT, chance
            else:
                yield value, chance

    def _may_be_implied(self, country: str, passage: Passage, event: EventMention) -> bool:
        """A name such as Aramco implies a country, but "stocks fell" does not. The US is the
        network's guess for any name that it does not know."""
        names = self._history.names
        named = names.ids("country")
        if country in named or country == self._history.previous("country", event):
            return True
        if country == "US" and not _US_REPORTERS.isdisjoint(names.ids("reported_by")):
            return True
        has_name = any(entity.label in _NAMING_TYPES for entity in passage.entities)
        return has_name and not (country == "US" and named)

    def _sources(
        self, choices: Sequence[Choice], passage: Passage, event: EventMention
    ) -> _Weighed:
        own = self._history.ids_of("reported_by", passage, event, *SOURCE_ROLES)
        for value, chance, _ in choices:
            if not value:
                yield NO_FACT, chance * _EMPTY_ROUTE
            elif value in (NO_FACT, "POLL"):
                yield value, chance
            else:
                yield own[0] if own else self._cited(value, passage, event), chance

    def _cited(self, source: str, passage: Passage, event: EventMention) -> str:
        """The network knows who usually gives a figure, but the text must say so."""
        history = self._history
        is_named = history.is_here("reported_by", source)
        if is_named or source not in REPORTERS or ("reported_by", source) in history.last_span:
            return source
        if not (span := passage.role_span(event, *SOURCE_ROLES)):
            return NO_FACT
        if source == "OPEC":
            return source if "CRUDE" in history.names.ids("hint") else history.words(span)
        if source in _US_REPORTERS and event.facts.get("country", NO_FACT) not in ("US", NO_FACT):
            return history.words(span)
        # "The trade group" is the body that was named before, and "government data" the EIA's.
        is_official = any(hint.id == "EIA" for hint in history.names.between("hint", *span))
        return source if is_official else history.last_name.get("reported_by", source)


def _market(id: str) -> str:
    return MARKETS.get(id, id)


def _stands_for(name: str, id: str) -> bool:
    """As "crude" may for WTI, and "oil" for all petroleum."""
    is_loose = {name, id} in ({"CRUDE", "PETROLEUM"}, {"WTI", "WTI_MIDLAND"})
    return is_loose or id == name or id in KINDS.get(name, ())

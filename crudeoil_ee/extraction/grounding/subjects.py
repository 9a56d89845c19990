"""Totals the grounded choices of each subject, and grounds countries and sources."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from crudeoil_ee.event_types import INCIDENTS, NAMING_TYPES, REPORTERS, SOURCE_ROLES
from crudeoil_ee.extraction.grounding.choices import EMPTY_ROUTE, Choice, Weighed
from crudeoil_ee.extraction.grounding.commodities import CommodityGrounding
from crudeoil_ee.extraction.history import History
from crudeoil_ee.text.passage import NO_FACT, EventMention, Passage

# The weights were chosen on held-out labels.
# How much likelier a subject is for being the last event's, for being named in this sentence, for
# being all that the article has named so far, and for being none.
_KEPT_SUBJECT, _NAMED_HERE, _ONLY_NAME = 2.2, 2.0, 4.0
_NO_SUBJECT = {"commodity": 0.6, "country": 2.0}
# The chance added to the country of an event's own argument, since the network knows few regions.
_OWN_COUNTRY = 0.8

_US_REPORTERS = {"EIA", "API", "BAKER_HUGHES"}


class Grounding:
    """`learnt` are the commodities that the network has a label for."""

    def __init__(self, history: History, learnt: Collection[str]) -> None:
        self._history, self.commodities = history, CommodityGrounding(history, learnt)

    def weigh(
        self, kind: str, choices: Sequence[Choice], passage: Passage, event: EventMention
    ) -> dict[str, float]:
        """Each value's weight. The event has its measure, and for a source its country."""
        ground = {
            "commodity": self.commodities.weigh,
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

    def _countries(
        self, choices: Sequence[Choice], passage: Passage, event: EventMention
    ) -> Weighed:
        history, is_incident = self._history, event.trigger.label in INCIDENTS
        is_flow = event.facts.get("measure") not in ("price", "spread", "other", None)
        roles = ("FACILITY", "PLACE") if is_incident else ("SUPPLIER_CONSUMER",) * is_flow
        if len(own := set(history.ids_of("country", passage, event, *roles))) == 1:
            yield own.pop(), _OWN_COUNTRY
        for value, chance, is_guess in choices:
            if not value:
                yield NO_FACT, chance * EMPTY_ROUTE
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
        has_name = any(entity.label in NAMING_TYPES for entity in passage.entities)
        return has_name and not (country == "US" and named)

    def _sources(self, choices: Sequence[Choice], passage: Passage, event: EventMention) -> Weighed:
        own = self._history.ids_of("reported_by", passage, event, *SOURCE_ROLES)
        for value, chance, _ in choices:
            if not value:
                yield NO_FACT, chance * EMPTY_ROUTE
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
            is_named = bool(history.names.between("opec", 0, passage.offsets[-1][1]))
            return source if is_named else history.last_name.get("reported_by", history.words(span))
        if source in _US_REPORTERS and event.facts.get("country", NO_FACT) not in ("US", NO_FACT):
            return history.words(span)
        # "The trade group" is the body that was named before, and "government data" the EIA's.
        is_official = any(hint.id == "EIA" for hint in history.names.between("hint", *span))
        return source if is_official else history.last_name.get("reported_by", source)

"""Keeps an event's commodity to those that its own words, or the article's, bear out."""

from collections.abc import Collection, Sequence

from crudeoil_ee.event_types import DIRECTIONS, NAMING_TYPES
from crudeoil_ee.extraction.grounding.choices import EMPTY_ROUTE, Choice, Weighed
from crudeoil_ee.extraction.history import History
from crudeoil_ee.text.passage import NO_FACT, EventMention, Passage
from crudeoil_ee.values.commodities import BENCHMARKS, KINDS, MARKETS
from crudeoil_ee.values.families import measure_named
from crudeoil_ee.values.names import Name

# What is left of a guess that the article only hints at, while it goes on to name other goods.
_ONLY_HINTED = 0.2
# Words such as "power" and "lead" name these only as an event's item.
_NAMED_AS_ITEMS = ("NATURAL_GAS", "ELECTRICITY", "CARBON", "LEAD")
# What a name may stand for besides its own kinds, as "oil" may for all petroleum.
_LOOSE = {
    "CRUDE": ("PETROLEUM",),
    "PETROLEUM": ("CRUDE",),
    "WTI": ("WTI_MIDLAND",),
    "NATURAL_GAS": ("GASOLINE", "LNG", "JKM"),
}


class CommodityGrounding:
    """`learnt` are the commodities that the network has a label for."""

    def __init__(self, history: History, learnt: Collection[str]) -> None:
        self._history, self._learnt = history, learnt

    def measure(self, passage: Passage, event: EventMention) -> str:
        """The network was taught that a move in goods that it has no label for is "other"."""
        if event.facts["measure"] != "other" or event.trigger.label not in DIRECTIONS:
            return event.facts["measure"]
        if not any(id != NO_FACT and self._is_new(id) for id in self._items(passage, event)):
            return "other"
        figures = {role.entity.label for role in event.roles}
        if not (span := passage.role_span(event, "ATTRIBUTE")):
            return "price" if "PRICE_UNIT" in figures else "other"
        words = self._history.words(span)
        may_be_shares = words.lower() in ("stock", "stocks") and "QUANTITY" not in figures
        return "other" if may_be_shares else measure_named(words) or "other"

    def weigh(self, choices: Sequence[Choice], passage: Passage, event: EventMention) -> Weighed:
        history, measure = self._history, event.facts.get("measure")
        items = self._items(passage, event)
        if measure == "other" and event.trigger.label in DIRECTIONS:
            yield next(filter(self._is_new, items), NO_FACT), 1.0
            return
        here = [n.id for n in history.here["commodity"] if self._may_be_subject(n, passage, event)]
        # The network never learnt to point at these, and looks to earlier sentences instead.
        is_overlooked = (
            here and all(map(self._is_new, here)) and not passage.role_span(event, "ITEM")
        )
        has_subject = history.names.ids("commodity") or history.names.ids("hint") & MARKETS.keys()
        for value, chance, is_guess in choices:
            if value == NO_FACT and measure in ("rigs", "other"):
                yield value, chance
                continue
            is_hinted = is_guess and value and self._is_hinted(value)
            if is_overlooked and not is_hinted:
                value = here[0]
            elif is_guess and value and not is_hinted:
                value, chance = self._guessed(value, chance, here)
            if not value:
                if has_subject and not items:
                    continue
                value, chance = NO_FACT, chance * EMPTY_ROUTE
            if items and not any(_stands_for(item, value) for item in items):
                value = items[0]
            yield self._as_named(value, measure), chance

    def _items(self, passage: Passage, event: EventMention) -> list[str]:
        named = self._history.ids_of("commodity", passage, event, "ITEM")
        if named or event.facts.get("measure") == "rigs":  # "oil and gas rigs" is often half marked
            return named
        hinted = self._history.ids_of("hint", passage, event, "ITEM")
        return [id for id in hinted if id in _NAMED_AS_ITEMS]

    def _may_be_subject(self, name: Name, passage: Passage, event: EventMention) -> bool:
        """Not so in "the Timber Creek pipeline", or in "prices rose after a hydrogen leak"."""
        if not self._is_new(name.id):
            return True
        words = passage.words_of(name.start, name.end)
        is_capital = [word.istitle() for word in passage.words[words.start : words.stop + 1]]
        if all(is_capital) and any(
            entity.label in NAMING_TYPES and entity.start <= words.start and words.stop < entity.end
            for entity in passage.entities
        ):
            return False
        if event.trigger.label not in DIRECTIONS:
            return True
        later = (other.trigger.start for other in passage.events)
        later = (start for start in later if start > event.trigger.start)
        return words.start < event.trigger.start or not any(at <= words.stop for at in later)

    def _is_hinted(self, id: str) -> bool:
        return self._history.is_here("hint", id) or self._history.is_here("hint", _market(id))

    def _is_new(self, id: str) -> bool:
        return bool(self._learnt) and (id == NO_FACT or id not in self._learnt)

    def _guessed(self, id: str, chance: float, here: list[str]) -> tuple[str, float]:
        """A market that an article about other goods has not named gives way to its subject."""
        history, market = self._history, _market(id)
        named, so_far = history.names.ids("commodity"), [*history.counts["commodity"], *here]
        if not named or market in map(_market, so_far or named):
            return id, chance
        if not so_far and market in history.names.ids("hint"):
            return id, chance * _ONLY_HINTED
        return history.commonest("commodity") or next(iter(here), NO_FACT), chance

    def _as_named(self, id: str, measure: str | None) -> str:
        history = self._history
        named = history.names.ids("commodity")
        if id == "NATURAL_GAS" and id not in named and self._is_gas_gasoline(measure):
            return "GASOLINE"
        if id not in BENCHMARKS or history.is_here("commodity", id):
            return id
        # After "Brent settled at $74", "it fell" is about Brent, but "output fell" is not.
        is_quoted = measure in ("price", "spread")
        # Only the main benchmarks are known by a description, such as "U.S. crude".
        is_known = id in named or id in ("BRENT", "WTI") or BENCHMARKS[id] != "CRUDE"
        return id if is_quoted and is_known else BENCHMARKS[id]

    def _is_gas_gasoline(self, measure: str | None) -> bool:
        """Americans buy "gas" by the gallon. The units of its own sentence go first."""
        history, names = self._history, self._history.names
        if "GASOLINE" not in names.ids("hint") or names.between("gas_unit", *history.span):
            return False
        is_retail = measure in ("price", "demand") and not names.ids("gas_unit")
        return is_retail or history.is_here("hint", "GASOLINE")


def _market(id: str) -> str:
    return MARKETS.get(id, id)


def _stands_for(name: str, id: str) -> bool:
    return id in (name, *KINDS.get(name, ()), *_LOOSE.get(name, ()))

"""What an article's own words bear out of a mention's country, direction and volume."""

import re
from bisect import bisect_right
from functools import cached_property

from crudeoil_ee.document import Document, Entity, Event
from crudeoil_ee.event_types import ACTORS
from crudeoil_ee.market.sightings import REACH
from crudeoil_ee.values.countries import country_ids
from crudeoil_ee.values.names import Name, Names
from crudeoil_ee.values.phrases import LONGEST_SPAN

# A headline and its first paragraph.
LEAD_CHARACTERS = 400
# How far after a decision's word its move may stand, as in "agreed on Friday to raise".
_MOVE_CHARACTERS = 100
# What follows a company's home: "Japan's state-run Inpex", and "French oil firm".
_TO_COMPANY = re.compile(r"['’]s (?:[a-z-]+ ){0,2}| ")
_COMPANY = re.compile(r"(?: [a-z-]+){0,2} (?:company|firm|major|giant)\b")

Volume = tuple[float, str]


class Evidence:
    def __init__(self, document: Document) -> None:
        self._document, self._names = document, Names(document.text)

    def stated_country(self, event: Event) -> str | None:
        """The one that its own sentence names."""
        is_decision = event.type == "DECISION"
        if is_decision and event.actor in ACTORS:
            return None
        places = (argument.text for argument in event.arguments if argument.role == "PLACE")
        words = (event.actor or "") if is_decision else ", ".join(places)
        if len(named := country_ids(words[:LONGEST_SPAN], "COUNTRY")) == 1:
            return named[0]
        if "country" not in event.origins or event.country in self._countries_near(event):
            return event.country
        return None

    def likely_country(self, event: Event) -> str | None:
        """The model's, if the lead names it, or a province implies it.
        Failing that, a mention in the lead with no place of its own is set where the lead is."""
        if event.type == "DECISION" and event.actor in ACTORS:
            return None
        if event.country in self._lead_countries:
            return event.country
        origin = event.origins.get("country")
        entity = self._entity_before(origin.start) if origin else None
        if origin and entity and entity.type == "STATE_OR_PROVINCE" and entity.end > origin.start:
            return event.country
        is_unplaced_lead = event.trigger.start < LEAD_CHARACTERS and not event.place
        if is_unplaced_lead and len(set(self._lead_countries)) == 1:
            return self._lead_countries[0]
        return None

    def stated_supply(self, event: Event) -> str | None:
        """The way of the move in output or exports that follows a decision's word."""
        if event.type != "DECISION":
            return None
        after = bisect_right(self._moves, event.trigger.start, key=lambda move: move.trigger.start)
        reach = min(event.sentence.end, event.trigger.end + _MOVE_CHARACTERS)
        if after < len(self._moves) and self._moves[after].trigger.start < reach:
            return "less" if self._moves[after].impact == 1 else "more"
        return None

    def volume(self, event: Event) -> Volume | None:
        """None for a share, a doubtful figure, and one that output rose or fell to."""
        if not event.volume or not event.volume_unit or event.volume_unit == "%":
            return None
        spans = (a for a in event.arguments if a.role == "VOLUME" and a.start not in self._levels)
        sure = max((span.confidence or 1 for span in spans), default=0) * (event.confidence or 1)
        return (event.volume, event.volume_unit) if sure >= 0.5 else None

    @cached_property
    def _levels(self) -> set[int]:
        moves = (event for event in self._document.events if event.direction)
        roles = ("FINAL_VALUE", "INITIAL_VALUE")
        return {a.start for move in moves for a in move.arguments if a.role in roles}

    @cached_property
    def _moves(self) -> list[Event]:
        flows = (e for e in self._document.events if e.measure in ("production", "exports"))
        return sorted((e for e in flows if e.direction and e.impact), key=lambda e: e.trigger.start)

    @cached_property
    def _lead_countries(self) -> list[str]:
        return self._countries(0, LEAD_CHARACTERS) or self._countries(0, 2 * LEAD_CHARACTERS)

    def _countries_near(self, event: Event) -> list[str]:
        start = max(event.sentence.start, event.trigger.start - REACH)
        return self._countries(start, min(event.sentence.end, event.trigger.start + REACH))

    def _countries(self, start: int, end: int) -> list[str]:
        """Those that are named there, other than as a company's home."""
        names = self._names.between("country", start, end)
        return [name.id for name in names if not self._is_company_home(name)]

    def _is_company_home(self, name: Name) -> bool:
        after = self._document.text[name.end : name.end + LONGEST_SPAN]
        gap = _TO_COMPANY.match(after)
        entity = self._entity_before(name.end + gap.end() if gap else name.start)
        is_owner = entity and entity.type == "ORGANIZATION" and entity.end > name.end + 1
        return bool(is_owner or _COMPANY.match(after))

    @cached_property
    def _entities(self) -> list[Entity]:
        return sorted(self._document.entities, key=lambda entity: entity.start)

    def _entity_before(self, position: int) -> Entity | None:
        """The last that starts there or earlier."""
        after = bisect_right(self._entities, position, key=lambda entity: entity.start)
        return self._entities[after - 1] if after else None

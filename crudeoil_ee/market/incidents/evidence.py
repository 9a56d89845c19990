"""What an article's own words bear out of a mention's country, decider, date and volume."""

import re
from bisect import bisect_left, bisect_right
from datetime import date
from functools import cached_property
from operator import attrgetter

from crudeoil_ee.document import Document, Entity, Event, Span
from crudeoil_ee.event_types import ACTORS, INCIDENTS, MOVEMENTS
from crudeoil_ee.market.sightings import SentenceDates, reach_of, stated_periods
from crudeoil_ee.values.countries import country_ids
from crudeoil_ee.values.names import Name, Names
from crudeoil_ee.values.periods import Period
from crudeoil_ee.values.phrases import LONGEST_SPAN

# A headline and its first paragraph.
LEAD_CHARACTERS = 400
# What happened longer ago is history, and no news.
PAST_DAYS = 30
# The direction of a decision to hold supply, or not to move it.
UNCHANGED = "unchanged"
# How far after a decision's word its move may stand, as in "agreed on Friday to raise".
_MOVE_CHARACTERS = 100
# What follows a company's home: "Japan's state-run Inpex", and "French oil firm".
_TO_COMPANY = re.compile(r"['’]s (?:[a-z-]+ ){0,2}| ")
_COMPANY = re.compile(r"(?: [a-z-]+){0,2} (?:company|firm|major|giant)\b")
# What stands before a level, as against an amount.
_TO_LEVEL = re.compile(r"(?<!\bup )\b(?:to|below|under|above) (?:[a-z]+ )?\d")
_MARKET_MEASURES = ("price", "spread", "demand", "imports", "inventory")

_start = attrgetter("start")

Volume = tuple[float, str]


def is_in_lead(event: Event) -> bool:
    return event.trigger.start < LEAD_CHARACTERS


class Evidence:
    def __init__(self, document: Document) -> None:
        self._document, self._names = document, Names(document.text)
        self._dates = SentenceDates(document)

    @cached_property
    def is_about_a_move(self) -> bool:
        """Whether the article opens with a move in prices or trade, as a market report does."""
        first = min(self._document.events, key=lambda event: event.trigger.start)
        return first.type not in INCIDENTS and first.measure in _MARKET_MEASURES

    def follows_headline(self, event: Event) -> bool:
        """Whether it is in the article's first sentence, under a headline with no full stop."""
        before = self._document.text[: min(event.sentence.start, LEAD_CHARACTERS)].rstrip()
        return is_in_lead(event) and "\n" not in before and not before.endswith(".")

    def decider(self, event: Event) -> str | None:
        """A group or a country. It is empty if the sentence has none, and None for other types."""
        if event.type != "DECISION":
            return None
        if event.actor in ACTORS:
            return event.actor.rstrip("+")  # the press says "OPEC" for OPEC+ as often as not
        return self.stated_country(event) or self.likely_country(event) or ""

    def period(self, event: Event, today: date) -> Period | None:
        """When it happened. With no date of its own, a sentence of old dates is about the past."""
        if event.status != "actual":
            return None
        if own := [period for period in stated_periods(event) if period[0] <= today]:
            first, last = max(own)
            is_this_year = last >= today and (last - first).days > 31
            return None if is_this_year else (first, last)
        periods = (period for _, period in self._dates.of(event))
        latest = max(periods, key=lambda period: period[1], default=None)
        return latest if latest and (today - latest[1]).days > PAST_DAYS else None

    def stated_country(self, event: Event) -> str | None:
        """The one that its own sentence names."""
        is_decision = event.type == "DECISION"
        if is_decision and (not event.actor or event.actor in ACTORS):
            return None
        places = (argument.text for argument in event.arguments if argument.role == "PLACE")
        words = (event.actor or "") if is_decision else ", ".join(places)
        if len(named := country_ids(words[:LONGEST_SPAN], "COUNTRY")) == 1:
            return named[0]
        # The country in a decision's sentence is as often its target.
        is_near = not is_decision and event.country in self._countries_near(event)
        return event.country if is_near or "country" not in event.origins else None

    def likely_country(self, event: Event) -> str | None:
        """The model's, if the lead names it, or a province implies it.
        Failing that, a mention in the lead with no place of its own is set where the lead is."""
        origin = event.origins.get("country")
        if event.type == "DECISION":
            # In "the administration put sanctions on Iran", the country is only the target.
            is_own = not origin or event.sentence.start <= origin.start < event.trigger.start
            is_national = event.actor and event.actor not in ACTORS
            return event.country if is_national and is_own else None
        if event.country in self._lead_countries:
            return event.country
        entity = self._entity_before(origin.start) if origin else None
        if origin and entity and entity.type == "STATE_OR_PROVINCE" and entity.end > origin.start:
            return event.country
        is_unplaced_lead = is_in_lead(event) and not event.place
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
            return {1: "less", -1: "more"}.get(self._moves[after].impact or 0, UNCHANGED)
        return None

    def volume(self, event: Event) -> Volume | None:
        """None for a share, a doubtful figure, one of a list, and one that output went to."""
        if not event.volume or not event.volume_unit or event.volume_unit == "%":
            return None
        if event.type == "DECISION" and not (is_in_lead(event) or self.stated_supply(event)):
            return None
        if self._count_amounts(event) > 1:
            return None
        spans = (a for a in event.arguments if a.role == "VOLUME" and not self._is_level(a))
        sure = max((span.confidence or 1 for span in spans), default=0) * (event.confidence or 1)
        return (event.volume, event.volume_unit) if sure >= 0.5 else None

    def _count_amounts(self, event: Event) -> int:
        """The different figures in its volume's unit that its sentence gives, other than levels."""
        first, last = (bisect_left(self._entities, at, key=_start) for at in reach_of(event))
        figures = (entity for entity in self._entities[first:last] if not self._is_level(entity))
        values = (figure.value or {} for figure in figures)
        return len({v.get("amount") for v in values if v.get("unit") == event.volume_unit})

    def _is_level(self, figure: Span) -> bool:
        words = _TO_LEVEL.search(self._document.text, max(0, figure.start - 16), figure.end)
        return figure.start in self._levels or bool(words and words.end() > figure.start)

    @cached_property
    def _levels(self) -> set[int]:
        moves = (event for event in self._document.events if event.direction)
        roles = ("FINAL_VALUE", "INITIAL_VALUE")
        return {a.start for move in moves for a in move.arguments if a.role in roles}

    @cached_property
    def _moves(self) -> list[Event]:
        flows = (e for e in self._document.events if e.measure in ("production", "exports"))
        moves = (e for e in flows if e.direction is not None and e.type in MOVEMENTS)
        # In "sets a tariff as exports grow", the move is not what was decided.
        decided = (
            e for e in moves if e.status != "actual" or not e.impact or e.type.startswith("CAUSE_")
        )
        return sorted(decided, key=lambda event: event.trigger.start)

    @cached_property
    def _lead_countries(self) -> list[str]:
        return self._countries(0, LEAD_CHARACTERS) or self._countries(0, 2 * LEAD_CHARACTERS)

    def _countries_near(self, event: Event) -> list[str]:
        return self._countries(*reach_of(event))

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
        return sorted(self._document.entities, key=_start)

    def _entity_before(self, position: int) -> Entity | None:
        """The last that starts there or earlier."""
        after = bisect_right(self._entities, position, key=_start)
        return self._entities[after - 1] if after else None

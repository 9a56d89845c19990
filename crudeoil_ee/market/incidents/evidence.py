"""What an article's own words bear out of a mention's names, country, decider, date and volume."""

import re
from bisect import bisect_left, bisect_right
from datetime import date
from functools import cached_property
from operator import attrgetter

from crudeoil_ee.document import SEPARATOR, Document, Entity, Event, Span
from crudeoil_ee.event_types import ACTORS, INCIDENTS, MOVEMENTS, NUMERIC_ROLES
from crudeoil_ee.market.names import names_in
from crudeoil_ee.market.sightings import SentenceDates, reach_of, stated_periods
from crudeoil_ee.values.countries import country_ids
from crudeoil_ee.values.names import Name, Names
from crudeoil_ee.values.periods import Period
from crudeoil_ee.values.phrases import LONGEST_SPAN, WORD
from crudeoil_ee.values.units import is_rate

# A headline and its first paragraph.
LEAD_CHARACTERS = 400
# What happened longer ago is history, and no news.
PAST_DAYS = 30
# The confidence that makes something sure: of one good mention, or jointly of two middling ones.
SURE = 0.8
# The direction of a decision to hold supply, or not to move it.
UNCHANGED = "unchanged"
# How far after a decision's word its move may stand, as in "agreed on Friday to raise".
_MOVE_CHARACTERS = 100
# A decision to go on as before: "keeps its curbs", but not "to keep cutting".
_HOLDS = re.compile(
    r"(?i)\b(?:keeps?|kept|(?:main|re)tain(?:s|ed)?|leaves?|roll(?:s|ed)? ?over)\b"
    r"(?! (?!exist)\w+ing\b)"
)
# What parts a move from the thing that is kept, as in "keep prices high by cutting".
_NEW_CLAUSE = re.compile(
    r"\b(?:(?:by|through|via|with)(?: (?!to )[a-z]+){,2}|(?:and|while|but)(?: to)?) \Z"
)
# What leads to the last figure of a list, as in "and the" or "and Birch Oil's".
_LAST_OF_A_LIST = re.compile(r"\band (?:the |its |an? |(?:[A-Z]\S* ){1,3})?\Z")
# What makes it a clause's subject instead: "and the 50,000 bpd Birch plant is running".
_OWN_VERB = re.compile(
    r"(?:\S+(?<![,.;]) (?!that |which )){1,7}(?:is|are|was|were|ha[sd]|have|will)\b"
)
# What follows a company's home: "Japan's state-run Inpex", and "French oil firm".
_TO_COMPANY = re.compile(r"['’]s (?:[a-z-]+ ){0,2}| ")
_COMPANY = re.compile(r"(?: [a-z-]+){0,2} (?:company|firm|major|giant)\b")
# What follows an owner's name or a dateline.
_NO_FACILITY = re.compile(r"['’]s\b| \(\w+\) [-–—]")
_STORM = re.compile(r"\b(Hurricane|Storm|Tropical Depression|Typhoon|Cyclone)s? ([A-Z]\w+)")
_TITLE_CASE = re.compile(r"(?:(?![a-z]{4})\S+ ){3,}(?![a-z])\S+\n+(?=\S)")
_FLOWS = ("production", "exports")
_MARKET_MEASURES = ("price", "spread", "demand", "imports", "inventory")

_start = attrgetter("start")

Volume = tuple[float, str]


def is_in_lead(event: Event) -> bool:
    return event.trigger.start < LEAD_CHARACTERS


class Evidence:
    def __init__(self, document: Document) -> None:
        self._document, self._text, self._names = document, document.text, Names(document.text)
        self._dates, self.is_brief = SentenceDates(document), len(self._text) <= LEAD_CHARACTERS
        title = _TITLE_CASE.match(self._text, 0, LEAD_CHARACTERS)
        self._body = title.end() if title else 0

    @cached_property
    def is_about_a_move(self) -> bool:
        """Whether the article opens with a move in prices or trade, as a market report does."""
        first = min(self._document.events, key=lambda event: event.trigger.start)
        return first.type not in INCIDENTS and first.measure in _MARKET_MEASURES

    def facility(self, event: Event) -> str:
        """Those of its facilities that have a name. A decision has none."""
        spans = (a for a in event.arguments if a.role == "FACILITY" and event.type != "DECISION")
        return SEPARATOR.join(span.text for span in spans if self._is_name(span))

    def storm(self, event: Event) -> str | None:
        words = WORD.findall(self._text, event.trigger.start, event.trigger.end + LONGEST_SPAN)
        storms = (self._storms[word] for word in words[:3] if word in self._storms)
        return next(storms, None) if event.type == "NATURAL_HAZARD" else None

    def _is_name(self, span: Span) -> bool:
        """A state's or storm's name is none. One in a title-case headline must come again."""
        if span.text in self._storms or _NO_FACILITY.match(self._text, span.end):
            return False
        regions = self._names.between("region", span.start, span.end)
        names = names_in(span.text).difference(*(names_in(self._text[a:b]) for a, b, _ in regions))
        words = (word for word in WORD.findall(span.text) if any(word.lower() in n for n in names))
        again = (self._text.find(word, self._body) > 0 for word in words)
        return bool(names) and (span.start >= self._body or any(again))

    @cached_property
    def _storms(self) -> dict[str, str]:
        return {name: f"{kind} {name}" for kind, name in _STORM.findall(self._text, self._body)}

    def decider(self, event: Event) -> str | None:
        """A group or a country. It is empty if the sentence has none, and None for other types."""
        if event.type != "DECISION":
            return None
        if event.actor in ACTORS:
            return event.actor.rstrip("+")  # the press says "OPEC" for OPEC+ as often as not
        return self.stated_country(event) or self.likely_country(event) or ""

    def period(self, event: Event, today: date) -> Period | None:
        """When it happened. An old date that stands nearest to it goes before its own."""
        if event.status != "actual":
            return None
        # "The worst since 2005" is a comparison.
        dates = (d for d in self._dates.of(event) if not self._text.endswith("since ", 0, d[0]))
        _, near = min(dates, key=lambda d: abs(d[0] - event.trigger.start), default=(0, None))
        if near and (today - near[1]).days > PAST_DAYS:
            return near
        since = stated_periods(event, "INITIAL_REFERENCE_POINT") if event.type == "OUTAGE" else []
        own = max((p for p in stated_periods(event) or since if p[0] <= today), default=None)
        is_this_year = own and own[1] >= today and (own[1] - own[0]).days > 31
        return None if is_this_year else own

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
        is_near = not is_decision and event.country in self._countries(*reach_of(event))
        return event.country if is_near or "country" not in event.origins else None

    def likely_country(self, event: Event) -> str | None:
        """The model's, if the lead names it. Failing that, a mention in the lead with no place of
        its own is set where the lead is, and the rest where the model is sure that they are."""
        origin = event.origins.get("country")
        if event.type == "DECISION":
            # In "the administration put sanctions on Iran", the country is only the target.
            is_own = not origin or event.sentence.start <= origin.start < event.trigger.start
            is_national = event.actor and event.actor not in ACTORS
            return event.country if is_national and is_own else None
        if event.country in self._lead_countries:
            return event.country
        is_unplaced_lead = is_in_lead(event) and not event.place
        if is_unplaced_lead and len(set(self._lead_countries)) == 1:
            return self._lead_countries[0]
        return event.country if (event.confidence or 0) >= SURE else None

    def stated_supply(self, event: Event) -> str | None:
        """The way of the move in output or exports that follows a decision's word. To keep a cut
        changes nothing."""
        if event.type != "DECISION":
            return None
        after = bisect_right(self._moves, event.trigger.start, key=lambda move: move.trigger.start)
        reach = min(event.sentence.end, event.trigger.end + _MOVE_CHARACTERS)
        supply = None
        if after < len(self._moves) and self._moves[after].trigger.start < reach:
            supply = {1: "less", -1: "more"}.get(self._moves[after].impact or 0, UNCHANGED)
            reach = self._moves[after].trigger.start
        hold = _HOLDS.search(self._text, event.trigger.start, reach) if supply != "more" else None
        is_held = hold and not (supply and _NEW_CLAUSE.search(self._text, hold.end(), reach))
        return UNCHANGED if is_held and event.measure in _FLOWS else supply

    def volume(self, event: Event) -> Volume | None:
        """None for a share or a doubtful figure. A stoppage's total is mostly a rate misread."""
        unit = event.volume_unit or "%"
        is_total = not is_rate(unit) and event.type in ("OUTAGE", "STRIKE", "NATURAL_HAZARD")
        is_aside = event.type == "DECISION" and not (is_in_lead(event) or self.stated_supply(event))
        is_sure = any((a.confidence or 1) >= SURE for a in event.arguments if a.role == "VOLUME")
        is_fit = is_sure and not (unit == "%" or is_total or is_aside)
        if not event.volume or not is_fit or self._is_one_of_a_list(event):
            return None
        return event.volume, unit

    def _is_one_of_a_list(self, event: Event) -> bool:
        """In "shut the 90,000 bpd Amal and the 50,000 bpd Birch fields", neither figure is the
        incident's. One that another event has is that event's."""
        start, end = reach_of(event)
        first, past = (bisect_left(self._entities, at, key=_start) for at in (start, end))
        own = {argument.start for argument in event.arguments if argument.role == "VOLUME"}
        figures = [
            entity.start
            for entity in self._entities[first:past]
            if entity.value and entity.value.get("unit") == event.volume_unit
            if entity.start in own or entity.start not in self._figures_of_events
        ]
        return any(
            _LAST_OF_A_LIST.search(self._text, max(0, at - 60), at)
            and not (at > event.trigger.start and _OWN_VERB.match(self._text, at, end))
            for at in figures[1:]
            if at >= min(own)
        )

    @cached_property
    def _figures_of_events(self) -> set[int]:
        arguments = (argument for event in self._document.events for argument in event.arguments)
        return {a.start for a in arguments if a.role in (*NUMERIC_ROLES, "VOLUME")}

    @cached_property
    def _moves(self) -> list[Event]:
        flows = (e for e in self._document.events if e.measure in _FLOWS)
        moves = (e for e in flows if e.direction is not None and e.type in MOVEMENTS)
        # In "sets a tariff as exports grow", the move is not what was decided.
        decided = (
            e for e in moves if e.status != "actual" or not e.impact or e.type.startswith("CAUSE_")
        )
        return sorted(decided, key=lambda event: event.trigger.start)

    @cached_property
    def _lead_countries(self) -> list[str]:
        return self._countries(0, LEAD_CHARACTERS)

    def _countries(self, start: int, end: int) -> list[str]:
        """Those that are named there, other than as a company's home."""
        names = self._names.between("country", start, end)
        return [name.id for name in names if not self._is_company_home(name)]

    def _is_company_home(self, name: Name) -> bool:
        after = self._text[name.end : name.end + LONGEST_SPAN]
        gap = _TO_COMPANY.match(after)
        at = bisect_right(self._entities, name.end + gap.end() if gap else name.start, key=_start)
        entity = self._entities[at - 1] if at else None
        is_owner = entity and entity.type == "ORGANIZATION" and entity.end > name.end + 1
        return bool(is_owner or _COMPANY.match(after))

    @cached_property
    def _entities(self) -> list[Entity]:
        return sorted(self._document.entities, key=_start)

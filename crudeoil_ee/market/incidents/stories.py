"""The incidents that one article tells of, each with all its mentions there."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from crudeoil_ee.document import Document, Event
from crudeoil_ee.event_types import ACTORS, INCIDENTS
from crudeoil_ee.market.groups import may_agree
from crudeoil_ee.market.names import Name, are_alike, names_in
from crudeoil_ee.market.sightings import Article, SentenceDates, Sighting, is_stated, stated_periods
from crudeoil_ee.values.countries import country_ids
from crudeoil_ee.values.periods import Period
from crudeoil_ee.values.phrases import LONGEST_SPAN

REAL = ("actual", "planned")
CAUSES = ("ATTACK", "ACCIDENT", "STRIKE", "NATURAL_HAZARD")
# A headline and its first paragraph.
LEAD_CHARACTERS = 400
# What happened longer ago is history, and no news.
PAST_DAYS = 30
# A mention with less confidence may join an incident, but is not enough for one.
_SURE = 0.8
# What a mention is compared with. It keeps the work on a very long text in proportion.
_RECENT = 30
_STORM = re.compile(r"\b(?:Hurricane|Storm|Typhoon|Cyclone) [A-Z]\w+")


@dataclass(eq=False)
class Story:
    """`names` are its facilities' or its storm's. `decider` is who took it, if it is a decision.
    `periods` are the past times that its mentions are set in, by their type. `recalled` is
    a time long past that only the article's background gives. `types` are what surely happened."""

    article: Article
    country: str | None
    decider: str | None
    supply: str | None
    stated_country: str | None = None
    names: set[Name] = field(default_factory=set)
    places: set[Name] = field(default_factory=set)
    actors: set[Name] = field(default_factory=set)
    sightings: list[Sighting] = field(default_factory=list)
    periods: dict[str, Period] = field(default_factory=dict)
    recalled: Period | None = None
    types: set[str] = field(default_factory=set)

    @property
    def events(self) -> list[Event]:
        return [sighting.event for sighting in self.sightings]

    @property
    def is_lead(self) -> bool:
        return any(e.trigger.start < LEAD_CHARACTERS and _is_sure(e) for e in self.events)

    @property
    def is_sure(self) -> bool:
        return any(map(_is_sure, self.events))

    @property
    def is_fresh(self) -> bool:
        """Whether it is dated to the last few days."""
        return any((self.article.day - first).days <= 7 for first, _ in self.periods.values())

    @property
    def began(self) -> Period | None:
        return max((when for type, when in self.periods.items() if type != "RESTART"), default=None)

    @property
    def restart(self) -> date | None:
        """The day that it names for a restart, or else the day of the report."""
        if not any(event.type == "RESTART" and event.status == "actual" for event in self.events):
            return None
        return min(self.periods.get("RESTART", (date.max,) * 2)[1], self.article.day)

    def add(self, event: Event, dates: SentenceDates) -> None:
        self.sightings.append(Sighting(self.article, event))
        self.stated_country = self.stated_country or stated_country(event)
        self.country = self.stated_country or self.country or country_of(event)
        self.supply = self.supply or event.supply
        self.names |= _names(event)
        self.places |= names_in(event.place)
        self.actors |= names_in(event.actor)
        if event.status != "actual":
            return
        period, is_lead = (
            _period(event, dates, self.article.day),
            event.trigger.start < LEAD_CHARACTERS,
        )
        if period and not is_lead and (self.article.day - period[1]).days > PAST_DAYS:
            self.recalled = max(period, self.recalled or period)
            return
        if period:
            self.periods[event.type] = max(period, self.periods.get(event.type, period))
        if is_lead or _is_sure(event):
            self.types.add(event.type)


def _is_sure(event: Event) -> bool:
    return event.confidence is None or event.confidence >= _SURE


def storm_of(event: Event) -> str | None:
    if event.type != "NATURAL_HAZARD":
        return None
    at = event.trigger.start - event.sentence.start
    found = _STORM.search(event.sentence.text, max(0, at - 40), at + 60)
    return found[0] if found else None


def country_of(event: Event) -> str | None:
    return None if event.type == "DECISION" and event.actor in ACTORS else event.country


def stated_country(event: Event) -> str | None:
    """A country that its own sentence names is surer than one that was carried or implied."""
    words = event.actor if event.type == "DECISION" else event.place
    if len(named := country_ids((words or "")[:LONGEST_SPAN], "COUNTRY")) == 1:
        return named[0]
    origin = event.origins.get("country")
    is_named = not origin or event.country in country_ids(origin.text, "COUNTRY")
    return country_of(event) if is_named and is_stated(event, "country") else None


def stories_of(document: Document, article: Article) -> list[Story]:
    events = [e for e in document.events if e.type in INCIDENTS and e.status in REAL]
    dates = SentenceDates(document)
    stories: list[Story] = []
    # Named mentions go first, so that "the outage" can join one that the article names later.
    for event in sorted(events, key=lambda event: not _names(event)):
        story = _story_for(event, stories[-_RECENT:])
        if story is None:
            stories.append(story := Story(article, None, _decider(event), event.supply))
        story.add(event, dates)
    for story in stories:
        # A story that the article leads with is news, whatever history it goes on to tell.
        if story.recalled and not story.periods and not story.is_lead:
            story.periods[story.events[0].type] = story.recalled
    return sorted(stories, key=lambda story: min(e.trigger.start for e in story.events))


def _period(event: Event, dates: SentenceDates, today: date) -> Period | None:
    """Its own date. Failing that, a sentence whose dates are all long past is about the past."""
    if own := [period for period in stated_periods(event) if period[0] <= today]:
        first, last = max(own)
        return None if last >= today and (last - first).days > 31 else (first, last)  # "this year"
    latest = max((period for _, period in dates.of(event)), key=lambda p: p[1], default=None)
    return latest if latest and (today - latest[1]).days > PAST_DAYS else None


def _names(event: Event) -> frozenset[Name]:
    if event.type == "DECISION":
        return frozenset()
    return names_in(storm_of(event)) or names_in(event.facility)


def _decider(event: Event) -> str | None:
    if event.type != "DECISION":
        return None
    if event.actor in ACTORS:
        return event.actor.rstrip("+")  # the press says "OPEC" for OPEC+ as often as not
    return stated_country(event) or event.country or event.actor or ""


def _story_for(event: Event, stories: Iterable[Story]) -> Story | None:
    decider = _decider(event)
    candidates = [
        story
        for story in stories
        if story.decider == decider or (story.decider and decider == "")
        if may_agree(story.stated_country, stated_country(event))
        and may_agree(story.supply, event.supply)
    ]
    if names := _names(event):
        return next((story for story in candidates if are_alike(names, story.names)), None)
    hints = names_in(event.place) | names_in(event.actor)

    def closeness(story: Story) -> tuple[bool, bool, int]:
        others = [sighting.event for sighting in story.sightings[-_RECENT:]]
        return (
            any(other.sentence.start == event.sentence.start for other in others),
            are_alike(hints, story.names | story.places | story.actors),
            -min(abs(other.trigger.start - event.trigger.start) for other in others),
        )

    near = (
        story
        for story in candidates
        if story.country == event.country or story.decider or any(closeness(story)[:2])
    )
    return max(near, key=closeness, default=None)

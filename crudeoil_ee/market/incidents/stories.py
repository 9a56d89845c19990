"""The incidents that one article tells of, each with all its mentions there."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from crudeoil_ee.document import Document, Event
from crudeoil_ee.event_types import ACTORS, INCIDENTS
from crudeoil_ee.market.names import Name, are_alike, names_in
from crudeoil_ee.market.sightings import Article, Sighting, stated_periods
from crudeoil_ee.values.periods import Period

REAL = ("actual", "planned")
# A headline and its first paragraph.
_LEAD_CHARACTERS = 400
# The stories that a mention is compared with. It keeps the work on a very long text in proportion.
_RECENT = 30
_STORM = re.compile(r"\b(?:Hurricane|Storm|Typhoon|Cyclone) [A-Z]\w+")


@dataclass(eq=False)
class Story:
    """`names` are its facilities' or its storm's. `hints` are its places' and actors', which many
    incidents may share. `decider` is set for a decision: who took it, and which way."""

    article: Article
    country: str | None
    decider: tuple[str, str | None] | None
    names: set[Name] = field(default_factory=set)
    hints: set[Name] = field(default_factory=set)
    sightings: list[Sighting] = field(default_factory=list)

    @property
    def events(self) -> list[Event]:
        return [sighting.event for sighting in self.sightings]

    @property
    def is_lead(self) -> bool:
        return any(event.trigger.start < _LEAD_CHARACTERS for event in self.events)

    @property
    def began(self) -> Period | None:
        """The latest time that it is said to have happened."""
        periods = [
            period
            for event in self.events
            if event.type != "RESTART" and event.status == "actual"
            for period in stated_periods(event)
            if period[0] <= self.article.day
        ]
        return max(periods, default=None)


def storm_of(event: Event) -> str | None:
    if event.type != "NATURAL_HAZARD":
        return None
    at = event.trigger.start - event.sentence.start
    found = _STORM.search(event.sentence.text, max(0, at - 40), at + 60)
    return found[0] if found else None


def day_of_event(sighting: Sighting) -> date:
    """The day that it names, or else the day of the report."""
    days = (first for first, last in stated_periods(sighting.event) if first == last)
    return min(next(days, sighting.article.day), sighting.article.day)


def stories_of(document: Document, article: Article) -> list[Story]:
    events = [e for e in document.events if e.type in INCIDENTS and e.status in REAL]
    stories: list[Story] = []
    # Named mentions go first, so that "the outage" can join one that the article names later.
    for event in sorted(events, key=lambda event: not _names(event)):
        story = _story_for(event, stories[-_RECENT:])
        if story is None:
            stories.append(story := Story(article, event.country, _decider(event)))
        story.sightings.append(Sighting(article, event))
        story.country = story.country or event.country
        story.names |= _names(event)
        story.hints |= _hints(event)
    return sorted(stories, key=lambda story: min(e.trigger.start for e in story.events))


def _names(event: Event) -> frozenset[Name]:
    if event.type == "DECISION":
        return frozenset()
    return names_in(event.facility) or names_in(storm_of(event))


def _hints(event: Event) -> frozenset[Name]:
    return names_in(event.place) | names_in(event.actor)


def _decider(event: Event) -> tuple[str, str | None] | None:
    if event.type != "DECISION":
        return None
    # The press says "OPEC" for OPEC+ as often as not.
    who = event.actor.rstrip("+") if event.actor in ACTORS else event.country or event.actor
    return who or "", event.supply


def _story_for(event: Event, stories: Iterable[Story]) -> Story | None:
    names, hints = _names(event), _hints(event)
    candidates = [
        story
        for story in stories
        if story.decider == _decider(event)
        and (story.country == event.country or None in (story.country, event.country))
    ]
    if names:
        return next((story for story in candidates if are_alike(names, story.names)), None)

    def closeness(story: Story) -> tuple[bool, bool, int]:
        return (
            any(other.sentence.start == event.sentence.start for other in story.events[-_RECENT:]),
            are_alike(hints, story.names | story.hints),
            -min(
                abs(other.trigger.start - event.trigger.start) for other in story.events[-_RECENT:]
            ),
        )

    story = max(candidates, key=closeness, default=None)
    if story and (story.country == event.country or story.decider or any(closeness(story)[:2])):
        return story
    return None

"""The incidents that one article tells of, each with the mentions that are surely of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from math import prod

from crudeoil_ee.document import Document, Event
from crudeoil_ee.event_types import INCIDENTS
from crudeoil_ee.market.groups import commonest, grouped, may_agree
from crudeoil_ee.market.incidents.evidence import (
    LEAD_CHARACTERS,
    PAST_DAYS,
    Evidence,
    Volume,
    is_in_lead,
)
from crudeoil_ee.market.names import Name, are_alike, may_be_alike, names_in
from crudeoil_ee.market.sightings import Article, Sighting
from crudeoil_ee.values.periods import Period

REAL = ("actual", "planned")
CAUSES = ("ATTACK", "ACCIDENT", "STRIKE", "NATURAL_HAZARD")
# The joint confidence that makes something sure: one good mention, or two middling ones.
SURE = 0.8
# This far, "the outage" is the article's subject. Further down, it is mostly background.
_OPENING_CHARACTERS = 800
# This far after a name, "the plant" is still the one that was named.
_REFERENCE_CHARACTERS = 250
# What a mention is compared with. It keeps the work on a very long text in proportion.
_RECENT = 30
_SUPPLY_MEASURES = ("production", "exports", "inventory")
_STORM = re.compile(r"\b(?:Hurricane|Storm|Typhoon|Cyclone) [A-Z]\w+")


@dataclass(eq=False)
class Story:
    """`names` are its facilities' or its storm's, and `decider` is who took it, if it is a
    decision. `is_subject` says that the article is about it, and `is_news` that the article alone
    is enough for a row. By type, `support` has its mentions' joint confidence, `statuses` has the
    first one's, and `periods` the past time that they are set in. `recalled` is a time long past
    that only the article's background gives. `volumes` hold the support for each."""

    article: Article
    decider: str | None
    is_subject: bool = False
    is_news: bool = False
    country: str | None = None
    stated_country: str | None = None
    stated_supply: str | None = None
    names: set[Name] = field(default_factory=set)
    places: set[Name] = field(default_factory=set)
    actors: set[Name] = field(default_factory=set)
    events: list[Event] = field(default_factory=list)
    support: dict[str, float] = field(default_factory=dict)
    statuses: dict[str, str | None] = field(default_factory=dict)
    periods: dict[str, Period] = field(default_factory=dict)
    recalled: Period | None = None
    volumes: dict[Volume, int] = field(default_factory=dict)

    @property
    def sightings(self) -> list[Sighting]:
        return [Sighting(self.article, event) for event in self.events]

    @property
    def supply(self) -> str | None:
        """A tariff or an import quota neither adds to the world's supply nor takes from it."""
        measure = commonest(event.measure for event in self.events)
        guess = commonest(event.supply for event in self.events)
        return self.stated_supply or (guess if measure in _SUPPLY_MEASURES else None)

    @property
    def commodity(self) -> str | None:
        return commonest(event.commodity for event in self.events)

    @property
    def is_sure(self) -> bool:
        return max(self.support.values(), default=0) >= SURE

    @property
    def is_headline(self) -> bool:
        return self.is_subject and self.events[0].sentence.start == 0

    @property
    def is_fresh(self) -> bool:
        """Whether it is dated to the last week."""
        return any((self.article.day - first).days <= 7 for first, _ in self.periods.values())

    @property
    def is_long_past(self) -> bool:
        """A restart that an article leads with is news, however old the stoppage."""
        first, recalled = self.events[0], None if self.is_headline else self.recalled
        if self.is_news and (first.type, first.status) == ("RESTART", "actual"):
            period = self.periods.get("RESTART")
        else:
            period = max(self.periods.values(), default=recalled)
        return period is not None and (self.article.day - period[1]).days > PAST_DAYS

    @property
    def starts(self) -> list[Period]:
        """When its stoppage and its causes are said to have happened."""
        own = [period for type, period in self.periods.items() if type != "RESTART"]
        return own or ([self.recalled] if self.recalled and not self.is_news else [])

    @property
    def restart(self) -> date | None:
        """The day that it names for a restart, or else the day of the article that reports one."""
        if not self.has_happened("RESTART"):
            return None
        if period := self.periods.get("RESTART"):
            return min(period[1], self.article.day)
        return self.article.day if self.is_subject or self.is_news else None

    @property
    def cause(self) -> str | None:
        """If any is sure, the first likely one: a bombing comes before the fire that it starts."""
        likely = [type for type, chance in self.support.items() if type in CAUSES and chance >= 0.5]
        return likely[0] if any(map(self.has_happened, likely)) else None

    def has_happened(self, type: str) -> bool:
        return self.statuses.get(type) == "actual" and self.support[type] >= SURE

    def add(self, event: Event, evidence: Evidence) -> None:
        self.events.append(event)
        self.stated_country = self.stated_country or evidence.stated_country(event)
        self.country = self.stated_country or self.country or evidence.likely_country(event)
        self.names |= names_of(event)
        period = evidence.period(event, self.article.day)
        if period and not is_in_lead(event) and (self.article.day - period[1]).days > PAST_DAYS:
            self.recalled = max(period, self.recalled or period)
            return
        if self._is_background(event, period):
            return
        if period:
            self.periods[event.type] = max(period, self.periods.get(event.type, period))
        self.support[event.type] = joint([self.support.get(event.type, 0), event.confidence])
        # The first is mostly a verb. Nouns, as in "the shutdown will last", pass for actual.
        self.statuses.setdefault(event.type, event.status)
        self.stated_supply = self.stated_supply or evidence.stated_supply(event)
        self.places |= names_in(event.place)
        self.actors |= names_in(event.actor)
        if event.type != "RESTART" and (volume := evidence.volume(event)):
            self._add_volume(event, volume)

    def _add_volume(self, event: Event, volume: Volume) -> None:
        """One in a unit. After the lead's own figure, the others are parts or comparisons."""
        lead = (other for other in self.events[:_RECENT] if is_in_lead(other))
        if not is_in_lead(event) and any(other.volume_unit == volume[1] for other in lead):
            return
        # A volume in the lead or beside the facility's name is surer to be its own.
        support = 3 if is_in_lead(event) or names_in(event.facility) else 1
        known = next((known for known in self.volumes if known[1] == volume[1]), volume)
        if self.volumes.get(known, 0) < support:
            self.volumes.pop(known, None)
            self.volumes[volume] = support

    def _is_background(self, event: Event, period: Period | None) -> bool:
        """Below its lead, an article also tells of the subject's earlier troubles."""
        if not self.is_subject or is_in_lead(event) or event.type in self.support:
            return False
        if event.trigger.start >= _OPENING_CHARACTERS:
            return True
        beside = (
            other.type for other in self.events[-_RECENT:] if other.sentence == event.sentence
        )
        return not period and self.support.keys().isdisjoint(beside)


def joint(confidences: Iterable[float | None]) -> float:
    """The chance that at least one is right. An event with no confidence is taken as certain."""
    return 1 - prod(0 if confidence is None else 1 - confidence for confidence in confidences)


def storm_of(event: Event) -> str | None:
    if event.type != "NATURAL_HAZARD":
        return None
    at = event.trigger.start - event.sentence.start
    found = _STORM.search(event.sentence.text, max(0, at - 40), at + 60)
    return found[0] if found else None


def names_of(event: Event) -> frozenset[Name]:
    if event.type == "DECISION":
        return frozenset()
    return names_in(storm_of(event)) or names_in(event.facility)


def stories_of(document: Document, article: Article) -> list[Story]:
    """A mention that cannot be tied to a name, a decider or the article's lead is in none."""
    events = [event for event in document.events if _is_incident(event)]
    # Within a sentence the named mentions go first, so that the others can join them.
    events.sort(key=lambda e: (e.sentence.start, not names_of(e), e.trigger.start))
    evidence = Evidence(document)
    stories: list[Story] = []
    subject = None
    for event in events:
        decider, recent = evidence.decider(event), stories[-_RECENT:]
        if decider is None:
            story = _incident_for(event, recent, subject, evidence)
        else:
            story = _decision_for(event, recent, subject, evidence)
        if story is None:
            is_subject = not stories and is_in_lead(event) and not evidence.is_about_a_move
            if not (decider or names_of(event) or (is_in_lead(event) and not subject)):
                continue
            stories.append(story := Story(article, decider, is_subject))
            subject = story if is_subject else subject
        if story.decider == "" and is_in_lead(event):
            story.decider = decider
        story.add(event, evidence)
    for story in stories:
        story.is_news = _is_news(story, subject, is_brief=len(document.text) <= LEAD_CHARACTERS)
    return stories


def _is_incident(event: Event) -> bool:
    """A buyer that halts or resumes its purchases has no outage."""
    is_trade = event.type in ("OUTAGE", "RESTART") and event.measure in ("imports", "demand")
    return event.type in INCIDENTS and event.status in REAL and not is_trade


def _decision_for(
    event: Event, stories: Sequence[Story], subject: Story | None, evidence: Evidence
) -> Story | None:
    decider, supply = evidence.decider(event), evidence.stated_supply(event)
    for story in stories:
        if story.decider is not None and may_agree(story.stated_supply, supply):
            is_open = story is subject and event.trigger.start < _OPENING_CHARACTERS
            if story.decider == decider or (is_open and may_agree(story.decider, decider)):
                return story
    return None


def _incident_for(
    event: Event, stories: Sequence[Story], subject: Story | None, evidence: Evidence
) -> Story | None:
    names, country = names_of(event), evidence.stated_country(event)
    incidents = [story for story in stories if story.decider is None]
    site = names or names_in(event.place)  # the model may take a port for a place
    if named := next((story for story in incidents if are_alike(site, story.names)), None):
        return named
    incidents = [story for story in incidents if may_agree(story.stated_country, country)]
    if not names:
        for story in reversed(incidents):
            if any(_refers_to(event, other) for other in story.events[-_RECENT:]):
                return story
    if subject not in incidents or not subject or event.trigger.start >= _OPENING_CHARACTERS:
        return None
    if not names:
        return subject
    # A headline often has no name, or another than the first sentence: the town's or the owner's.
    if evidence.follows_headline(event):
        return subject
    fits = may_be_alike(names_in(event.actor), subject.actors) and may_be_alike(
        names_in(event.place), subject.places
    )
    is_same_type = event.type in subject.support or is_in_lead(event)
    return subject if fits and is_same_type and not subject.names else None


def _refers_to(event: Event, earlier: Event) -> bool:
    """Whether a mention with no name is of the same incident as the earlier one."""
    if abs(event.trigger.start - earlier.trigger.start) > _REFERENCE_CHARACTERS:
        return False
    if event.sentence.start == earlier.sentence.start:
        return True
    is_same_actor = may_be_alike(names_in(event.actor), names_in(earlier.actor))
    return bool(names_of(earlier)) and is_same_actor and event.country == earlier.country


def _is_news(story: Story, subject: Story | None, *, is_brief: bool) -> bool:
    lead = list(filter(is_in_lead, story.events))
    by_type = grouped(lead, lambda event: event.type).values()
    is_led = any(joint(event.confidence for event in own) >= SURE for own in by_type)
    if not (is_led or (story.is_headline and story.names and story.is_sure)):
        return False
    if story.decider is not None:
        # A standing deal or tariff is background to much news.
        is_announced = story.is_subject or story.stated_supply
        return story.is_fresh or bool(is_announced and lead[0].actor and not lead[0].sentence.start)
    if story.statuses == {"RESTART": "planned"} and not story.is_headline:
        return False  # any project has a date for its start
    if story.names:
        # Beside the subject, another name in its country is mostly its town or its part.
        is_beside = subject and subject is not story and may_agree(subject.country, story.country)
        return is_brief or not is_beside
    sure = {type for type, support in story.support.items() if support >= SURE}
    if sure <= {"RESTART", "NATURAL_HAZARD"}:  # with no name, mostly plans and the weather
        return False
    has_detail = any(e.facility or e.place or e.volume or e.actor for e in lead)
    is_retold = len({event.sentence.start for event in story.events}) > 1
    return is_brief or (is_retold and has_detail and (story.is_headline or story.is_fresh))

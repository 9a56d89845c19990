"""The incidents that one article tells of, each with all its mentions there."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from crudeoil_ee.document import Document, Event
from crudeoil_ee.event_types import ACTORS, INCIDENTS
from crudeoil_ee.market.groups import may_agree
from crudeoil_ee.market.incidents.evidence import LEAD_CHARACTERS, Evidence, Volume
from crudeoil_ee.market.names import Name, are_alike, names_in
from crudeoil_ee.market.sightings import Article, SentenceDates, Sighting, stated_periods
from crudeoil_ee.values.countries import country_ids
from crudeoil_ee.values.periods import Period

REAL = ("actual", "planned")
CAUSES = ("ATTACK", "ACCIDENT", "STRIKE", "NATURAL_HAZARD")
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
    a time long past that only the article's background gives. `types` are what surely happened.
    `volumes` hold the support for each."""

    article: Article
    decider: str | None
    country: str | None = None
    stated_country: str | None = None
    supply: str | None = None
    stated_supply: str | None = None
    is_lead: bool = False
    names: set[Name] = field(default_factory=set)
    places: set[Name] = field(default_factory=set)
    actors: set[Name] = field(default_factory=set)
    sightings: list[Sighting] = field(default_factory=list)
    periods: dict[str, Period] = field(default_factory=dict)
    recalled: Period | None = None
    types: set[str] = field(default_factory=set)
    volumes: dict[Volume, int] = field(default_factory=dict)

    @property
    def events(self) -> list[Event]:
        return [sighting.event for sighting in self.sightings]

    @property
    def is_headline(self) -> bool:
        return any(e.sentence.start == 0 and e.trigger.start < LEAD_CHARACTERS for e in self.events)

    @property
    def is_sure(self) -> bool:
        return any(map(is_sure, self.events))

    @property
    def is_fresh(self) -> bool:
        """Whether it is dated to the last few days."""
        return any((self.article.day - first).days <= 7 for first, _ in self.periods.values())

    @property
    def is_long_past(self) -> bool:
        """A restart that an article leads with is news, however old the stoppage."""
        first = min(self.events, key=lambda event: event.trigger.start)
        if self.is_lead and (first.type, first.status) == ("RESTART", "actual"):
            period = self.periods.get("RESTART")
        else:
            period = max(self.periods.values(), default=None)
        return period is not None and (self.article.day - period[1]).days > PAST_DAYS

    @property
    def began(self) -> Period | None:
        return max((when for type, when in self.periods.items() if type != "RESTART"), default=None)

    @property
    def restart(self) -> date | None:
        """The day that it names for a restart, or else the day of the report."""
        restarts = [e for e in self.events if e.type == "RESTART" and e.status == "actual"]
        if not any(map(is_sure, restarts)):
            return None
        return min(self.periods.get("RESTART", (date.max,) * 2)[1], self.article.day)

    def add(self, event: Event, dates: SentenceDates, evidence: Evidence) -> None:
        self.sightings.append(Sighting(self.article, event))
        self.stated_country = self.stated_country or evidence.stated_country(event)
        self.country = self.stated_country or self.country or evidence.likely_country(event)
        self.stated_supply = self.stated_supply or evidence.stated_supply(event)
        self.supply = self.stated_supply or self.supply or event.supply
        if event.type != "RESTART" and (volume := evidence.volume(event)):
            # A volume beside the facility's name is surer to be its own.
            support = 3 if names_in(event.facility) else 1
            self.volumes[volume] = max(support, self.volumes.get(volume, 0))
        self.names |= names_of(event)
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
        if is_lead or is_sure(event):
            self.types.add(event.type)


def is_sure(event: Event) -> bool:
    return event.confidence is None or event.confidence >= _SURE


def storm_of(event: Event) -> str | None:
    if event.type != "NATURAL_HAZARD":
        return None
    at = event.trigger.start - event.sentence.start
    found = _STORM.search(event.sentence.text, max(0, at - 40), at + 60)
    return found[0] if found else None


def stories_of(document: Document, article: Article) -> list[Story]:
    events = [e for e in document.events if e.type in INCIDENTS and e.status in REAL]
    dates, evidence = SentenceDates(document), Evidence(document)
    stories: list[Story] = []
    # Named mentions go first, so that "the outage" can join one that the article names later.
    for event in sorted(events, key=lambda event: not names_of(event)):
        story = _story_for(event, stories[-_RECENT:], evidence)
        if story is None:
            stories.append(story := Story(article, _decider(event, evidence)))
        story.add(event, dates, evidence)
    headlined = {story.country for story in stories if story.is_headline and story.names}
    for story in stories:
        # Beside the headline's facility, a name with no volume is mostly its town or its part.
        is_own = story.is_headline or story.volumes or story.decider
        is_aside = story.country in headlined and not is_own
        is_brief = len(document.text) <= LEAD_CHARACTERS
        story.is_lead = (is_brief or not is_aside) and _is_lead(story, is_brief=is_brief)
        # A story that the article leads with is news, whatever history it goes on to tell.
        if story.recalled and not story.periods and not story.is_lead:
            story.periods[story.events[0].type] = story.recalled
    return sorted(stories, key=lambda story: min(e.trigger.start for e in story.events))


def _is_lead(story: Story, *, is_brief: bool) -> bool:
    """Whether the article is about it, and does not just allude to it near the top."""
    lead = [event for event in story.events if event.trigger.start < LEAD_CHARACTERS]
    is_headline = story.is_headline
    is_retold = len({event.sentence.start for event in story.events}) > 1
    if not (any(map(is_sure, lead)) or (is_headline and is_retold and story.is_sure)):
        return False
    if story.decider is not None:  # a standing deal is background to much news
        has_terms = story.stated_supply or story.volumes
        return story.is_fresh or (is_headline and bool(has_terms or is_retold or is_brief))
    if story.names or is_brief:
        return True
    has_detail = story.places or story.volumes or any(map(_says_who_or_where, story.events))
    if is_headline:
        return bool(story.places or (is_retold and (has_detail or story.is_fresh)))
    return bool(story.is_fresh and (is_retold or has_detail))


def _says_who_or_where(event: Event) -> bool:
    """More closely than by a country."""
    return bool(event.facility or (event.actor and not country_ids(event.actor, "GROUP")))


def _period(event: Event, dates: SentenceDates, today: date) -> Period | None:
    """Its own date. Failing that, a sentence whose dates are all long past is about the past."""
    if own := [period for period in stated_periods(event) if period[0] <= today]:
        first, last = max(own)
        return None if last >= today and (last - first).days > 31 else (first, last)  # "this year"
    latest = max((period for _, period in dates.of(event)), key=lambda p: p[1], default=None)
    return latest if latest and (today - latest[1]).days > PAST_DAYS else None


def names_of(event: Event) -> frozenset[Name]:
    if event.type == "DECISION":
        return frozenset()
    return names_in(storm_of(event)) or names_in(event.facility)


def _decider(event: Event, evidence: Evidence) -> str | None:
    if event.type != "DECISION":
        return None
    if event.actor in ACTORS:
        return event.actor.rstrip("+")  # the press says "OPEC" for OPEC+ as often as not
    return evidence.stated_country(event) or evidence.likely_country(event) or event.actor or ""


def _story_for(event: Event, stories: Iterable[Story], evidence: Evidence) -> Story | None:
    decider, stated = _decider(event, evidence), evidence.stated_country(event)
    supply = evidence.stated_supply(event)
    candidates = [
        story
        for story in stories
        if story.decider == decider or (story.decider and decider == "")
        if may_agree(story.stated_supply, supply)
    ]
    if names := names_of(event):
        return next((story for story in candidates if are_alike(names, story.names)), None)
    hints = names_in(event.place) | names_in(event.actor)
    country = stated or evidence.likely_country(event)

    def closeness(story: Story) -> tuple[bool, bool, int]:
        others = [sighting.event for sighting in story.sightings[-_RECENT:]]
        return (
            any(other.sentence.start == event.sentence.start for other in others),
            are_alike(hints, story.names | story.places | story.actors),
            -min(abs(other.trigger.start - event.trigger.start) for other in others),
        )

    def is_near(story: Story) -> bool:
        if story.decider or any(closeness(story)[:2]):
            return may_agree(story.stated_country, stated)
        first = story.sightings[0].event.trigger.start
        if event.trigger.start < LEAD_CHARACTERS:
            if first < LEAD_CHARACTERS:
                return may_agree(country, story.country)
            # The subject is not a facility that is named once far down, or only as history.
            is_aside = first > 2 * LEAD_CHARACTERS and len(story.sightings) == 1
            if is_aside or (story.recalled and not story.periods):
                return False
        if country and story.country:
            return country == story.country
        return event.country == story.sightings[0].event.country

    return max(filter(is_near, candidates), key=closeness, default=None)

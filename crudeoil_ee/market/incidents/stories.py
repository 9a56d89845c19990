"""The incidents that one article tells of, each with the mentions that are surely of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from math import prod

from crudeoil_ee.document import Document, Event
from crudeoil_ee.event_types import INCIDENTS
from crudeoil_ee.market.groups import commonest, grouped, may_agree
from crudeoil_ee.market.incidents.evidence import PAST_DAYS, SURE, Evidence, Volume, is_in_lead
from crudeoil_ee.market.names import Name, are_alike, may_be_alike, names_in
from crudeoil_ee.market.sightings import Article
from crudeoil_ee.values.periods import Period

REAL = ("actual", "planned")
CAUSES = ("ATTACK", "ACCIDENT", "STRIKE", "NATURAL_HAZARD")
# A mention with less confidence than the first is ignored. With the second, an article tells of it.
_FAINT, LIKELY = 0.2, 0.5
# This far, "the outage" is the article's subject. Further down, it is mostly background.
_OPENING_CHARACTERS = 800
# This far after a name, "the plant" is still the one that was named.
_REFERENCE_CHARACTERS = 250
# What a mention is compared with. It keeps the work on a very long text in proportion.
_RECENT = 30
_SUPPLY_MEASURES = ("production", "exports", "inventory")


@dataclass(eq=False)
class Story:
    """`names` are its facilities' or its storm's, and `decider` is who took it, if it is a
    decision. `is_subject` says that the article is about it, and `news` is the chance that the
    article reports it as news. By type, `support` has its mentions' joint confidence, `statuses`
    the first one's, and `periods` the past time that they are set in. `recalled` is a time long
    past that only the article's background gives. `volumes` hold the support for each."""

    article: Article
    decider: str | None
    is_subject: bool = False
    news: float = 0
    storm: str | None = None
    country: str | None = None
    stated_country: str | None = None
    stated_supply: str | None = None
    names: set[Name] = field(default_factory=set)
    places: set[Name] = field(default_factory=set)
    actors: set[Name] = field(default_factory=set)
    facilities: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    support: dict[str, float] = field(default_factory=dict)
    statuses: dict[str, str | None] = field(default_factory=dict)
    periods: dict[str, Period] = field(default_factory=dict)
    recalled: Period | None = None
    volumes: dict[Volume, int] = field(default_factory=dict)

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
    def is_news(self) -> bool:
        return self.news >= LIKELY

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
        likely = [type for type in self.support if type in CAUSES and self.has_happened(type)]
        return likely[0] if any(self.support[type] >= SURE for type in likely) else None

    def has_happened(self, type: str) -> bool:
        return self.statuses.get(type) == "actual" and self.support[type] >= LIKELY

    def add(self, event: Event, evidence: Evidence) -> None:
        self.events.append(event)
        self.stated_country = self.stated_country or evidence.stated_country(event)
        self.country = self.stated_country or self.country or evidence.likely_country(event)
        self.names |= _names_of(event, evidence)
        if is_in_lead(event) or not self.facilities:
            self.storm = self.storm or evidence.storm(event)
        self.facilities += filter(None, [evidence.facility(event)])
        period = evidence.period(event, self.article.day)
        if period and not is_in_lead(event) and (self.article.day - period[1]).days > PAST_DAYS:
            self.recalled = max(period, self.recalled or period)
            return
        if self.is_subject and not is_in_lead(event) and event.type not in self.support:
            # Below its lead, an article also tells of the subject's earlier troubles.
            beside = (e.type for e in self.events[-_RECENT:] if e.sentence == event.sentence)
            is_tied = period or not self.support.keys().isdisjoint(beside)
            if not is_tied or event.trigger.start >= _OPENING_CHARACTERS:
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
        lead = (other.volume_unit for other in self.events[:_RECENT] if is_in_lead(other))
        is_astray = event.trigger.start >= _OPENING_CHARACTERS and not (self.names or self.decider)
        if is_astray or (not is_in_lead(event) and volume[1] in lead):
            return
        # A volume in the lead or beside the facility's name is surer to be its own.
        support = 3 if is_in_lead(event) or names_in(event.facility) else 1
        known = next((known for known in self.volumes if known[1] == volume[1]), volume)
        if self.volumes.get(known, 0) < support:
            self.volumes.pop(known, None)
            self.volumes[volume] = support


def joint(confidences: Iterable[float | None]) -> float:
    """The chance that at least one is right. An event with no confidence is taken as certain."""
    return 1 - prod(0 if confidence is None else 1 - confidence for confidence in confidences)


def is_one_weather(
    storm: str | None, types: Iterable[str], other: str | None, other_types: Iterable[str]
) -> bool:
    """A storm is neither another storm, nor a spill, an attack or a strike."""
    if storm and other:
        return names_in(storm) == names_in(other)
    return not (storm or other) or set(CAUSES[:3]).isdisjoint(other_types if storm else types)


def _chance(events: Iterable[Event]) -> float:
    """Mentions in one sentence stand or fall together."""
    sentences = grouped(events, lambda event: event.sentence.start).values()
    return joint(max(joint([event.confidence]) for event in own) for own in sentences)


def _names_of(event: Event, evidence: Evidence) -> frozenset[Name]:
    return names_in(evidence.storm(event) or evidence.facility(event))


def stories_of(document: Document, article: Article) -> list[Story]:
    """A mention that cannot be tied to a name, a decider or the article's lead is in none."""
    events = [event for event in document.events if _is_incident(event)]
    evidence = Evidence(document)
    # Within a sentence the named mentions go first, so that the others can join them.
    events.sort(key=lambda e: (e.sentence.start, not _names_of(e, evidence), e.trigger.start))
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
            if not (decider or _names_of(event, evidence) or (is_in_lead(event) and not subject)):
                continue
            stories.append(story := Story(article, decider, is_subject))
            subject = story if is_subject else subject
        if story.decider == "" and is_in_lead(event):
            story.decider = decider
        story.add(event, evidence)
    for story in stories:
        story.news = _news(story, subject, is_brief=evidence.is_brief)
    return stories


def _is_incident(event: Event) -> bool:
    """A buyer that halts or resumes its purchases has no outage, and a planned seizure is none."""
    is_trade = event.type in ("OUTAGE", "RESTART") and event.measure in ("imports", "demand")
    is_real = event.status in (REAL[:1] if event.type in ("ATTACK", "ACCIDENT") else REAL)
    return event.type in INCIDENTS and is_real and not is_trade and _chance([event]) >= _FAINT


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
    names, country = _names_of(event, evidence), evidence.stated_country(event)
    storm, incidents = evidence.storm(event), [s for s in stories if s.decider is None]
    incidents = [s for s in incidents if is_one_weather(storm, [event.type], s.storm, s.support)]
    site = names or names_in(event.place)  # the model may take a port for a place
    if named := next((story for story in incidents if are_alike(site, story.names)), None):
        return named
    incidents = [story for story in incidents if may_agree(story.stated_country, country)]
    if not names:
        for story in reversed(incidents):
            is_retold = is_in_lead(event) and event.type in story.support and not story.names
            if is_retold or any(_refers_to(event, e, evidence) for e in story.events[-_RECENT:]):
                return story
    if subject not in incidents or not subject or event.trigger.start >= _OPENING_CHARACTERS:
        return None
    # A headline often has no name, or another than the first sentence: the town's or the owner's.
    if not names or (_is_in_title(subject.events[-1]) and is_in_lead(event)):
        return subject
    known = (event.actor, subject.actors), (event.place, subject.places)
    fits = all(may_be_alike(names_in(own), others) for own, others in known)
    is_same_type = event.type in subject.support or is_in_lead(event)
    return subject if fits and is_same_type and not subject.names else None


def _is_in_title(event: Event) -> bool:
    return not event.sentence.start and not event.sentence.text.endswith(".")


def _refers_to(event: Event, earlier: Event, evidence: Evidence) -> bool:
    """Whether a mention with no name is of the same incident as the earlier one."""
    if abs(event.trigger.start - earlier.trigger.start) > _REFERENCE_CHARACTERS:
        return False
    if event.sentence.start == earlier.sentence.start:
        return may_agree(event.country, earlier.country)
    is_same_actor = may_be_alike(names_in(event.actor), names_in(earlier.actor))
    return is_same_actor and event.country == earlier.country and bool(_names_of(earlier, evidence))


def _news(story: Story, subject: Story | None, *, is_brief: bool) -> float:
    """The chance of the type that it leads with, if that is told as news."""
    if not (lead := list(filter(is_in_lead, story.events))):
        return 0
    is_first = not lead[0].sentence.start
    if story.decider is not None:
        # A standing deal or tariff is background to much news, so no two articles add up.
        is_announced = is_first and lead[0].actor and (story.is_subject or story.stated_supply)
        return _chance(lead) if (story.is_fresh or is_announced) and _chance(lead) >= SURE else 0
    if story.statuses == {"RESTART": "planned"} and not story.is_headline:
        return 0  # any project has a date for its start
    if not story.names:
        likely = {type for type, support in story.support.items() if support >= LIKELY}
        has_detail = any(e.facility or e.place or e.volume or e.actor for e in lead)
        if likely <= {"RESTART"} or not (is_brief or (has_detail and (is_first or story.is_fresh))):
            return 0
    # Beside the subject, another name in its country is mostly its town or its part.
    is_beside = subject and subject is not story and may_agree(subject.country, story.country)
    if is_beside and not is_brief:
        return 0
    is_untitled = is_first and not _is_in_title(lead[0])
    is_plain = is_brief or (story.names and (story.is_fresh or is_untitled))
    is_main = story.names and (story.is_headline or (story.is_subject and story.is_fresh))
    told = grouped(story.events if is_main else lead, lambda event: event.type)
    led = (own for own in told.values() if is_in_lead(own[0]))
    return max((_chance(own) for own in led if is_plain or _is_retold(story, own)), default=0)


def _is_retold(story: Story, mentions: list[Event]) -> bool:
    """News is told twice. Where the article recalls only an old date, both must be in its lead."""
    first = mentions[0]
    later = [event for event in story.events if event.sentence.start > first.sentence.start]
    if first.status != "actual":
        return bool(later)
    if story.recalled and not story.periods and first.type != "RESTART":
        again = [event for event in later if is_in_lead(event) and event.type == first.type]
        return min(_chance([first]), _chance(again)) >= LIKELY
    return _chance(event for event in later if event.status == "actual") >= LIKELY

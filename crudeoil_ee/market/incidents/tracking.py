"""Follows incidents through the news in order of time, so that no choice depends on later news."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from statistics import median_high

from crudeoil_ee.document import Event
from crudeoil_ee.event_types import ACTORS
from crudeoil_ee.market.groups import may_agree
from crudeoil_ee.market.incidents.stories import CAUSES, PAST_DAYS, Story
from crudeoil_ee.market.names import Name, are_alike, names_in
from crudeoil_ee.market.sightings import Article, Sighting

# After so many days with no report, or so long after an incident began, news of another one at
# the same facility is a new incident.
_QUIET_DAYS = 30
# The same, for an incident that is known only by its country, place or actor.
_UNNAMED_DAYS = 10
# The reports of one piece of news come within a few days.
_NEWS_DAYS = 3
# The articles that make an incident news, if each only mentions it.
_WITNESSES = 3
# The incidents of one name or country that a story is compared with.
_RECENT = 20

Volume = tuple[float, str | None]


@dataclass(eq=False)
class Incident:
    """Its counters hold the articles that give each value. `is_news` says that it is more than a
    passing remark: an article led with it, or named and dated it, or several told of it."""

    began: date
    last_day: date
    is_news: bool = False
    witnesses: set[Article] = field(default_factory=set)
    countries: Counter[str] = field(default_factory=Counter)
    stated_countries: Counter[str] = field(default_factory=Counter)
    supplies: Counter[str] = field(default_factory=Counter)
    names: set[Name] = field(default_factory=set)
    places: set[Name] = field(default_factory=set)
    actors: set[Name] = field(default_factory=set)
    commodities: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)
    sightings: list[Sighting] = field(default_factory=list)
    volumes: dict[Volume, float] = field(default_factory=lambda: defaultdict(float))
    restarts: Counter[date] = field(default_factory=Counter)

    @property
    def volume(self) -> Volume | None:
        """The one that most articles give, or the middle of those. A rate goes before a total."""
        support = {v: ("/" in (v[1] or ""), count) for v, count in self.volumes.items()}
        most = max(support.values(), default=None)
        best = [volume for volume in support if support[volume] == most]
        return median_high(best) if best else None

    @property
    def restart(self) -> date | None:
        """The first day that has at least half the support of the best known one."""
        most = max(self.restarts.values(), default=0)
        return min((day for day, count in self.restarts.items() if 2 * count >= most), default=None)

    @property
    def country(self) -> str | None:
        return _leader(self.stated_countries or self.countries)

    @property
    def supply(self) -> str | None:
        return _leader(self.supplies)

    def add(self, story: Story) -> None:
        if story.is_sure and len(self.witnesses) < _WITNESSES:
            self.witnesses.add(story.article)
        is_told = story.is_sure and story.is_fresh and bool(story.names or story.decider)
        self.is_news |= story.is_lead or is_told or len(self.witnesses) == _WITNESSES
        self.countries.update(filter(None, [story.country]))
        self.stated_countries.update(filter(None, [story.stated_country]))
        self.supplies.update(filter(None, [story.supply]))
        self.last_day = max(self.last_day, story.article.day)
        # Names are fixed early, or lists of facilities would chain every incident into one.
        if not self.names or (
            (story.article.day - self.sightings[0].article.day).days <= 1
            and len(self.names) < _RECENT
        ):
            self.names |= story.names
        for known, told in ((self.places, story.places), (self.actors, story.actors)):
            if len(known) < _RECENT:
                known |= told
        self.sightings += story.sightings
        self.commodities |= _commodities(story)
        self.types |= story.types
        # A volume beside the facility's name is surer to be its own.
        named = [event for event in story.events if are_alike(names_in(event.facility), self.names)]
        for weight, mentions in ((1, story.events), (2, named)):
            for volume, confidence in _volumes(mentions).items():
                self.volumes[volume] += weight * confidence
        if (restart := story.restart) and restart >= self.began:
            self.restarts[restart] += 1


def _leader(votes: Counter[str]) -> str | None:
    return max(votes, key=votes.__getitem__, default=None)


class Tracker:
    def __init__(self) -> None:
        self.incidents: list[Incident] = []
        self.left_out: Counter[str] = Counter()
        self._recent: dict[Hashable, deque[Incident]] = defaultdict(lambda: deque(maxlen=_RECENT))

    def follow(self, stories: Iterable[Story]) -> Iterator[tuple[Story, Incident]]:
        """Each story that is of a particular incident, as soon as it is added to it."""
        for story in sorted(stories, key=lambda story: story.article.rank):
            if incident := self._known(story) or self._opened(story):
                incident.add(story)
                for key in _keys(story):
                    if incident in (recent := self._recent[key]):
                        recent.remove(incident)
                    recent.append(incident)
                yield story, incident

    def _known(self, story: Story) -> Incident | None:
        candidates = dict.fromkeys(
            incident for key in _keys(story) for incident in reversed(self._recent.get(key, ()))
        )
        fit_of = _fit if story.decider is None else _decision_fit
        fits = {incident: fit for incident in candidates if (fit := fit_of(story, incident))}
        return max(fits, key=fits.__getitem__, default=None)

    def _opened(self, story: Story) -> Incident | None:
        day, period = story.article.day, max(story.periods.values(), default=None)
        if period and (day - period[1]).days > PAST_DAYS:
            reason = "long past"
        elif not _is_particular(story):
            reason = "too vague"
        else:
            self.incidents.append(Incident(min(day, (story.began or period or (day,))[-1]), day))
            return self.incidents[-1]
        self.left_out[reason] += len(story.sightings)
        return None


def _keys(story: Story) -> list[Hashable]:
    if story.decider is not None:
        return [("decider", story.decider)]
    words = {word for name in story.names | story.places | story.actors for word in name}
    return [*sorted(words), ("country", story.country)]


def _volumes(mentions: list[Event]) -> dict[Volume, float]:
    """Each volume, with the model's confidence that it is one."""
    found: dict[Volume, float] = {}
    for event in mentions:
        if event.volume and event.volume_unit not in (None, "%") and event.type != "RESTART":
            sure = max(a.confidence or 1 for a in event.arguments if a.role == "VOLUME")
            volume = event.volume, event.volume_unit
            found[volume] = max(sure, found.get(volume, 0))
    return found


def _commodities(story: Story) -> set[str]:
    return {event.commodity for event in story.events if event.commodity}


def _is_particular(story: Story) -> bool:
    if story.decider is not None:
        return bool(story.decider and _commodities(story) and (story.is_lead or story.is_fresh))
    is_placed = story.country or story.places
    return bool(story.names or (is_placed and (story.is_lead or _volumes(story.events))))


def _days_apart(story: Story, incident: Incident) -> int | None:
    """From the incident's start to the time that the story is set in, if it gives one."""
    if not (began := story.began):
        return None
    return max(0, (began[0] - incident.began).days, (incident.began - began[1]).days)


def _decision_fit(story: Story, incident: Incident) -> tuple[int, ...] | None:
    commodities, apart = _commodities(story), _days_apart(story, incident)
    if commodities and commodities.isdisjoint(incident.commodities):
        return None
    is_same_way = may_agree(story.supply, incident.supply)
    is_same_volume = incident.volume in _volumes(story.events)
    age = (story.article.day - incident.began).days
    if apart is None or not story.began:
        is_near = is_same_way and age <= _QUIET_DAYS * (3 if is_same_volume else 1)
    elif story.began[0] < story.began[1]:  # a month may be the one in which it takes effect
        is_near = is_same_way and apart <= _QUIET_DAYS
    else:
        is_same_meeting = apart <= _NEWS_DAYS and story.decider in ACTORS
        is_near = apart <= _UNNAMED_DAYS if is_same_way else is_same_meeting
    fit = is_same_way, is_same_volume, incident.began.toordinal()
    return fit if is_near else None


def _is_sequel(story: Story, incident: Incident) -> bool:
    """Whether it is dated to the incident's start, or only tells of the restart that is awaited."""
    is_awaited = "OUTAGE" in incident.types and not incident.restart
    if period := story.began or (story.recalled if is_awaited else None):
        first, last = period
        return first <= incident.began <= last and (last - first).days <= _QUIET_DAYS
    return is_awaited and all(event.type == "RESTART" for event in story.events)


def _fit(story: Story, incident: Incident) -> tuple[int, ...] | None:
    """How well the story fits the incident, to be compared; None if it is of another."""
    quiet, apart = (story.article.day - incident.last_day).days, _days_apart(story, incident)
    if story.began and incident.restart and story.began[0] > incident.restart:
        return None
    is_still_out = quiet <= _UNNAMED_DAYS and "OUTAGE" in incident.types and not incident.restart
    if (apart or 0) > _QUIET_DAYS and not (is_still_out and "OUTAGE" not in story.periods):
        return None
    # The model may take a plant's name for its operator's.
    if are_alike(story.names, incident.names or incident.actors) or (
        not story.names and are_alike(story.actors, incident.names)
    ):
        is_elsewhere = not may_agree(story.stated_country, _leader(incident.stated_countries))
        is_headline = story.is_lead and not story.restart and apart is None
        limit = (
            _UNNAMED_DAYS if is_elsewhere or is_headline or not incident.is_news else _QUIET_DAYS
        )
        if quiet > limit and not _is_sequel(story, incident):
            return None
        return 4, len(story.names & incident.names), incident.began.toordinal()
    if (story.names and incident.names) or quiet > _UNNAMED_DAYS:
        return None
    size = len(incident.sightings)
    if are_alike(story.names | story.places, incident.names | incident.places) and (
        quiet <= _NEWS_DAYS or may_agree(story.country, incident.country)
    ):
        return 3, size
    if not may_agree(story.country, incident.country):
        return None
    if not story.country or not incident.country:
        return (
            (2, size) if quiet <= _NEWS_DAYS and are_alike(story.actors, incident.actors) else None
        )
    if any(volume in incident.volumes for volume in _volumes(story.events)):
        return 3, size
    if story.places and incident.places:
        return None
    is_same_cause = any(e.type in CAUSES and e.type in incident.types for e in story.events)
    if are_alike(story.actors, incident.actors) or (is_same_cause and quiet <= _NEWS_DAYS):
        return 2, size
    commodities = _commodities(story)
    is_bare = not (story.names or story.places or story.actors)
    if is_bare and (not commodities or not commodities.isdisjoint(incident.commodities)):
        return 1, size
    return None

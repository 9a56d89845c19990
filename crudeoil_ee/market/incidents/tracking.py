"""Follows incidents through the news in order of time, so that no choice depends on later news."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from crudeoil_ee.document import Event
from crudeoil_ee.event_types import INCIDENTS
from crudeoil_ee.market.groups import grouped, may_agree
from crudeoil_ee.market.incidents.evidence import SURE, UNCHANGED, Volume, is_in_lead
from crudeoil_ee.market.incidents.stories import CAUSES, LIKELY, Story, is_one_weather, joint
from crudeoil_ee.market.left_out import LeftOut
from crudeoil_ee.market.names import Name, are_alike, may_be_alike
from crudeoil_ee.market.sightings import Article
from crudeoil_ee.values.periods import Period
from crudeoil_ee.values.units import is_rate

# After so many days with no report, or so long after an incident began, news of another one at
# the same facility is a new incident.
_QUIET_DAYS = 30
# The same, for an incident that is known only by its place, actor or volume.
_UNNAMED_DAYS = 10
# The reports of one piece of news come within a few days.
_NEWS_DAYS = 3
# Each report keeps an incident in mind for a day longer, up to this.
_MEMORY_DAYS = 90
# The articles that make an incident news, if each only mentions it.
_WITNESSES = 3
# The incidents of one name or country that a story is compared with.
_RECENT = 20
# The best grade of fit.
_BY_NAME = 4


@dataclass(eq=False)
class Incident:
    """Its counters hold the articles that give each value, `types` what surely happened, and
    `causes` also the planned ones. `is_news` says that it is more than a passing remark: an
    article led with it, or several named it."""

    began: date
    last_day: date
    last_led: date
    is_news: bool = False
    news: float = 0
    storm: str | None = None
    stories: list[Story] = field(default_factory=list)
    witnesses: set[Article] = field(default_factory=set)
    countries: Counter[str] = field(default_factory=Counter)
    supplies: Counter[str] = field(default_factory=Counter)
    stated_supplies: Counter[str] = field(default_factory=Counter)
    names: set[Name] = field(default_factory=set)
    places: set[Name] = field(default_factory=set)
    actors: set[Name] = field(default_factory=set)
    commodities: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)
    causes: set[str] = field(default_factory=set)
    volumes: Counter[Volume] = field(default_factory=Counter)
    restarts: Counter[date] = field(default_factory=Counter)

    @property
    def volume(self) -> Volume | None:
        """The median by support, in the best supported unit. A rate goes before a total."""
        units = grouped(self.volumes, lambda volume: volume[1])
        support = {unit: sum(self.volumes[volume] for volume in units[unit]) for unit in units}
        if not (unit := max(units, key=lambda unit: (is_rate(unit), support[unit]), default=None)):
            return None
        volumes = sorted(units[unit], reverse=True)
        totals = list(accumulate(self.volumes[volume] for volume in volumes))
        return volumes[bisect_left(totals, support[unit] / 2)]

    @property
    def restart(self) -> date | None:
        """The first day that has at least half the support of the best known one."""
        most = max(self.restarts.values(), default=0)
        return min((day for day, count in self.restarts.items() if 2 * count >= most), default=None)

    @property
    def is_out(self) -> bool:
        return "OUTAGE" in self.types and not self.restarts

    @property
    def country(self) -> str | None:
        return max(self.countries, key=self.countries.__getitem__, default=None)

    @property
    def supply(self) -> str | None:
        votes = self.stated_supplies or self.supplies
        return max(votes, key=votes.__getitem__, default=None)

    def add(self, story: Story) -> None:
        self.stories.append(story)
        age = (story.article.day - self.stories[0].article.day).days
        happened = set(filter(story.has_happened, INCIDENTS))
        if happened and story.names and len(self.witnesses) < _WITNESSES:
            self.witnesses.add(story.article)
        if story.is_news or not self.is_news:
            self.last_led = story.article.day
        self.news = joint([self.news, story.news if story.is_news else 0])
        self.types |= happened
        self.storm = self.storm or story.storm
        # Most storms pass by, and most weather stops nothing.
        is_harmless = self.types == {"NATURAL_HAZARD"} and not story.facilities
        self.is_news |= (self.news >= SURE or len(self.witnesses) == _WITNESSES) and not is_harmless
        self.last_day = max(self.last_day, story.article.day)
        if story.country:  # an article about the incident knows best
            self.countries[story.country] += 1 + story.is_news + bool(story.stated_country)
        # Names are fixed early, or lists of facilities would chain every incident into one.
        if not self.names or (age <= 1 and story.is_subject and len(self.names) < _RECENT):
            self.names |= story.names
        for known, told in ((self.places, story.places), (self.actors, story.actors)):
            if len(known) < _RECENT:
                known |= told
        self.causes.update(type for type in CAUSES if story.support.get(type, 0) >= LIKELY)
        # A decision's terms come with it. Later ones are often of the decider's next.
        if not story.decider or age <= _UNNAMED_DAYS:
            self.volumes.update(story.volumes)
            self.commodities.update(filter(None, [story.commodity]))
            self.supplies.update(filter(None, [story.supply]))
            self.stated_supplies.update(filter(None, [story.stated_supply]))
        self.note_restart(story)

    def note_restart(self, story: Story) -> None:
        """One on the first day needs a lead to tell of it: the rest are mostly other events."""
        is_led = any(event.type == "RESTART" and is_in_lead(event) for event in story.events)
        if (day := story.restart) and (day > self.began or (is_led and day == self.began)):
            self.restarts[day] += 3 if is_led else 1


class _Cells(NamedTuple):
    kind: str
    commodity: str | None
    country: str | None


class Tracker:
    def __init__(self) -> None:
        self.incidents: list[Incident] = []
        self.left_out: LeftOut[Event] = LeftOut(lambda e: _Cells(e.type, e.commodity, e.country))
        self._past_storms: set[str] = set()
        self._recent: dict[Hashable, deque[Incident]] = defaultdict(lambda: deque(maxlen=_RECENT))

    def follow(self, stories: Iterable[Story]) -> Iterator[tuple[Story, Incident]]:
        """Each story that is of a particular incident, as soon as it is added to it."""
        for story in sorted(stories, key=lambda story: story.article.rank):
            if story.storm and story.is_long_past:
                self._past_storms.add(story.storm)
            if max(story.support.values(), default=0) < LIKELY:
                self.left_out.add("too vague" if story.support else "long past", story.events)
            elif incident := self._known(story) or self._opened(story):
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
        # Short of a shared name, a passing remark does not draw reports away from a row.
        best = max(fits, key=lambda i: (fits[i][0] == _BY_NAME, i.is_news, fits[i]), default=None)
        # Facilities that stopped apart may reopen in one sentence.
        for incident, fit in fits.items():
            if incident is not best and fit[0] == _BY_NAME and not incident.restart:
                incident.note_restart(story)
        return best

    def _opened(self, story: Story) -> Incident | None:
        day = story.article.day
        if story.is_long_past or (story.storm in self._past_storms and not story.is_fresh):
            reason = "long past"
        elif not _is_particular(story):
            reason = "too vague"
        else:
            _, began = max(story.starts or story.periods.values(), default=(day, day))
            self.incidents.append(Incident(min(day, began), day, day))
            return self.incidents[-1]
        self.left_out.add(reason, story.events)
        return None


def _keys(story: Story) -> list[Hashable]:
    if story.decider is not None:
        return [("decider", story.decider)]
    return [*sorted(set().union(*_words(story))), ("country", story.country)]


def _words(told: Story | Incident) -> set[Name]:
    return told.names | told.places | told.actors


def _is_particular(story: Story) -> bool:
    if story.decider is not None:
        return bool(story.decider and story.commodity and story.is_news)
    return bool(story.names or (story.is_news and (story.country or story.places or story.actors)))


def _days_apart(periods: Iterable[Period], incident: Incident) -> int | None:
    """From the incident's start to the nearest of the periods."""
    gaps = (max(first - incident.began, incident.began - last).days for first, last in periods)
    return min((max(0, gap) for gap in gaps), default=None)


def _decision_fit(story: Story, incident: Incident) -> tuple[int, ...] | None:
    if story.commodity and story.commodity not in incident.commodities:
        return None
    # The model guesses a direction even for a decision to change nothing.
    supply = story.stated_supply if incident.supply == UNCHANGED else story.supply
    is_same_way = may_agree(supply, incident.supply)
    is_same_volume = incident.volume in story.volumes
    age = (story.article.day - incident.began).days
    apart = _days_apart(story.starts, incident)
    if apart is None:
        is_near = is_same_way and age <= _QUIET_DAYS * (3 if is_same_volume else 1)
    else:
        is_near = apart <= (_UNNAMED_DAYS if is_same_way else _NEWS_DAYS)
    fit = is_same_way, is_same_volume, incident.began.toordinal()
    return fit if is_near else None


def _is_sequel(story: Story, incident: Incident) -> bool:
    """Whether it is dated to the incident's start, or tells of the restart that is awaited."""
    if story.starts:
        exact = ((a, b) for a, b in story.starts if (b - a).days <= _QUIET_DAYS)
        return _days_apart(exact, incident) in range(_NEWS_DAYS + 1)
    return incident.is_out and incident.is_news and bool(story.restart)


def _fit(story: Story, incident: Incident) -> tuple[int, ...] | None:
    """How well the story fits the incident, to be compared; None if it is of another."""
    quiet, apart = (story.article.day - incident.last_day).days, _days_apart(story.starts, incident)
    if not is_one_weather(story.storm, story.support, incident.storm, incident.causes):
        return None
    # The more that was told of an incident, the longer it is talked about.
    is_familiar = not story.is_fresh and are_alike(_words(story), _words(incident))
    memory = min(len(incident.stories) - 1, _MEMORY_DAYS) if is_familiar else 0
    quiet -= memory
    if story.storm and incident.storm:  # it keeps its name from coast to coast
        return (_BY_NAME, _RECENT) if quiet <= _QUIET_DAYS else None
    if story.starts and incident.restart and min(story.starts)[0] > incident.restart:
        return None
    is_still_out = quiet <= _UNNAMED_DAYS and incident.is_out
    if (apart or 0) > _QUIET_DAYS and not (is_still_out and "OUTAGE" not in story.periods):
        return None
    if are_alike(story.names, incident.names):
        # "A Birch Oil refinery" is only told from the company's others by its place.
        is_operator = are_alike(story.names, story.actors or incident.actors)
        # A passing mention of a stoppage that is in the news may place it by town or by province.
        is_allusion = incident.is_out and quiet <= _NEWS_DAYS and not story.is_subject
        is_same = is_allusion or any(map(incident.volumes.get, story.volumes))
        if is_operator and not is_same and not may_be_alike(story.places, incident.places):
            return None
        if not may_agree(story.country, incident.country) and quiet > _UNNAMED_DAYS:
            return None
        is_later = not incident.is_out if apart is None else apart > _NEWS_DAYS
        is_headline = story.is_subject and not story.restart and is_later
        is_first_stoppage = story.has_happened("OUTAGE") and "OUTAGE" not in incident.types
        may_be_new = is_headline or is_first_stoppage or not incident.is_news
        is_stale = (story.article.day - incident.last_led).days - memory > _UNNAMED_DAYS
        if ((may_be_new and is_stale) or quiet > _QUIET_DAYS) and not _is_sequel(story, incident):
            return None
        return _BY_NAME, len(story.names & incident.names), incident.began.toordinal()
    return None if story.is_long_past else _fit_with_no_name(story, incident, quiet)


def _fit_with_no_name(story: Story, incident: Incident, quiet: int) -> tuple[int, ...] | None:
    """Where the two share no name. `quiet` are the days since the incident's last report."""
    size, is_same_country = len(incident.stories), bool(story.country and incident.country)
    # The model may take a facility's name for a place's or its operator's.
    is_same_site = not (story.names and incident.names) and (
        are_alike(story.names | story.places, incident.names | incident.places)
        or (incident.is_news and are_alike(story.names, incident.actors))
        or (incident.is_news and are_alike(story.actors, incident.names))
    )
    if is_same_site and quiet <= _NEWS_DAYS:
        return 3, size
    if not may_agree(story.country, incident.country):
        return None
    if quiet > _UNNAMED_DAYS:
        is_own = is_same_site or (not incident.names and are_alike(story.actors, incident.actors))
        return (2, size) if is_own and story.restart and _is_sequel(story, incident) else None
    causes = incident.causes.intersection(story.support)
    if story.names and incident.names:
        # One earthquake or strike stops many facilities. Storms have names of their own.
        is_wide = causes - {"ACCIDENT", "ATTACK"} and not story.storm
        is_hazard = "NATURAL_HAZARD" in causes
        is_one = is_hazard or are_alike(story.actors, incident.actors)
        # A well and its rig are named in turn.
        is_retold = causes and not story.is_fresh and are_alike(story.places, incident.places)
        return (2, size) if is_one and (is_wide or is_retold) and is_same_country else None
    if is_same_site or (is_same_country and any(map(incident.volumes.get, story.volumes))):
        return 3, size
    # A country is too little to tie the news to a name that was only mentioned in passing.
    if not (story.is_subject or story.is_news) or not incident.is_news:
        return None
    if quiet <= _NEWS_DAYS and is_same_country and causes - {"ACCIDENT", "ATTACK"}:
        return 2, size
    if not may_be_alike(story.places, incident.places):
        return None
    if quiet <= _NEWS_DAYS and is_same_country and causes:
        return (2, size) if may_be_alike(story.actors, incident.actors) else None
    if are_alike(story.actors, incident.actors) and (is_same_country or quiet <= _NEWS_DAYS):
        return 2, size
    is_bare = not _words(story)
    is_same_kind = story.support.keys() <= incident.types | {"RESTART"}
    return (1, size) if is_bare and is_same_country and is_same_kind else None

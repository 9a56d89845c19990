"""Follows incidents through the news in order of time, so that no choice depends on later news."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

from crudeoil_ee.market.incidents.stories import Story, day_of_event
from crudeoil_ee.market.names import Name, are_alike
from crudeoil_ee.market.sightings import Sighting

# After so many days with no report, or so long after an incident began, news of another one at
# the same facility is a new incident.
_QUIET_DAYS = 30
# The same, for an incident that is known only by its country or place.
_UNNAMED_DAYS = 10
# A meeting's decision is dated anywhere within a few days.
_MEETING_DAYS = 7
# The incidents of one name or country that a story is compared with.
_RECENT = 20

Volume = tuple[float, str | None]


@dataclass(eq=False)
class Incident:
    """`volumes` counts the articles that give each volume, those of restarts apart."""

    country: str | None
    began: date
    last_day: date
    names: set[Name] = field(default_factory=set)
    hints: set[Name] = field(default_factory=set)
    sightings: list[Sighting] = field(default_factory=list)
    volumes: Counter[Volume] = field(default_factory=Counter)
    types: set[str] = field(default_factory=set)
    restart: date | None = None

    @property
    def volume(self) -> Volume | None:
        """The one that most articles give, and the largest of those. A rate goes before a total."""
        return max(
            self.volumes,
            key=lambda volume: ("/" in (volume[1] or ""), self.volumes[volume], volume[0]),
            default=None,
        )

    def add(self, story: Story) -> None:
        self.country = self.country or story.country
        self.last_day = max(self.last_day, story.article.day)
        # Its names are fixed early, or lists of facilities would chain every incident into one.
        self.names = self.names or set(story.names)
        if len(self.hints) < _RECENT:
            self.hints |= story.hints
        self.sightings += story.sightings
        self.types |= {event.type for event in story.events if event.status == "actual"}
        self.volumes.update(
            dict.fromkeys(
                (event.volume, event.volume_unit)
                for event in story.events
                if event.volume and event.volume_unit and event.type != "RESTART"
            ).keys()
        )
        for sighting in story.sightings:
            is_restart = sighting.event.type == "RESTART" and sighting.event.status == "actual"
            if is_restart and not self.restart and day_of_event(sighting) >= self.began:
                self.restart = day_of_event(sighting)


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
            incident
            for key in _keys(story)
            for incident in reversed(self._recent.get(key, ()))
            if story.country == incident.country or None in (story.country, incident.country)
        )
        fits = {incident: fit for incident in candidates if (fit := _fit(story, incident))}
        return max(fits, key=fits.__getitem__, default=None)

    def _opened(self, story: Story) -> Incident | None:
        day, began = story.article.day, story.began
        if began and (day - began[1]).days > _QUIET_DAYS:
            reason = "background"
        elif not _is_particular(story):
            reason = "too vague"
        else:
            self.incidents.append(
                Incident(story.country, min(began[1], day) if began else day, day)
            )
            return self.incidents[-1]
        self.left_out[reason] += len(story.sightings)
        return None


def _keys(story: Story) -> list[Hashable]:
    if story.decider:
        return [story.decider]
    words = sorted({word for name in story.names | story.hints for word in name})
    return [*words, ("country", story.country)]


def _is_particular(story: Story) -> bool:
    if story.decider:
        return bool(story.decider[0]) and (story.is_lead or story.began is not None)
    has_volume = any(event.volume for event in story.events)
    return bool(story.names) or (
        bool(story.country or story.hints) and (story.is_lead or has_volume)
    )


def _fit(story: Story, incident: Incident) -> tuple[int, ...] | None:
    """How well the story fits the incident, to be compared; None if it is of another."""
    quiet, began = (story.article.day - incident.last_day).days, story.began
    later = (began[0] - incident.began).days if began else 0
    earlier = (incident.began - began[1]).days if began else 0
    if story.decider:
        if max(later, earlier) > _MEETING_DAYS or (not began and quiet > _QUIET_DAYS):
            return None
        return 1, incident.began.toordinal()
    is_recalled = began is not None and max(later, earlier) <= 0
    is_again = began and incident.restart and began[0] > incident.restart
    if max(later, earlier) > _QUIET_DAYS or is_again:
        return None
    is_named = are_alike(story.names, incident.names)
    if quiet > (_QUIET_DAYS if is_named else _UNNAMED_DAYS) and not (is_named and is_recalled):
        return None
    if is_named:
        return 3, len(story.names & incident.names), incident.began.toordinal()
    if story.names and incident.names:
        return None
    volumes = {(event.volume, event.volume_unit) for event in story.events}
    if are_alike(story.names | story.hints, incident.names | incident.hints) or (
        story.country and not volumes.isdisjoint(incident.volumes)
    ):
        return 2, len(incident.sightings)
    if story.country and story.country == incident.country and not story.names and not story.hints:
        return 1, len(incident.sightings)
    return None

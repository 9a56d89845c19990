"""The table of incidents."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import UTC, date, tzinfo

from crudeoil_ee.document import SEPARATOR, Document, Event
from crudeoil_ee.event_types import EVENT_TYPES, INCIDENTS
from crudeoil_ee.market.groups import commonest, grouped
from crudeoil_ee.market.incidents.evidence import SURE, UNCHANGED, is_in_lead
from crudeoil_ee.market.incidents.stories import REAL, Story, joint, stories_of
from crudeoil_ee.market.incidents.taught import taught_rows
from crudeoil_ee.market.incidents.tracking import Incident, Tracker
from crudeoil_ee.market.names import Name, are_alike, is_whole, listed, names_in, plain_name
from crudeoil_ee.market.selection import Choice, Selection
from crudeoil_ee.market.sightings import KnownNews, Sighting, count_articles
from crudeoil_ee.market.table import Facts, Row

COLUMNS: dict[str, type] = {
    **dict.fromkeys(("kind", "facility", "place", "country", "actor", "commodity"), str),
    **dict.fromkeys(("measure", "cause", "storm", "supply"), str),
    "volume": float,
    "volume_unit": str,
    "status": str,
    "first_report": date,
    "last_report": date,
    "restart": date,
    "sightings": int,
    **dict.fromkeys(("source", "id", "sentence"), str),
}


def merge_incidents(
    documents: Iterable[Document],
    *,
    as_of: str | date | None = None,
    zone: tzinfo = UTC,
    commodity: Choice = None,
    country: Choice = None,
    kind: Choice = None,
    keep_documents: bool = True,
) -> Facts:
    """One row an incident, by first report. The arguments are as for `merge_series`."""
    selection = Selection({"commodity": commodity, "country": country}, {})
    news = KnownNews(documents, as_of, zone, keep_documents=keep_documents)
    stories: list[Story] = []
    taught: list[Sighting] = []
    tracker = Tracker()
    for document, article in news:
        stories += (told := stories_of(document, article))
        taught += [Sighting(article, e) for e in document.events if e.type not in EVENT_TYPES]
        used = {id(event) for story in told for event in story.events}
        for event in document.events:
            if event.type in INCIDENTS and id(event) not in used:
                is_real = event.status in REAL
                reason = "too vague" if is_real else "only possible, forecast or denied"
                tracker.left_out.add(reason, [event])
    for _ in tracker.follow(stories):
        pass
    rows = [_row(incident) for incident in tracker.incidents if incident.is_news]
    columns = dict(COLUMNS)
    if taught:
        rows += taught_rows(taught, columns, tracker.left_out)
        rows.sort(key=lambda row: row.sightings[0].article.rank)
        for row in rows:
            row.update(dict.fromkeys(columns.keys() - row.keys()))
    own_kinds = sorted({sighting.event.type for sighting in taught})
    kinds = Selection({"kind": kind}, {"kind": (*INCIDENTS, *own_kinds)})
    rows = [row for row in rows if selection.allows(**row) and kinds.allows(kind=row["kind"])]
    passing = (story for one in tracker.incidents if not one.is_news for story in one.stories)
    tracker.left_out.add("mentioned only in passing", (e for s in passing for e in s.events))
    left_out = tracker.left_out.by_reason(selection, kinds)
    return Facts(columns, rows, news.documents, news.undated, left_out)


def _row(incident: Incident) -> Row:
    stories = incident.stories
    told = (Sighting(story.article, event) for story in stories for event in story.events)
    sightings = sorted(told, key=Sighting.order)
    events = [sighting.event for sighting in sightings]
    # An article that is about the incident knows more of it than one that alludes to it.
    reports = [story for story in stories if story.is_news] or stories

    def agreed(values_of: Callable[[Story], Iterable[str | None]]) -> str | None:
        """The value that most reports give first, unless it is a later stray among many."""
        votes = [next(filter(None, values_of(story)), None) for story in reports]
        value = commonest(votes)
        is_stray = value != votes[0] and votes.count(value) < min(3, len(reports) // 3 + 1)
        return None if is_stray else value

    cause = agreed(lambda story: [story.cause])
    kind = _kind(stories, cause)
    own = [event for event in events if event.type == kind]
    facilities = (facility for story in reports for facility in story.facilities)
    sites = incident.names - names_in(incident.storm)
    named = [facility for facility in facilities if are_alike(names_in(facility), sites)]
    facility = _facility(named)
    starts = (e for e in own if kind == "RESTART" and is_in_lead(e) and e.volume_unit)
    started = commonest((event.volume, event.volume_unit) for event in starts)
    volume, unit = incident.volume or started or (None, None)
    # A direction that no report states is only the model's guess.
    supply = commonest(story.stated_supply for story in reports) or (volume and incident.supply)
    if supply == UNCHANGED:  # a figure is then an earlier decision's
        supply = volume = unit = None
    votes = incident.countries + Counter(story.country for story in stories if not story.country)
    cells = {
        "kind": kind,
        "facility": facility,
        "place": agreed(lambda story: (plain_name(e.place) for e in story.events if is_in_lead(e))),
        "country": incident.country if 2 * votes[incident.country] > votes.total() else None,
        "actor": agreed(lambda story: (_actor(e) for e in story.events if e.type == kind)),
        "supply": supply,
        "commodity": commonest(event.commodity for story in reports for event in story.events),
        "measure": commonest(event.measure for event in own if event.measure != "other"),
        "cause": cause if kind == "OUTAGE" else None,
        "storm": incident.storm,
        "volume": volume,
        "volume_unit": unit,
        "status": "actual" if any(s.statuses.get(kind) == "actual" for s in stories) else "planned",
        "first_report": sightings[0].article.day,
        "last_report": incident.last_day,
        "restart": incident.restart if kind in ("OUTAGE", "RESTART") else None,
        "sightings": count_articles(sightings),
    }

    leading = {story.article for story in reports}

    def tells(sighting: Sighting) -> tuple[object, ...]:
        event = sighting.event
        return (
            (event.type, event.status) == (kind, cells["status"]),
            (event.facility in named)
            + (volume is not None and event.volume == volume)
            + 2 * is_in_lead(event),
            -(sighting.article.day - sightings[0].article.day).days // 7,
            event.sentence.start == 0,
        )

    return Row(cells, max(filter(lambda s: s.article in leading, sightings), key=tells), sightings)


def _kind(stories: list[Story], cause: str | None) -> str:
    """A stoppage goes before its cause, and both before a restart. A stray one does not count."""
    chances = {type: [s.support[type] for s in stories if type in s.support] for type in INCIDENTS}
    sure = {t for t, own in chances.items() if joint(own) >= SURE and 4 * len(own) >= len(stories)}
    kinds = (type for type in ("OUTAGE", cause, *INCIDENTS) if type and type in sure | {cause})
    return next(kinds, stories[0].events[0].type)


def _actor(event: Event) -> str | None:
    """It must be in the lead. Only a decision's may be a description."""
    is_fit = (event.type == "DECISION" or names_in(event.actor)) and is_in_lead(event)
    return event.actor if is_fit and is_whole(event.actor or "") else None


def _facility(mentions: list[str]) -> str | None:
    """The usual spelling of each facility that over half as many name as the best known."""
    # Commas alone make an address, as in "the Memphis, Tennessee, refinery".
    lists = (listed(m) if " and " in m else m.split(SEPARATOR) for m in mentions)
    parts = (
        part.rstrip(",") for parts in lists for part in parts if names_in(part) and is_whole(part)
    )
    spellings = sorted(grouped(parts, names_in).items(), key=lambda item: -len(item[1]))
    kept: dict[Name, str] = {}
    for names, texts in spellings:
        if 2 * len(texts) > len(spellings[0][1]) and not are_alike(names, set(kept)):
            kept |= dict.fromkeys(names, commonest(texts) or "")
    return SEPARATOR.join(dict.fromkeys(kept.values())) or None

"""The table of incidents."""

from collections.abc import Iterable
from datetime import UTC, date, tzinfo

from crudeoil_ee.document import SEPARATOR, Document
from crudeoil_ee.event_types import EVENT_TYPES, INCIDENTS
from crudeoil_ee.market.groups import commonest, grouped
from crudeoil_ee.market.incidents.stories import (
    CAUSES,
    LEAD_CHARACTERS,
    REAL,
    Story,
    stories_of,
    storm_of,
)
from crudeoil_ee.market.incidents.taught import taught_rows
from crudeoil_ee.market.incidents.tracking import Incident, Tracker
from crudeoil_ee.market.names import Name, are_alike, listed, names_in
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
        stories += stories_of(document, article)
        taught += [Sighting(article, e) for e in document.events if e.type not in EVENT_TYPES]
        unreal = sum(e.type in INCIDENTS and e.status not in REAL for e in document.events)
        tracker.left_out["only possible, forecast or denied"] += unreal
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
    passing = sum(len(incident.sightings) for incident in tracker.incidents if not incident.is_news)
    tracker.left_out["mentioned only in passing"] += passing
    return Facts(columns, rows, news.documents, news.undated, +tracker.left_out)


def _row(incident: Incident) -> Row:
    sightings = sorted(incident.sightings, key=Sighting.order)
    events = [sighting.event for sighting in sightings]
    cause = commonest(event.type for event in events if event.type in CAUSES)
    types = incident.types or {event.type for event in events}
    kind = next(type for type in ("OUTAGE", cause, *INCIDENTS) if type in types)
    own = [event for event in events if event.type == kind]
    volume, unit = (
        incident.volume
        or commonest(
            (event.volume, event.volume_unit) for event in own if event.volume and event.volume_unit
        )
        or (None, None)
    )
    facilities = [event.facility for event in events if event.facility and kind != "DECISION"]
    named = [name for name in facilities if are_alike(names_in(name), incident.names)]
    if len(named) < min(2, count_articles(sightings) // 5 + 1):
        named, facilities = [], [name for name in facilities if name not in named]  # a stray name
    cells = {
        "kind": kind,
        "facility": _facility(named) or commonest(facilities),
        "place": commonest(event.place for event in own)
        or commonest(event.place for event in events),
        "country": incident.country,
        "actor": commonest(event.actor for event in own),
        "supply": incident.supply,
        "commodity": commonest(event.commodity for event in events),
        "measure": commonest(event.measure for event in own if event.measure != "other"),
        "cause": cause if kind == "OUTAGE" else None,
        "storm": commonest(map(storm_of, events)),
        "volume": volume,
        "volume_unit": unit,
        "status": "actual" if any(event.status == "actual" for event in own) else "planned",
        "first_report": sightings[0].article.day,
        "last_report": incident.last_day,
        "restart": incident.restart,
        "sightings": count_articles(sightings),
    }

    def tells(sighting: Sighting) -> tuple[object, ...]:
        event = sighting.event
        return (
            (event.type, event.status) == (kind, cells["status"]),
            event.supply == incident.supply,
            (event.facility in named)
            + (volume is not None and event.volume == volume)
            + 2 * (event.trigger.start < LEAD_CHARACTERS),
            -(sighting.article.day - sightings[0].article.day).days // 7,
            event.confidence or 0,
        )

    return Row(cells, max(sightings, key=tells), sightings)


def _facility(mentions: list[str]) -> str | None:
    """The usual spelling of each facility that at least half as many name as the best known."""
    parts = (part for mention in mentions for part in listed(mention) if names_in(part))
    spellings = sorted(grouped(parts, names_in).items(), key=lambda item: -len(item[1]))
    kept: dict[Name, str] = {}
    for names, texts in spellings:
        if 2 * len(texts) >= len(spellings[0][1]) and not are_alike(names, set(kept)):
            kept |= dict.fromkeys(names, commonest(texts) or "")
    return SEPARATOR.join(kept.values()) or None

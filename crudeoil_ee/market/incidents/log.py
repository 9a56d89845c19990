"""The table of incidents."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, tzinfo

from crudeoil_ee.document import SEPARATOR, Document, Event
from crudeoil_ee.event_types import EVENT_TYPES, INCIDENTS
from crudeoil_ee.market.groups import commonest, grouped
from crudeoil_ee.market.incidents.evidence import LEAD_CHARACTERS
from crudeoil_ee.market.incidents.stories import (
    CAUSES,
    REAL,
    Story,
    is_sure,
    names_of,
    stories_of,
    storm_of,
)
from crudeoil_ee.market.incidents.taught import taught_rows
from crudeoil_ee.market.incidents.tracking import Incident, Tracker
from crudeoil_ee.market.names import Name, are_alike, listed, names_in, plain_name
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
    central = _central(sightings, incident.names)

    def agreed(cell: Callable[[Event], str | None]) -> str | None:
        """The commonest value, unless it is a stray among many articles."""
        value = commonest(cell(sighting.event) for sighting in central)
        support = count_articles(s for s in central if cell(s.event) == value)
        return value if support >= min(3, count_articles(sightings) // 6 + 1) else None

    cause = agreed(lambda event: event.type if event.type in CAUSES and is_sure(event) else None)
    types = incident.types or {event.type for event in events}
    kind = next(type for type in ("OUTAGE", cause, *INCIDENTS) if type in types)
    own = [event for event in events if event.type == kind]
    restarted = [(e.volume, e.volume_unit) for e in own if kind == "RESTART" and e.volume_unit]
    volume, unit = incident.volume or commonest(restarted) or (None, None)
    facilities = [event.facility for event in events if event.facility and kind != "DECISION"]
    named = [name for name in facilities if are_alike(names_in(name), incident.names)]
    if len(named) < min(2, count_articles(sightings) // 5 + 1):
        named = []  # a stray name
    cells = {
        "kind": kind,
        "facility": _facility(named),
        "place": agreed(lambda event: plain_name(event.place)),
        "country": incident.country,
        "actor": agreed(lambda event: event.actor if event.type == kind else None),
        "supply": incident.supply if incident.stated_supplies or volume else None,
        "commodity": commonest(event.commodity for event in events),
        "measure": commonest(event.measure for event in own if event.measure != "other"),
        "cause": cause if kind == "OUTAGE" else None,
        "storm": agreed(storm_of),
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
            (event.facility in named)
            + (volume is not None and event.volume == volume)
            + 2 * (event.trigger.start < LEAD_CHARACTERS),
            -(sighting.article.day - sightings[0].article.day).days // 7,
            is_sure(event),
            event.sentence.start == 0,
        )

    return Row(cells, max(sightings, key=tells), sightings)


def _central(sightings: list[Sighting], names: set[Name]) -> list[Sighting]:
    """Those in a lead, or in a sentence that names the incident. The rest may be of something
    else. With no name, there is no telling."""
    naming = {
        (s.article, s.event.sentence.start)
        for s in sightings
        if s.event.trigger.start < LEAD_CHARACTERS or are_alike(names_of(s.event), names)
    }
    return [s for s in sightings if not names or (s.article, s.event.sentence.start) in naming]


def _is_whole_name(text: str) -> bool:
    """The model's spans can break off, as "Thirty-" does."""
    return bool(names_in(text)) and len(text) > 2 and not text.endswith(("-", "("))


def _facility(mentions: list[str]) -> str | None:
    """The usual spelling of each facility that at least half as many name as the best known."""
    # Commas alone make an address, as in "the Memphis, Tennessee, refinery".
    lists = (listed(m) if " and " in m else m.split(SEPARATOR) for m in mentions)
    parts = (part.rstrip(",") for parts in lists for part in parts if _is_whole_name(part))
    spellings = sorted(grouped(parts, names_in).items(), key=lambda item: -len(item[1]))
    kept: dict[Name, str] = {}
    for names, texts in spellings:
        if 2 * len(texts) >= len(spellings[0][1]) and not are_alike(names, set(kept)):
            kept |= dict.fromkeys(names, commonest(texts) or "")
    return SEPARATOR.join(dict.fromkeys(kept.values())) or None

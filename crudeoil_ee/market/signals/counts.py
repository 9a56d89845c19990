"""Counts of events by day or week, in which no row knows anything published after it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from crudeoil_ee.document import Document, Event
from crudeoil_ee.market.calendar import Calendar
from crudeoil_ee.market.incidents import barrels
from crudeoil_ee.market.incidents.stories import Story, stories_of
from crudeoil_ee.market.repeats import report_keys
from crudeoil_ee.market.selection import Choice, Selection
from crudeoil_ee.market.sightings import Article
from crudeoil_ee.market.signals.columns import (
    INCIDENT_SIGNALS,
    MOVES,
    SIDES,
    SITUATIONS,
    STATUSES,
    UNRATED,
    column_of,
    taught_signal,
)
from crudeoil_ee.market.table import Table
from crudeoil_ee.values.families import commodities

# Long enough for Friday's story to be resent after a long weekend, and too short for one week's
# "on Tuesday" to hide the next.
REPEAT_DAYS = 5
SEEN = "_seen"

_Sighting = tuple[datetime, str, tuple[bytes, ...]]


@dataclass(frozen=True)
class Signals(Table):
    """Its own fields count what went into the rows, or could not."""

    without_time: int
    reports: int
    repeats: int
    other_events: int


def count_signals(
    documents: Iterable[Document],
    *,
    calendar: Calendar | None = None,
    repeat_days: float = REPEAT_DAYS,
    commodity: Choice = None,
) -> Signals:
    """The documents may come in any order. A report counts in the period where it is first seen;
    each sighting adds to the `_seen` column of its own period, so later news changes no row."""
    calendar = calendar or Calendar()
    selection = Selection({"commodity": commodity}, {})
    counts: dict[date, Counter[str]] = defaultdict(Counter)
    sightings: list[_Sighting] = []
    sides: list[_Sighting] = []
    stories: list[Story] = []
    taught: set[str | None] = set()
    total = undated = without_time = other_events = 0
    for document in documents:
        total += 1
        moment = calendar.known_at(document.published)
        if moment is None:
            undated += 1
            continue
        without_time += ":" not in (document.published or "")
        if commodity is not None:
            document = replace(document, events=_events_of(document, selection))
        counts[calendar.period_of(moment)]["documents"] += commodity is None or bool(
            document.events
        )
        stories += stories_of(document, Article.of(document, moment, keep_document=False))
        for event, keys in zip(document.events, report_keys(document), strict=True):
            if side := SIDES.get(event.impact or 0):
                sides.append((moment, side, keys))
            taught.add(taught_signal(event))
            if column := column_of(event):
                sightings.append((moment, column, keys))
            else:
                other_events += 1

    memory = timedelta(days=repeat_days)
    reports = _count_reports(sightings, counts, calendar, memory)
    _count_reports(sides, counts, calendar, memory)
    for moment, column, volume in barrels.barrel_changes(stories):
        counts[calendar.period_of(moment)][column] += volume
    unrated = any(column.endswith(UNRATED) for _, column, _ in sightings)
    counted = _counted(sorted(filter(None, taught)), unrated=unrated)
    zeros = dict.fromkeys(counted, 0)  # news from years apart leaves thousands of empty rows
    rows = [
        {
            "date": period,
            "until": calendar.end_of(period),
            **zeros,
            **{name: count for name, count in counts[period].items() if name in zeros},
            "net_score": _net_score(counts[period]),
        }
        for period in (calendar.periods(min(counts), max(counts)) if counts else ())
    ]
    return Signals(
        columns={
            "date": date,
            "until": datetime,
            **dict.fromkeys(counted, int),
            "net_score": float,
        },
        rows=rows,
        documents=total,
        undated=undated,
        without_time=without_time,
        reports=reports,
        repeats=len(sightings) - reports,
        other_events=other_events,
    )


def _events_of(document: Document, selection: Selection) -> list[Event]:
    """An event with no commodity, such as a sanction, is of the one that its article is about."""
    ids = [commodities(event) for event in document.events]
    chosen = [any(selection.allows(commodity=id) for id in own) for own in ids]
    is_about = any(chosen) and 2 * sum(chosen) >= sum(map(bool, ids))
    return [
        event
        for event, own, is_chosen in zip(document.events, ids, chosen, strict=True)
        if is_chosen or (is_about and not own)
    ]


def _counted(taught: list[str], *, unrated: bool) -> list[str]:
    statuses = (*STATUSES, UNRATED) if unrated else STATUSES
    names = ["documents"]
    for signals in ((*MOVES, *SITUATIONS), INCIDENT_SIGNALS, taught):
        once = [signal + status for status in statuses for signal in signals]
        names += [*once, *(name + SEEN for name in once)]
    return [*names, *barrels.COLUMNS, *SIDES.values()]


def _net_score(row: Counter[str]) -> float:
    return round((row["bullish"] - row["bearish"]) / max(1, row["bullish"] + row["bearish"]), 4)


def _count_reports(
    sightings: list[_Sighting],
    counts: dict[date, Counter[str]],
    calendar: Calendar,
    memory: timedelta,
) -> int:
    last_seen: dict[str, dict[bytes, datetime]] = defaultdict(dict)
    reports = 0
    for moment, column, keys in sorted(sightings):
        known, row = last_seen[column], counts[calendar.period_of(moment)]
        row[column + SEEN] += 1
        if not any(key in known and moment - known[key] < memory for key in keys):
            row[column] += 1
            reports += 1
        known.update(dict.fromkeys(keys, moment))
    return reports

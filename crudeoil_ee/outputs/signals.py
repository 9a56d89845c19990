"""Counts of events by day or week, in which no row knows anything published after it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from crudeoil_ee.document import Document
from crudeoil_ee.outputs.signals_calendar import Calendar
from crudeoil_ee.outputs.signals_columns import MOVES, SITUATIONS, STATUSES, UNRATED, column_of
from crudeoil_ee.outputs.signals_repeats import report_keys

# Long enough for Friday's story to be resent after a long weekend, and too short for one week's
# "on Tuesday" to hide the next.
REPEAT_DAYS = 5
SEEN = "_seen"

_Sighting = tuple[datetime, str, tuple[bytes, ...]]


@dataclass(frozen=True)
class Signals:
    """`rows` have the keys `columns`. The other fields count what went into them, or could not."""

    columns: list[str]
    rows: list[dict[str, Any]]
    documents: int
    undated: int
    without_time: int
    reports: int
    repeats: int
    other_events: int


def count_signals(
    documents: Iterable[Document],
    *,
    calendar: Calendar | None = None,
    repeat_days: float = REPEAT_DAYS,
) -> Signals:
    """The documents may come in any order. A report counts in the period where it is first seen;
    each sighting adds to the `_seen` column of its own period, so later news changes no row."""
    calendar = calendar or Calendar()
    counts: dict[date, Counter[str]] = defaultdict(Counter)
    sightings: list[_Sighting] = []
    total = undated = without_time = other_events = 0
    for document in documents:
        total += 1
        moment = calendar.known_at(document.published)
        if moment is None:
            undated += 1
            continue
        without_time += ":" not in (document.published or "")
        counts[calendar.period_of(moment)]["documents"] += 1
        for event, keys in zip(document.events, report_keys(document), strict=True):
            if column := column_of(event):
                sightings.append((moment, column, keys))
            else:
                other_events += 1

    reports = _count_reports(sightings, counts, calendar, timedelta(days=repeat_days))
    unrated = any(column.endswith(UNRATED) for _, column, _ in sightings)
    statuses = (*STATUSES, UNRATED) if unrated else STATUSES
    once = [signal + status for status in statuses for signal in (*MOVES, *SITUATIONS)]
    counted = ["documents", *once, *(name + SEEN for name in once)]
    rows = [
        {
            "date": period,
            "until": calendar.end_of(period),
            **{name: counts[period][name] for name in counted},
        }
        for period in (calendar.periods(min(counts), max(counts)) if counts else ())
    ]
    return Signals(
        columns=["date", "until", *counted],
        rows=rows,
        documents=total,
        undated=undated,
        without_time=without_time,
        reports=reports,
        repeats=len(sightings) - reports,
        other_events=other_events,
    )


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

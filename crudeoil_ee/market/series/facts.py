"""The table of series."""

from collections.abc import Iterable
from datetime import UTC, date, tzinfo

from crudeoil_ee.document import Document
from crudeoil_ee.event_types import MEASURES, STATUSES
from crudeoil_ee.market.left_out import LeftOut
from crudeoil_ee.market.selection import Choice, Selection
from crudeoil_ee.market.series.evidence import Fact, in_order, settle
from crudeoil_ee.market.series.readings import KINDS, PREDICTIONS, Reading, Series, readings_of
from crudeoil_ee.market.sightings import KnownNews, count_articles
from crudeoil_ee.market.table import Facts, Row

COLUMNS: dict[str, type] = {
    **dict.fromkeys(Series._fields, str),
    "from": date,
    "to": date,
    "value": float,
    "unit": str,
    "bound": str,
    **dict.fromkeys(("consensus", "surprise", "revision"), float),
    "sightings": int,
    "dissent": int,
    "other_values": str,
    **dict.fromkeys(("first_seen", "source", "id", "sentence"), str),
}
# The columns that hold one of a few labels.
LABELS = {
    "measure": tuple(name for name in MEASURES if name != "other"),
    "status": tuple(name for name in STATUSES if name != "denied"),
    "kind": KINDS,
}


def merge_series(
    documents: Iterable[Document],
    *,
    as_of: str | date | None = None,
    zone: tzinfo = UTC,
    commodity: Choice = None,
    measure: Choice = None,
    country: Choice = None,
    place: Choice = None,
    owner: Choice = None,
    reported_by: Choice = None,
    status: Choice = None,
    kind: Choice = None,
    keep_documents: bool = True,
) -> Facts:
    """One row a figure, by series and period. The documents may come in any order.

    `zone` is that of `as_of` and of publication dates, where they give none. Without
    `keep_documents`, a sighting's document has only its id, date and source, which saves memory.
    """
    choices = {"commodity": commodity, "measure": measure, "country": country, "place": place}
    selection = Selection(
        choices | {"owner": owner, "reported_by": reported_by, "status": status, "kind": kind},
        LABELS,
    )
    news = KnownNews(documents, as_of, zone, keep_documents=keep_documents)
    readings: list[Reading] = []
    left_out: LeftOut[Reading] = LeftOut(lambda reading: reading.series)
    for document, article in news:
        readings += readings_of(document, article, left_out)
    facts = sorted(settle(readings, left_out), key=_place_in_table)
    rows = [row for row in _rows(facts) if selection.allows(**row)]
    return Facts(COLUMNS, rows, news.documents, news.undated, left_out.by_reason(selection))


def _place_in_table(fact: Fact) -> tuple[object, ...]:
    name = [part or "" for part in (*fact.series, fact.unit)]
    return name, fact.period, in_order(fact.figure.first)


def _rows(facts: list[Fact]) -> Iterable[Row]:
    polls = {
        _question(fact): fact.figure.exact.value
        for fact in facts
        if fact.series.status == "expected" and fact.series.reported_by in ("POLL", None)
    }
    before = None
    for fact in facts:
        figure, series = fact.figure, fact.series
        value = figure.exact.value
        consensus = polls.get(_question(fact)) if series.status == "actual" else None
        is_revised = series.status in PREDICTIONS and series.reported_by
        old = (
            before.figure.exact.value if before and is_revised and _is_same(before, fact) else None
        )
        others = dict.fromkeys(f"{r.value:.12g}" for r in sorted(figure.dissent, key=in_order))
        sightings = [reading.sighting for reading in figure.readings]
        dissent = [reading.sighting for reading in figure.dissent]
        cells = {
            **series._asdict(),
            "from": fact.period[0],
            "to": fact.period[1],
            "value": float(value),
            "unit": fact.unit,
            "bound": figure.exact.bound,
            "consensus": consensus,
            "surprise": _difference(value, consensus),
            "revision": _difference(value, old),
            "sightings": count_articles(sightings),
            "dissent": count_articles(dissent),
            "other_values": " | ".join(others) or None,
            "first_seen": figure.first.sighting.document.published,
        }
        yield Row(cells, figure.first.sighting, sightings, dissent)
        before = fact


def _question(fact: Fact) -> tuple[object, ...]:
    """What a poll and the figure that it foretold have in common."""
    first, last = fact.period
    period = last.isocalendar()[:2] if (last - first).days == 6 else fact.period
    return fact.series._replace(reported_by=None, status=""), fact.unit, period


def _is_same(this: Fact, that: Fact) -> bool:
    return (this.series, this.unit, this.period) == (that.series, that.unit, that.period)


def _difference(value: float, other: float | None) -> float | None:
    return None if other is None else round(float(value - other), 9)

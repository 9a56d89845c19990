"""What the report shows of the series and of the incident log. A row leads to its sentences by the
positions of their events in the table."""

from collections.abc import Iterable, Sequence
from typing import Any

from crudeoil_ee.document import Document, Value
from crudeoil_ee.event_types import INCIDENTS
from crudeoil_ee.market.groups import grouped
from crudeoil_ee.market.incidents.log import COLUMNS, merge_incidents
from crudeoil_ee.market.series.facts import merge_series
from crudeoil_ee.market.series.readings import PREDICTIONS, Series
from crudeoil_ee.market.sightings import Sighting
from crudeoil_ee.market.table import Facts, Row
from crudeoil_ee.outputs.wording import amount_text, change_text
from crudeoil_ee.web.report.downloads import table_lines
from crudeoil_ee.web.report.events import as_columns
from crudeoil_ee.web.wording import days_text, display_name, plain

_SPANS = {1: "", 7: "weekly", 28: "monthly", 90: "quarterly", 365: "yearly"}
_KINDS = {"change_percent": "change in percent"}


class Market:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        events = (event for document in documents for event in document.events)
        self._positions = {id(event): position for position, event in enumerate(events)}

    def series(self) -> dict[str, Any]:
        facts = merge_series(self._documents)
        polls = grouped((row for row in facts.rows if row["status"] == "expected"), _poll_key)
        charts: dict[tuple[object, ...], int] = {}
        rows = []
        for row in facts.rows:
            key = (*(row[name] for name in Series._fields), row["unit"], _span(row))
            consensus = _consensus_of(row, polls.get(_poll_key(row, "consensus"), []))
            rows.append(
                {
                    "series": charts.setdefault(key, len(charts)),
                    **self._shared(row),
                    **_figure(row),
                    "dissenting": self._positions_of(row.dissent),
                    "polls": self._positions_of(consensus),
                }
            )
        return _piece(facts, rows)

    def incidents(self) -> dict[str, Any]:
        facts = merge_incidents(self._documents)
        return _piece(facts, ({**self._shared(row), **_incident(row)} for row in facts.rows))

    def _shared(self, row: Row) -> dict[str, Any]:
        commodity, country = row["commodity"], row["country"]
        return {
            "commodity": [display_name("commodity", commodity)] if commodity else [],
            "country": [country] if country else [],
            "status": row["status"],
            "articles": row["sightings"],
            "best": self._positions[id(row.best.event)],
            "sightings": self._positions_of(row.sightings),
        }

    def _positions_of(self, sightings: Iterable[Sighting]) -> list[int]:
        return list(dict.fromkeys(self._positions[id(sighting.event)] for sighting in sightings))


def _piece(facts: Facts, rows: Iterable[dict[str, Any]]) -> dict[str, Any]:
    return {"rows": as_columns(rows), "csv": table_lines(facts), "leftOut": facts.left_out}


def _span(row: Row) -> str:
    """A week's change and a year's do not share a chart. Predictions of one period do, so that
    their revisions show."""
    if row["status"] in PREDICTIONS:
        return f"for {days_text(row['from'], row['to'])}"
    days = (row["to"] - row["from"]).days + 1
    named = (name for least, name in _SPANS.items() if least <= days <= least + 3 * (least > 7))
    return next(named, f"over {days} days")


def _poll_key(row: Row, figure: str = "value") -> tuple[object, ...]:
    subject = (name for name in Series._fields if name not in ("reported_by", "status"))
    return tuple(row[name] for name in (*subject, "unit", figure))


def _consensus_of(row: Row, polls: list[Row]) -> list[Sighting]:
    overlapping = (
        poll for poll in polls if poll["from"] <= row["to"] and row["from"] <= poll["to"]
    )
    return [sighting for poll in overlapping for sighting in poll.sightings]


def _figure(row: Row) -> dict[str, Any]:
    is_change, is_prediction = row["kind"].startswith("change"), row["status"] in PREDICTIONS
    worded = change_text if is_change else amount_text
    kind = _KINDS.get(row["kind"], row["kind"])

    def value(name: str) -> Value:
        return {"amount": row[name], "unit": row["unit"]}

    details = (row["place"], row["owner"], _span(row), row["versus"] and f"on {row['versus']}")
    return {
        "name": plain(kind if kind == "settlement" else f"{row['measure']}_{kind}"),
        "details": [detail for detail in details if detail],
        "measure": row["measure"],
        "kind": plain(kind),
        "source": display_name("reported_by", row["reported_by"] or ""),
        "unit": row["unit"] or "",
        "isChange": is_change,
        "isPrediction": is_prediction,
        "from": row["from"],
        "to": row["to"],
        "date": row.best.article.day if is_prediction else row["to"],
        "value": row["value"],
        "consensus": row["consensus"],
        "valueText": worded(value("value") | {"bound": row["bound"]}),
        "consensusText": worded(value("consensus")),
        "surpriseText": change_text(value("surprise")),
        "revisionText": change_text(value("revision")),
        "dissent": row["dissent"],
    }


def _incident(row: Row) -> dict[str, Any]:
    return {
        "name": plain(row["kind"]),
        "isOutage": row["kind"] == "OUTAGE",
        **{name: row[name] or "" for name in ("facility", "place", "actor", "storm", "supply")},
        "isTaught": row["kind"] not in INCIDENTS,
        "roles": [[plain(name), row[name]] for name in row if name not in COLUMNS and row[name]],
        "cause": plain(row["cause"] or ""),
        "volumeText": amount_text({"amount": row["volume"], "unit": row["volume_unit"]}),
        "barrels": row["volume"] if row["volume_unit"] == "bbl/d" else 0,
        "firstReport": row["first_report"],
        "lastReport": row["last_report"],
        "restartReport": row["restart"],
    }

"""The figures that one article gives, each with its series and period."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from crudeoil_ee.document import Argument, Document, Event, Value
from crudeoil_ee.event_types import MOVEMENTS
from crudeoil_ee.figures import main_amount
from crudeoil_ee.market.left_out import LeftOut
from crudeoil_ee.market.names import plain_name
from crudeoil_ee.market.series.periods import ArticlePeriods
from crudeoil_ee.market.sightings import Article, Sighting, stated_periods
from crudeoil_ee.values.periods import Period

KINDS = ("settlement", "level", "change", "change_percent")
PREDICTIONS = ("forecast", "planned", "possible")

_NUMBER = re.compile(r"\d[\d,]*(?:\.(\d+))?")
# How far from a rounded figure the true one may be, in units of its last digit.
_REACH = {"above": (0, 1), "below": (-1, 0)}
_YEAR_EARLIER = re.compile(r"year|annual", re.IGNORECASE)


class Series(NamedTuple):
    commodity: str | None
    measure: str
    country: str | None
    place: str | None
    owner: str | None
    reported_by: str | None
    status: str
    kind: str
    versus: str | None


@dataclass(slots=True, eq=False)
class Reading:
    """`step` is the size of the last digit that was written. `is_dated` says that the event's own
    words give the period. `previous` is the level that it moved from, and `confirmations` counts
    the next day's moves that start from it."""

    sighting: Sighting
    series: Series
    period: Period | None
    is_dated: bool
    value: float
    unit: str | None
    step: float
    bound: str | None
    previous: float | None = None
    confirmations: int = 0

    @property
    def is_settlement(self) -> bool:
        """Whether the text says so. Until checked, a price that may be one has the kind too."""
        return bool(self.sighting.event.settlement)

    @property
    def contract(self) -> Period | None:
        return min(stated_periods(self.sighting.event, "CONTRACT_DATE"), default=None)

    def agrees_with(self, other: "Reading") -> bool:
        """Whether the rounder of the two can be a spelling of the other."""
        rounder, exact = sorted((self, other), key=lambda r: (r.step, bool(r.bound)), reverse=True)
        low, high = _REACH.get(rounder.bound or "", (-0.5, 0.5))
        steps = round((exact.value - rounder.value) / (rounder.step or 1e-9), 6)
        return self.value * other.value >= 0 and low <= steps <= high


def readings_of(
    document: Document, article: Article, left_out: LeftOut[Reading]
) -> Iterator[Reading]:
    """Each figure that may belong in a series."""
    events = [e for e in document.events if e.type in MOVEMENTS and e.measure != "other"]
    periods = ArticlePeriods(document, events, article.day)
    for event in events:
        sighting = Sighting(article, event)
        for kind, value, role in _figures(event):
            may_be_close = kind == "level" and periods.may_be_settlement(event)
            if not may_be_close and (reason := _objection(event, kind, periods)):
                left_out.count(reason, _series(event, kind, None, article))
                continue
            kind = "settlement" if may_be_close else kind
            period, is_dated = (
                (periods.session(event), False) if may_be_close else periods.of(event)
            )
            reading = Reading(
                sighting,
                _series(event, kind, period, article),
                period,
                is_dated,
                round(value["amount"], 9),
                value["unit"],
                _step(event, role, value),
                value.get("bound"),
            )
            if role == "FINAL_VALUE" and event.change is not None and event.change_unit != "%":
                reading.previous = round(reading.value - event.change, 6)
            yield reading


def _figures(event: Event) -> Iterator[tuple[str, Value, str]]:
    if level := main_amount(event.values("FINAL_VALUE")):
        is_settlement = event.settlement and event.status == "actual"
        yield "settlement" if is_settlement else "level", level, "FINAL_VALUE"
    for is_percent in (False, True):
        if change := main_amount([v for v in event.changes if (v["unit"] == "%") == is_percent]):
            yield "change_percent" if is_percent else "change", change, "DIFFERENCE"


def _objection(event: Event, kind: str, periods: ArticlePeriods) -> str | None:
    if not event.measure or not event.status:
        return "no measure"
    if event.status == "denied":
        return "denied"
    if not event.commodity and event.measure != "rigs":
        return "no commodity"
    if periods.is_quote(event):
        return "intraday quote"
    if kind.startswith("change") and event.status == "forecast" and event.type.startswith("CAUSE_"):
        return "size of a revision"  # "cut its forecast by $6"
    if kind.startswith("change") and _versus(event) == "other":
        return "unsure period"
    return None


def _versus(event: Event) -> str | None:
    """What a change is measured from, unless that is the period before."""
    bases = [a for a in event.arguments if a.role == "INITIAL_REFERENCE_POINT"]
    if not bases or event.settlement:
        return None
    words = bases[0].text.lower()
    if _YEAR_EARLIER.search(words) and not re.search("years|-year average|start|end", words):
        return "year"
    if re.search("previous|prior|earlier|before", words):
        return None
    own, base = stated_periods(event), stated_periods(event, "INITIAL_REFERENCE_POINT")
    if own and base:
        if (own[0][0] - base[0][1]).days == 1:
            return None
        if (own[0][0] - base[0][0]).days in (365, 366):
            return "year"
    return "other"


def _series(event: Event, kind: str, period: Period | None, article: Article) -> Series:
    status = event.status or ""
    if status == "forecast" and event.reported_by == "POLL" and period and period[1] < article.day:
        status = "expected"
    is_close = event.settlement or kind == "settlement"
    is_price = event.measure in ("price", "spread")
    return Series(
        event.commodity,
        event.measure or "",
        None if is_close else event.country,
        None if is_close else plain_name(event.facility or event.place),
        None if is_price else plain_name(next(filter(None, map(_owner, event.arguments)), None)),
        None if is_close else event.reported_by,
        status,
        kind,
        _versus(event) if kind.startswith("change") else None,
    )


def _owner(argument: Argument) -> str | None:
    """OPEC's output is not the world's, and a company's is not its country's."""
    is_body = argument.type in ("ORGANIZATION", "GROUP") and not argument.value
    is_whose = argument.role in ("SUPPLIER_CONSUMER", "TYPE")
    return argument.text if is_body and is_whose and not argument.text.islower() else None


def _step(event: Event, role: str, value: Value) -> float:
    """100,000 for "3.4 million" and for "3,400,000"; 0.01 for "$71.20" and for "43 cents"."""
    size = abs(value["amount"])
    texts = (
        argument.text
        for argument in event.arguments
        if argument.role == role and abs((argument.value or {}).get("amount", 0)) == size
    )
    number = _NUMBER.search(next(texts, "")[:160])
    written = float(number[0].replace(",", "")) if number else 0
    if not number or not written:
        return min(size, 1) if size < 1000 else size / 10
    digits = number[0].replace(",", "")
    zeros = 0 if number[1] else len(digits) - len(digits.rstrip("0"))
    return float(10.0 ** (zeros if zeros >= 3 else -len(number[1] or "")) * size / written)

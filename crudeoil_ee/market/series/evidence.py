"""Merges the readings of one figure, and settles their disagreements."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from datetime import date

from crudeoil_ee.market.groups import commonest, grouped, may_agree
from crudeoil_ee.market.left_out import LeftOut
from crudeoil_ee.market.series.periods import FRIDAY, length
from crudeoil_ee.market.series.readings import PREDICTIONS, Reading, Series
from crudeoil_ee.market.series.settlements import checked
from crudeoil_ee.market.sightings import count_articles, is_stated
from crudeoil_ee.values.periods import DAY, Period

# How long a figure goes on being quoted with no date, or after it was revised.
_ECHO_DAYS = 7
_NEAREST_FIRST = sorted(range(-_ECHO_DAYS, _ECHO_DAYS + 1), key=abs)
# The rival figures that a reading is compared with. It keeps the work in proportion.
_RIVALS = 50
# The confidence that a figure needs from one sighting, and in a unit that its subject seldom has.
_LIKELY, _SURE = 0.5, 0.8


@dataclass(eq=False)
class Figure:
    """Readings that agree, of which `exact` has the most digits."""

    exact: Reading
    readings: list[Reading]
    dissent: list[Reading] = field(default_factory=list)

    @property
    def first(self) -> Reading:
        return min(self.readings, key=in_order)

    @property
    def support(self) -> int:
        return count_articles(reading.sighting for reading in self.readings)


@dataclass(frozen=True)
class Fact:
    series: Series
    period: Period
    unit: str | None
    figure: Figure


def in_order(reading: Reading) -> tuple[object, ...]:
    return reading.sighting.order()


def settle(readings: list[Reading], left_out: LeftOut[Reading]) -> Iterator[Fact]:
    """The readings' periods and units are completed in place."""
    readings = sorted(checked(readings, left_out), key=in_order)
    _complete_units(readings)
    usual_units = {
        market: commonest(reading.unit for reading in own if reading.unit != "%")
        for market, own in grouped(readings, _market).items()
    }
    for same_subject in grouped(readings, _subject).values():
        is_usual = same_subject[0].unit in (None, "%", usual_units[_market(same_subject[0])])
        least = _LIKELY if is_usual else _SURE
        is_prediction = same_subject[0].series.status in PREDICTIONS
        if not is_prediction:
            _date_echoes(same_subject)
        dated = [reading for reading in same_subject if reading.period]
        left_out.add("unsure period", (r for r in same_subject if not r.period))
        dated = _borne_out(dated, least, left_out)
        if is_prediction:
            yield from _predictions(dated)
            continue
        latest: dict[Series, float] = {}
        for slot, group in sorted(grouped(dated, _slot).items()):
            agreeing = _agreeing(group)
            if group[0].is_settlement or group[0].series.kind == "settlement":
                agreeing = _front_month(agreeing, left_out)
            for series, figures in _by_source(agreeing).items():
                figure = _winner(figures, latest.get(series))
                if _is_vague(figure.exact):
                    left_out.add("too round", figure.readings + figure.dissent)
                    continue
                latest[series] = figure.exact.value
                yield Fact(series, _period(figure, slot), figure.exact.unit, figure)


def _borne_out(readings: list[Reading], least: float, left_out: LeftOut[Reading]) -> list[Reading]:
    """An unsure reading stands if a sure one, or the next day's moves, give the same figure."""
    sure = {
        (reading.value, _slot(reading))
        for reading in readings
        if (chance := reading.sighting.event.confidence) is None
        or chance >= least
        or reading.confirmations
    }
    by_fate = grouped(readings, lambda reading: (reading.value, _slot(reading)) in sure)
    left_out.add("low confidence", by_fate.get(False, []))
    return by_fate.get(True, [])


def _market(reading: Reading) -> Hashable:
    return reading.series.commodity, reading.series.measure


def _is_vague(reading: Reading) -> bool:
    """Whether it is hedged and has one significant digit, as "nearly 10 million" has."""
    return bool(reading.bound) and reading.value == float(f"{reading.value:.1g}")


def _subject(reading: Reading) -> Hashable:
    return reading.series._replace(reported_by=None, country=None), reading.unit


def _complete_units(readings: list[Reading]) -> None:
    """ "$71.20" and "to 414 million" are in the unit that their series most often has."""
    for group in grouped(readings, _market).values():
        units = Counter(r.unit for r in group if r.unit and r.unit != "%")
        is_price = group[0].series.measure in ("price", "spread")
        complete: dict[str | None, str | None] = {}
        for unit, _ in units.most_common():
            if is_price and "/" in unit:
                complete.setdefault(unit.partition("/")[0], unit)
            if "/" in unit or not is_price:
                complete.setdefault(None, unit)
        for reading in group:
            if reading.series.measure == "rigs" and reading.unit != "%":
                reading.unit = None
            else:
                reading.unit = complete.get(reading.unit, reading.unit)


def _date_echoes(readings: list[Reading]) -> None:
    """A figure with no date of its own is for the period that the nearest news gives it."""
    anchors: dict[date, dict[Hashable, Reading]] = defaultdict(dict)
    for reading in readings:
        known = anchors[reading.sighting.article.day]
        if reading.is_dated and len(known) < _RIVALS:
            known.setdefault((reading.value, reading.series), reading)
    for reading in readings:
        if reading.confirmations or (reading.is_dated and not reading.is_settlement):
            continue
        # A settlement is resent only after it was first given.
        offsets = range(-_ECHO_DAYS, 0) if reading.is_settlement else _NEAREST_FIRST
        days = (reading.sighting.article.day + offset * DAY for offset in offsets)
        others = (other for day in days if day in anchors for other in anchors[day].values())
        if original := next((other for other in others if _is_echo(reading, other)), None):
            reading.period = original.period


def _is_echo(reading: Reading, other: Reading) -> bool:
    if reading.is_settlement:
        # A price may well close at one level twice, but not after the same move.
        this, that = reading.sighting.event, other.sighting.event
        return bool(this.change) and (this.level, this.change) == (that.level, that.change)
    return _may_be_one(reading.series, other.series) and reading.agrees_with(other)


def _may_be_one(this: Series, that: Series) -> bool:
    return may_agree(this.country, that.country) and may_agree(this.reported_by, that.reported_by)


def _slot(reading: Reading) -> Period:
    """ "Last week" and "the week to May 11" are one calendar week."""
    assert reading.period
    if length(reading.period) == 7 or (
        reading.series.measure == "rigs" and length(reading.period) == 1
    ):
        monday = reading.period[1] - DAY * reading.period[1].weekday()
        return monday, monday + 6 * DAY
    return reading.period


def _period(figure: Figure, slot: Period) -> Period:
    """A week ends on the day that most articles name, or else with the working week."""
    if length(slot) != 7:
        return slot
    named = Counter(r.period[1] for r in figure.readings if r.period and r.period != slot)
    last = named.most_common(1)[0][0] if named else slot[0] + DAY * FRIDAY
    return (last, last) if figure.exact.series.measure == "rigs" else (last - 6 * DAY, last)


def _agreeing(readings: list[Reading]) -> list[Figure]:
    figures: list[Figure] = []
    counts = Counter(reading.value for reading in readings)
    for reading in sorted(readings, key=lambda r: (bool(r.bound), r.step, -counts[r.value])):
        rivals = (
            figure
            for figure in figures[:_RIVALS]
            if reading.agrees_with(figure.exact)
            and may_agree(reading.series.country, figure.exact.series.country)
            and (
                reading.value == figure.exact.value
                or _may_be_one(reading.series, figure.exact.series)
            )
        )
        if figure := max(rivals, key=lambda f: len(f.readings), default=None):
            figure.readings.append(reading)
        else:
            figures.append(Figure(reading, [reading]))
    return figures


def _front_month(figures: list[Figure], left_out: LeftOut[Reading]) -> list[Figure]:
    """The settlements of the nearest contract that the day's news names."""
    contracts = {figure: commonest(r.contract for r in figure.readings) for figure in figures}
    nearest = min(filter(None, contracts.values()), default=None)
    kept = []
    for figure, contract in contracts.items():
        if contract not in (None, nearest):
            left_out.add("later contract", figure.readings)
        else:
            kept.append(figure)
    return kept


def _by_source(figures: list[Figure]) -> dict[Series, list[Figure]]:
    """A figure is the source's that most articles credit. One that is credited to nobody disputes
    its country's best known figure, if there is one."""
    sources = grouped(figures, _credited)
    best: dict[str | None, Series] = {}
    for series in sorted(sources, key=lambda s: -max(f.support for f in sources[s])):
        if series.reported_by:
            best.setdefault(series.country, series)
    for series in list(sources):
        if not series.reported_by and series.country in best:
            disputed = sources[best[series.country]]
            for figure in sources.pop(series):
                disputed[0].dissent += figure.readings
    return sources


def _is_credited(reading: Reading) -> bool:
    return is_stated(reading.sighting.event, "reported_by")


def _credited(figure: Figure) -> Series:
    readings = sorted(figure.readings, key=in_order)
    return figure.exact.series._replace(
        country=commonest(reading.series.country for reading in readings),
        reported_by=commonest(r.series.reported_by for r in readings if _is_credited(r))
        or commonest(reading.series.reported_by for reading in readings),
    )


def _winner(figures: list[Figure], latest: float | None) -> Figure:
    """`latest` is the series' figure for the period before."""

    def evidence(figure: Figure) -> tuple[object, ...]:
        return (
            any(reading.confirmations for reading in figure.readings),
            latest is not None and any(reading.previous == latest for reading in figure.readings),
            figure.support,
            figure.exact.series.kind != "settlement" and any(map(_is_credited, figure.readings)),
            any(reading.is_dated for reading in figure.readings),
            not figure.exact.bound,
            len(figure.readings),
            -figure.exact.step,
            max(reading.sighting.event.confidence or 0 for reading in figure.readings),
        )

    winner = max(figures, key=evidence)
    for figure in figures:
        if figure is not winner:
            winner.dissent += figure.readings + figure.dissent
    return winner


def _predictions(readings: list[Reading]) -> Iterator[Fact]:
    """A new figure from a forecaster is a revision, and does not dispute the old one."""
    for (series, _), group in grouped(readings, lambda r: (r.series, _slot(r))).items():
        figures: list[Figure] = []
        for reading in group:
            day = reading.sighting.article.day
            for figure in reversed(figures[-_RIVALS:]):
                is_current = figure is figures[-1] or (
                    (day - figures[-1].readings[0].sighting.article.day).days <= _ECHO_DAYS
                )
                if is_current and reading.agrees_with(figure.exact):
                    figure.readings.append(reading)
                    figure.exact = min(figure.exact, reading, key=lambda r: (bool(r.bound), r.step))
                    break
            else:
                figures.append(Figure(reading, [reading]))
        for figure in figures:
            yield Fact(series, _period(figure, _slot(group[0])), figure.exact.unit, figure)

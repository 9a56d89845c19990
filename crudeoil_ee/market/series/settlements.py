"""Checks settlements against the moves around them.

"Up 20 cents at $71.20" says that the last settlement was $71.00, so each day's news gives evidence
on the day before.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from crudeoil_ee.market.groups import commonest, grouped
from crudeoil_ee.market.left_out import LeftOut
from crudeoil_ee.market.series.periods import previous_trading_day
from crudeoil_ee.market.series.readings import Reading

_TIME_OF_DAY = re.compile(r"\d ?(?:GMT|[ap]\.m\.)|\b(?:last|trading) (?:at|up|down)\b")


def checked(readings: list[Reading], left_out: LeftOut[Reading]) -> Iterator[Reading]:
    """The readings that stand. Settlements get their `confirmations`, and may get another day."""
    yield from (reading for reading in readings if reading.series.kind != "settlement")
    prices = (reading for reading in readings if reading.series.kind == "settlement")
    for group in grouped(prices, lambda reading: reading.series).values():
        days = grouped((r for r in group if r.period), lambda r: r.period[1])  # type: ignore[index]
        left_out.add("unsure period", (reading for reading in group if not reading.period))
        implied: dict[date, Counter[float]] = defaultdict(Counter)
        for day, own in days.items():
            implied[previous_trading_day(day)].update(r.previous for r in own if r.previous)
        for day, own in days.items():
            before, after = implied[previous_trading_day(day)], implied[day]
            earlier = days.get(previous_trading_day(day), [])
            prices_before = {reading.value for reading in earlier}
            last_close = _front_close([reading for reading in earlier if reading.is_settlement])
            for reading in own:
                if reason := _objection(reading, last_close, before, after):
                    left_out.count(reason, reading.series)
                    continue
                reading.confirmations = after[reading.value]
                is_rootless = reading.previous and reading.previous not in prices_before
                is_late = (
                    is_rootless
                    and reading.previous != reading.value
                    and before[reading.value] >= before[reading.previous or 0]
                )
                if is_late and not reading.confirmations:
                    reading.period = (previous_trading_day(day),) * 2  # published a day late
                    reading.confirmations = before[reading.value]
                yield reading


def _front_close(closes: list[Reading]) -> float | None:
    nearest = min(filter(None, (reading.contract for reading in closes)), default=None)
    return commonest(reading.value for reading in closes if reading.contract in (None, nearest))


def _objection(
    reading: Reading, last_close: float | None, before: Counter[float], after: Counter[float]
) -> str | None:
    """`before` counts the prices that its own day's moves start from, and `after` the next's."""
    if not reading.is_settlement:
        is_close = after[reading.value] and after[reading.value] == max(after.values())
        if not is_close or _TIME_OF_DAY.search(reading.sighting.sentence):
            return "intraday quote"
    if reading.bound:
        return "inexact settlement"
    if not last_close or not reading.previous:
        return None
    # The contract that closed the day before was still trading, and this is another.
    is_other = abs(reading.previous - last_close) > 2 * reading.step
    if reading.contract and is_other and before[last_close]:
        return "later contract"
    if not after[reading.value] and after[round(last_close + reading.value - reading.previous, 6)]:
        return "contradicted by the days before and after"
    return None

"""Checks settlements against the moves around them.

"Up 20 cents at $71.20" says that the last settlement was $71.00, so each day's news gives evidence
on the day before.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from crudeoil_ee.market.groups import commonest, grouped
from crudeoil_ee.market.series.periods import previous_trading_day
from crudeoil_ee.market.series.readings import Reading

_TIME_OF_DAY = re.compile(r"\d ?(?:GMT|[ap]\.m\.)|\b(?:last|trading) (?:at|up|down)\b")


def checked(readings: list[Reading], left_out: Counter[str]) -> Iterator[Reading]:
    """The readings that stand. Settlements get their `confirmations`, and may get another day."""
    yield from (reading for reading in readings if reading.series.kind != "settlement")
    prices = (reading for reading in readings if reading.series.kind == "settlement")
    for group in grouped(prices, lambda reading: reading.series).values():
        days = grouped((r for r in group if r.period), lambda r: r.period[1])  # type: ignore[index]
        left_out["unsure period"] += sum(not reading.period for reading in group)
        implied: dict[date, Counter[float]] = defaultdict(Counter)
        for day, own in days.items():
            implied[previous_trading_day(day)].update(r.previous for r in own if r.previous)
        for day, own in days.items():
            before, after = implied[previous_trading_day(day)], implied[day]
            earlier = days.get(previous_trading_day(day), [])
            prices_before = {reading.value for reading in earlier}
            last_close = commonest(reading.value for reading in earlier if reading.is_settlement)
            for reading in own:
                if reason := _objection(reading, last_close, after):
                    left_out[reason] += 1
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


def _objection(reading: Reading, last_close: float | None, implied: Counter[float]) -> str | None:
    if not reading.is_settlement:
        is_close = implied[reading.value] and implied[reading.value] == max(implied.values())
        if not is_close or _TIME_OF_DAY.search(reading.sighting.sentence):
            return "intraday quote"
    if reading.bound:
        return "inexact settlement"
    if last_close and reading.previous and not implied[reading.value]:
        follows = round(last_close + reading.value - reading.previous, 6)
        if implied[follows]:
            return "contradicted by the days before and after"
    return None

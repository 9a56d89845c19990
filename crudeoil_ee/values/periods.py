"""Calendar arithmetic on periods: a first and a last day, both included."""

from datetime import date, timedelta

Period = tuple[date, date]

DAY = timedelta(days=1)


def months(year: int, first: int, count: int = 1) -> Period:
    """`count` months from month `first`, which may lie outside 1 to 12."""
    return _first_day(year, first), _first_day(year, first + count) - DAY


def _first_day(year: int, month: int) -> date:
    years, month = divmod(month - 1, 12)
    return date(year + years, month + 1, 1)


def shifted(today: date, unit: str, steps: int) -> Period:
    """The day, week, weekend, month, quarter or year that lies `steps` from today's."""
    if unit == "day":
        return today + steps * DAY, today + steps * DAY
    if unit in ("week", "weekend"):
        monday = today + (7 * steps - today.weekday()) * DAY
        return monday + (5 if unit == "weekend" else 0) * DAY, monday + 6 * DAY
    length = {"month": 1, "quarter": 3, "year": 12}[unit]
    first = today.month - (today.month - 1) % length
    return months(today.year, first + steps * length, length)


def ending(last: date, unit: str, count: int) -> Period | None:
    """`count` units whose last day is `last`."""
    if unit in ("day", "week"):
        return last - (count * (7 if unit == "week" else 1) - 1) * DAY, last
    if unit == "weekend" or (last + DAY).day != 1:
        return None
    length = count * {"month": 1, "quarter": 3, "year": 12}[unit]
    return months(last.year, last.month - length + 1, length)

"""Reads publication dates. Nothing is taken from today's date, and no order is guessed."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.options import DateOrder

_NO_DATE = {"", "-", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown"}
_LONGEST = 200
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?"
_EITHER_ORDER = re.compile(r"(?<![\d:/.-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?![\d/])")
_CLEAR_DAY = re.compile(
    rf"\d{{4}}[/.-]\d{{1,2}}[/.-]\d{{1,2}}"
    rf"|(?<![\d:]){_DAY}(?: of)?[ /.-]*{_MONTH}[ /,-]*(?:\d{{4}}|\d\d(?![\d:]|, ?\d{{4}}))"
    rf"|\b{_MONTH}[ /-]*{_DAY}[ /,-]+(?:{_CLOCK} (?:\S+ )?)?\d{{4}}"
    rf"|\d{{4}}[ /-]{_MONTH}[ /-]\d{{1,2}}",
    re.IGNORECASE,
)
_TIME = re.compile(
    rf"(?<![\d+-])({_CLOCK}(?: ?[ap]\.?m\b\.?)?) ?"
    r"(?:(?:GMT|UTC)?([+-]\d\d?)(?::?(\d\d))?\b|([A-Z]{1,4})\b)?",
    re.IGNORECASE,
)
# Hours from UTC. Abbreviations with several meanings, such as IST, leave a time without a zone.
_ZONES = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "SGT": 8, "HKT": 8}
_ZONES |= {"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "JST": 9}
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)


class AmbiguousDate(UserError):
    """A date that is valid both day-first and month-first."""


def order_shown(value: Any) -> DateOrder | None:
    """The order that a date such as 31/01/2024 proves."""
    match = _EITHER_ORDER.search(value[:_LONGEST]) if isinstance(value, str) else None
    if not match or _may_be_year_first(match) or (int(match[1]) > 12) == (int(match[3]) > 12):
        return None
    return "day-first" if int(match[1]) > 12 else "month-first"


def _may_be_year_first(match: re.Match[str]) -> bool:
    return match[2] == "-" and len(match[4]) == 2


def read_date(value: Any, order: DateOrder | None = None) -> str | None:
    """An ISO day or time, in the publisher's own time zone; None for an empty cell."""
    if isinstance(value, date):
        return _iso(value)
    return _read_written(str(value)[:_LONGEST].strip(), order)


@lru_cache(maxsize=1024)
def _read_written(written: str, order: DateOrder | None) -> str | None:
    if written.lower() in _NO_DATE:
        return None
    try:
        if re.fullmatch(r"\d+(\.\d+)?", written):
            return _iso(_from_number(written))
        if re.fullmatch(r"\d{4}-?\d\d-?\d\d([T ][\d:.]+(Z|[+-]\d\d:?\d\d)?)?", written):
            return _iso(datetime.fromisoformat(written))
    except (ValueError, OverflowError):
        pass  # "2024-10-15 9:30" is not ISO, but can be read
    try:
        return _iso(_from_words(written, order))
    except AmbiguousDate:
        raise
    except (ValueError, OverflowError):
        kind = f"{order} date" if order and _EITHER_ORDER.search(written) else "date"
        raise UserError(f'"{written}" is not a {kind} with a day, a month and a year') from None


def _from_number(written: str) -> datetime:
    digits, number = written.partition(".")[0], float(written)
    if len(digits) in (8, 12, 14) and digits.startswith(("19", "20")):
        return datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S")
    if 20_000 <= number < 80_000:  # an Excel cell that has lost its date format: 1954 to 2119
        return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 10**3, 10**6, 10**9):
        if 10**8 <= number / per_second < 5 * 10**9:  # Unix time: 1973 to 2128
            return datetime.fromtimestamp(int(number / per_second), UTC)
    raise ValueError(written)


def _from_words(written: str, order: DateOrder | None) -> datetime:
    """Finds the day and the time among other words: "2 hours ago (Aug 02, 2022 11:10AM ET)"."""
    from dateutil import parser

    if match := _CLEAR_DAY.search(written):
        day = parser.parse(match[0], ignoretz=True).date()
    elif match := _EITHER_ORDER.search(written):
        day = _in_order(match, order or order_shown(written))
    else:
        raise ValueError(written)
    clock = _TIME.search(written)
    if not clock:
        return datetime.combine(day, time())
    moment = datetime.combine(day, parser.parse(clock[1]).time())
    if clock[2]:
        sign = -1 if clock[2].startswith("-") else 1
        offset = timedelta(hours=int(clock[2]), minutes=sign * int(clock[3] or 0))
    elif clock[4] in _ZONES:
        offset = timedelta(hours=_ZONES[clock[4]])
    elif clock[4] == "ET":
        from dateutil import tz

        return moment.replace(tzinfo=tz.gettz("America/New_York"))
    else:
        return moment
    return moment.replace(tzinfo=timezone(offset))


def _in_order(match: re.Match[str], order: DateOrder | None) -> date:
    first, second, year = match[1], match[3], match[4]
    if order is None and _may_be_year_first(match):
        raise AmbiguousDate(
            f'"{match[0]}" could begin or end with its year: give --date-order if it ends with it'
        )
    if order is None and int(first) != int(second) and max(int(first), int(second)) <= 12:
        raise AmbiguousDate(
            f'"{match[0]}" could be day-first or month-first: give --date-order day-first or '
            "--date-order month-first"
        )
    day, month = (second, first) if order == "month-first" else (first, second)
    pattern = "%d %m %Y" if len(year) == 4 else "%d %m %y"
    return datetime.strptime(f"{day} {month} {year}", pattern).date()


def _iso(moment: date) -> str:
    if not isinstance(moment, datetime):
        return moment.isoformat()
    if moment.tzinfo is None and moment.time() == time():  # how spreadsheets store a bare day
        return moment.date().isoformat()
    return moment.isoformat(timespec="seconds")

"""Finds a calendar day among other words."""

import re
from datetime import date
from functools import cache

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.options import DateOrder

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?<![a-z])(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4})(?!\d)"
# Two digits that begin a time, as in "5 Jan 10:30", are no year.
_SHORT_YEAR = r"'?(?P<year>\d\d)(?!\d|[:.]\d\d\b(?!:\d\d:)|h| ?[ap]\.?m\b| ?[ap]\.m\.|,? \d{4})"
_START = r"(?<!\d)(?<!\d[:/.])"
# In order of trust. `first` and `second` are a day and a month in either order.
_FORMS = (
    rf"{_START}{_YEAR} ?[/.年년-] ?(?P<month>\d\d?) ?[/.月월-] ?{_DAY}(?![\d:])[.日일]?",
    rf"{_START}{_DAY}(?: of)?[ /.-]*{_MONTH}[ /,-]*{_YEAR}",
    rf"{_MONTH}[ /-]*{_DAY}[ /,-]+{_YEAR}",
    # As Unix's `date` and Twitter write it: "Oct 15 20:19:24 +0000 2024".
    rf"{_MONTH} {_DAY}(?P<inside>,? \d\d?:[\d:]+(?: ?[ap]m)?(?: [a-z]+| [+-]\d+)?),? {_YEAR}",
    rf"{_START}(?=19|2[01]){_YEAR}[ /,-]+{_MONTH}[ /-]*{_DAY}(?![\d:])",
    rf"{_START}(?<!\d-)(?P<first>\d\d?)(?P<mark>[/.-]) ?(?P<second>\d\d?)(?P=mark) ?"
    r"(?P<year>\d{4}|\d\d)(?![\d/])",
    rf"{_START}{_DAY}[ /.-]*{_MONTH}[ /-]*{_SHORT_YEAR}",
    rf"{_MONTH}(?:[/-]| (?=\d\d?, )){_DAY}(?:[/-]|, ){_SHORT_YEAR}",
)
# Outside these years a date is a slip or a placeholder.
_YEARS = range(1900, 2200)
_ZERO_DAYS = (date(1900, 1, 1), date(1970, 1, 1))


class AmbiguousDate(UserError):
    """A date that is valid in more than one order."""


@cache
def _forms() -> list[re.Pattern[str]]:
    return [re.compile(form, re.IGNORECASE | re.ASCII) for form in _FORMS]


def find_day(written: str) -> re.Match[str] | None:
    found = (match for form in _forms() if (match := form.search(written)))
    return min(found, key=lambda match: match.start(), default=None)


def without_day(match: re.Match[str]) -> str:
    """The words around the day, with a bar in its place."""
    inside = match.groupdict().get("inside", "")
    return f"{match.string[: match.start()]}|{inside}{match.string[match.end() :]}"


def order_shown(match: re.Match[str]) -> DateOrder | None:
    """The order that a date such as 31/01/2024 proves."""
    if "first" not in match.re.groupindex or _may_be_year_first(match):
        return None
    first, second = int(match["first"]), int(match["second"])
    if not 1 <= min(first, second) <= 12 < max(first, second) <= 31:
        return None
    return "day-first" if first > 12 else "month-first"


def day_of(match: re.Match[str], order: DateOrder | None) -> date:
    """A ValueError if there is no such day."""
    year = int(match["year"])
    if len(match["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # as POSIX has it
    if "first" in match.re.groupindex:
        return date(year, *_month_and_day(match, order or order_shown(match)))
    month = match["month"].lower()
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
    return date(year, number, int(match["day"]))


def is_likely(day: date) -> bool:
    return day.year in _YEARS and day not in _ZERO_DAYS


def _may_be_year_first(match: re.Match[str]) -> bool:
    return match["mark"] == "-" and len(match["year"]) == 2


def _month_and_day(match: re.Match[str], order: DateOrder | None) -> tuple[int, int]:
    first, second = int(match["first"]), int(match["second"])
    if order is None and _may_be_year_first(match):
        raise AmbiguousDate(
            f'"{match[0]}" could begin or end with its year: give --date-order if it ends with it'
        )
    if order is None and first != second and 1 <= min(first, second) <= max(first, second) <= 12:
        raise AmbiguousDate(
            f'"{match[0]}" could be day-first or month-first: give --date-order day-first or '
            "--date-order month-first"
        )
    return (first, second) if order == "month-first" else (second, first)

"""Turns a cell, or a byline, into the day or moment of publication."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates.clocks import DoubtfulTime, find_clock, moment_on, words_beside_time
from crudeoil_ee.news.dates.days import AmbiguousDate, day_of, find_day, is_likely, without_day
from crudeoil_ee.news.dates.zones import find_zone
from crudeoil_ee.news.options import DateOrder

_NO_DATE = {"", "-", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown"}
_LONGEST = 200
_ISO = re.compile(
    r"\d{4}-?\d\d-?\d\d"
    r"([T ]\d\d(:\d\d(:\d\d(\.\d+)?)?|\d{4}|(?<=\d{8}[T ]\d\d)\d\d)(Z|[+-]\d\d(:?\d\d)?)?)?"
)
_LABEL = re.compile(r"(?=(?:published|posted|updated?|modified|edited|revised)\b)", re.I)
# A scraper runs a page's elements together: "January 7, 20193:04 PM".
_YEAR_INTO_TIME = re.compile(r"(?<=[a-z\d,] (?:19|20)\d\d)(?=\d\d?:\d\d)")
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)


class Published(NamedTuple):
    """An ISO day or time, in the publisher's own zone. `doubt` says why a time was left out."""

    iso: str | None
    doubt: str | None = None


def read_date(value: Any, order: DateOrder | None = None) -> str | None:
    """An ISO day or time; None for an empty cell, and a UserError if the day is not sure."""
    return read_published(value, order).iso


def read_published(
    value: Any, order: DateOrder | None = None, *, clock: Any = None, zone: Any = None
) -> Published:
    """`clock` and `zone` come from other columns, and give what `value` lacks."""
    found = _read(tidied(value), order)
    if found.iso and "T" not in found.iso and not found.doubt and (clock := _as_clock(clock)):
        found = _read(f"{found.iso} {clock}", order)
    if found.iso and len(found.iso) == len("2024-10-15T09:30:00") and tidied(zone):
        found = _read(f"{found.iso.replace('T', ' ')} {tidied(zone)}", order)
    return found


def is_date_line(line: str) -> bool:
    """Whether it holds a date and nothing else."""
    day = find_day(tidied(line)) if len(line) < 100 else None
    return day is not None and not words_beside_time(without_day(day))


def tidied(value: Any) -> str:
    """The cell as text with plain spaces, digits and signs; empty if it stands for no date."""
    written = value.isoformat() if isinstance(value, date) else str(value)[:_LONGEST]
    if not written.isascii():
        written = re.sub("[‐‑−]|–(?=\\d)", "-", unicodedata.normalize("NFKC", written))
        written = "".join(c for c in written if unicodedata.category(c) != "Cf")
    written = " ".join(written.split())
    return "" if written.lower() in _NO_DATE else written


def _as_clock(value: Any) -> str:
    if isinstance(value, float) and 0 <= value < 1:  # an Excel time that has lost its format
        value = timedelta(seconds=round(value * 86_400))
    return tidied(value)


@lru_cache(maxsize=1024)
def _read(written: str, order: DateOrder | None) -> Published:
    if not written:
        return Published(None)
    try:
        moment, doubt = _from_standard(written), None
        if moment is None:
            moment, doubt = _from_words(written, order)
    except AmbiguousDate:
        raise
    except (ValueError, OverflowError):
        day = find_day(written)
        kind = f"{order} date" if order and day and "first" in day.re.groupindex else "date"
        raise UserError(f'"{written}" is not a {kind} with a day, a month and a year') from None
    if not is_likely(moment.date()):
        raise UserError(f'"{written}" is a placeholder or a slip, not a date of news')
    # Spreadsheets, pandas and databases store a bare day as its midnight.
    if moment.time() == time():
        return Published(moment.date().isoformat(), doubt)
    return Published(moment.isoformat(timespec="seconds"))


def _from_standard(written: str) -> datetime | None:
    if re.fullmatch(r"\d+(\.\d+)?", written):
        return _from_number(written)
    try:
        return datetime.fromisoformat(written) if _ISO.fullmatch(written) else None
    except ValueError:
        return None  # its day may still be good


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


def _from_words(written: str, order: DateOrder | None) -> tuple[datetime, str | None]:
    """Finds the day and its own time among other words, such as those of a later update."""
    parts = _LABEL.split(_YEAR_INTO_TIME.sub(" ", written))
    parts.sort(key=lambda part: not part.lower().startswith(("published", "posted")))
    match = next(filter(None, map(find_day, parts)), None)
    if match is None:
        raise ValueError(written)
    day, rest = day_of(match, order), without_day(match)
    try:
        while other := find_day(rest):
            if not _is_same_day(other, day):
                raise DoubtfulTime(other[0])
            rest = without_day(other)
        moment, doubt = moment_on(day, rest), None
        update = "".join(part for part in parts if part != match.string)
        if moment and not moment.tzinfo and find_clock(update) and find_zone(update)[0]:
            raise DoubtfulTime(update.strip())  # its zone is probably the first time's too
    except DoubtfulTime as error:
        moment, doubt = None, f'"{error}" in "{written}" is not understood'
    return moment or datetime.combine(day, time()), doubt


def _is_same_day(match: re.Match[str], day: date) -> bool:
    for order in get_args(DateOrder):
        with suppress(ValueError):
            if day_of(match, order) == day:
                return True
    return False

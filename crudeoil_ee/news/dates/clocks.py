"""Reads the time of day from the words around a day. A time is right or absent."""

import re
from datetime import date, datetime, time

from crudeoil_ee.news.dates.zones import find_zone, in_zone

_HALF = r"(?: ?(?P<half>[ap])(?:\.? ?m(?![a-z])\.?|(?<=\d[ap])\b))"
_FORMS = (
    r"(?P<hour>\d\d?)[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?(?!\d)"
    + _HALF
    + "?",
    r"(?P<hour>\d\d?)(?P<minute>\d\d)?(?= ?[ap]\.?m\b)" + _HALF,
    r"(?P<hour>\d\d)(?P<minute>\d\d)(?= ?(?:(?-i:[A-Z]{2,4}|Z)|hrs)\b)",  # "1430 GMT"
)
_START = r"(?<![\d+-])(?<!\d[:.])"
# These may stand beside a time without changing it.
_HARMLESS = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|at|on|t|h|hrs|uhr"
    r"|first|last|published|posted|updated|date"
    r"|(?:\d+|an?) (?:min|hour|day|week|month|year)\w* ago)\b",
    re.IGNORECASE,
)
_BYLINE = re.compile(r"\b(?:by|author:|source:) [^|]*", re.IGNORECASE)
# Beside a time with no known zone, any of these may be its zone or its half of the day.
_DOUBTFUL = re.compile(
    r"^[ ,(\[]*[^\W\d_]+|\b[A-Z]{2,5}\b|(?i:\w* ?\btime\b|\b[ap]\.?m\b)|[+-] ?\d[\d:]*|\w+/\w+"
    r"|[^\W\x00-\u024f]+"
)
_HALF_OF_THE_DAY = re.compile(r"\b(?:[ap]\.?m|afternoon|evening|night)\b|下午|晚上|午後|오후", re.I)


class DoubtfulTime(Exception):
    """Its argument is the part that was not understood."""


def find_clock(written: str) -> re.Match[str] | None:
    found = (match for form in _FORMS if (match := re.search(_START + form, written, re.I | re.A)))
    return min(found, key=lambda match: match.start(), default=None)


def moment_on(day: date, written: str) -> datetime | None:
    """`written` is what stood around the day. None if it has no time."""
    clock = find_clock(written)
    if not clock:
        return None
    moment = datetime.combine(day, _time_of(clock))
    after = written[clock.end() :]
    if second := find_clock(after):  # "8:30 am ET (12:30 GMT)"
        after, other = after[: second.start()], after[second.end() :]
    rest = _HARMLESS.sub("|", _BYLINE.sub("|", f"{after}|{written[: clock.start()]}"))
    zone, rest = find_zone(rest)
    if doubt := (_HALF_OF_THE_DAY if zone else _DOUBTFUL).search(rest):
        raise DoubtfulTime(doubt[0].strip(" ,(["))
    if second and not zone and find_zone(other)[0]:  # "8:30 / 9:00 ET"
        raise DoubtfulTime(second[0])
    return in_zone(moment, zone) if zone else moment


def words_beside_time(written: str) -> str:
    """What is left of the words around a day, without its time, zone and weekday."""
    if clock := find_clock(written):
        written = find_zone(f"{written[clock.end() :]}|{written[: clock.start()]}")[1]
    return " ".join(re.findall(r"\w+", _HARMLESS.sub("", written)))


def _time_of(clock: re.Match[str]) -> time:
    parts = clock.groupdict()
    hour, half = int(clock["hour"]), (parts.get("half") or "").lower()
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    try:
        if half and (hour >= 12) != (half == "p"):  # "17:00 PM" is clear, and "17:00 AM" is not
            raise ValueError(half)
        return time(hour, int(clock["minute"] or 0), int(parts.get("second") or 0))
    except ValueError:
        raise DoubtfulTime(clock[0]) from None

"""Reads a date phrase on its own. "March" has two readings, and its sentence picks one."""

import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from crudeoil_ee.values.numbers import NUMBER_WORDS
from crudeoil_ee.values.periods import DAY, Period, ending, months, shifted
from crudeoil_ee.values.phrases import word_set

_MONTHS = "january february march april may june july august september october november december"
MONTHS = {name: n for n, full in enumerate(_MONTHS.split(), 1) for name in (full, full[:3])}
MONTHS["sept"] = 9
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
WEEKDAYS = {name: n for n, full in enumerate(_WEEKDAYS.split()) for name in (full, full[:3])}
WEEKDAYS |= {"tues": 1, "thur": 3, "thurs": 3}

_TOKEN = re.compile(
    r"[qh][1-4](?=\d\d\b|\b)|[1-4][qh](?=\d\d\b|\b)|[0-9]+s\b|[0-9]+|[^\W\d]+|[-/:]"
)
_ISO_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_UNITS = {
    word: unit
    for unit in word_set("day week weekend month quarter year")
    for word in (unit, unit + "s")
}
_STEPS = {"last": -1, "this": 0, "current": 0, "next": 1}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": -1, "last": -1}
_NEAR_DAYS = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_IGNORED = word_set("the of on in during for s st nd rd th between from since")
# A part of a period gives the whole: where "late March" begins would be a guess.
_PARTS = word_set("early earlier late later mid middle end start beginning at least -")
_TIMES_OF_DAY = word_set("morning afternoon evening night")
_UNTIL = word_set("ended ending to through")


class Readings(NamedTuple):
    """The latest period that has begun, and the first that is not over. A sure date is both."""

    behind: Period
    ahead: Period
    cycle: Literal["week", "year"] = "year"


def _sure(period: Period | None) -> Readings | None:
    return Readings(period, period) if period else None


@lru_cache(maxsize=8192)
def read_phrase(phrase: str, today: date | None) -> Readings | None:
    """`phrase` is in lower case."""
    try:
        if _ISO_DAY.fullmatch(phrase):
            return _sure((date.fromisoformat(phrase),) * 2)
        tokens = _TOKEN.findall(phrase.replace("–", "-"))
        words = [word for word in tokens if word not in _IGNORED]
        # "the last week" and "the next year" run from some day; they are not calendar periods.
        if len(words) == 2 and words[0] in ("last", "next") and tokens[0] == "the":
            return None
        return _read(words, today)
    except (ValueError, OverflowError):  # February 30, or beyond the calendar's ends
        return None


def _read(words: list[str], today: date | None) -> Readings | None:
    lead = words[0] if words else ""
    while words and words[0] in _PARTS:
        words = words[1:]
    if words[:1] == ["month"] and len(words) > 1 and words[1] in MONTHS:
        words = words[1:]
    if len(words) > 1 and words[-1] in _TIMES_OF_DAY:
        words = {"this": ["today"], "last": ["yesterday"]}.get(words[0], words[:-1])
    if not words:
        return None
    for at, word in enumerate(words[:4]):
        if word in _UNITS and _UNTIL.intersection(words[at + 1 : at + 3]):
            return _read_period_ending(words, at, today)
    if today and (relative := _read_relative(words, today)):
        first, last = relative.behind
        if first < today < last and lead in ("earlier", "later"):
            return _sure((first, today) if lead == "earlier" else (today, last))
        return relative
    return _read_calendar(words, today)


def _read_period_ending(words: list[str], at: int, today: date | None) -> Readings | None:
    """ "week ended Aug 11", "three months to June"."""
    count = _count(words[:at]) if at else 1
    rest = words[at + 1 :]
    while rest and (rest[0] in _UNTIL or rest[0] == "-"):
        rest = rest[1:]
    end = _read(rest, today)
    unit = _UNITS[words[at]]
    if not count or not end or (not at and words[at] != unit):
        return None
    if unit in ("day", "week") and end.behind[0] != end.behind[1]:
        return None
    if unit == "year" and words[at + 1] in ("to", "through"):
        return None  # either twelve months or the year so far
    behind, ahead = ending(end.behind[1], unit, count), ending(end.ahead[1], unit, count)
    return Readings(behind, ahead, end.cycle) if behind and ahead else None


def _read_relative(words: list[str], today: date) -> Readings | None:
    match words:
        case [word] if word in _NEAR_DAYS:
            return _sure(shifted(today, "day", _NEAR_DAYS[word]))
        case [word] if word in WEEKDAYS:
            back = (today.weekday() - WEEKDAYS[word]) % 7
            return Readings(shifted(today, "day", -back), shifted(today, "day", -back % 7), "week")
        case ["weekend"] | ["this", "weekend"]:
            behind = shifted(today, "weekend", 0 if today.weekday() > 4 else -1)
            return Readings(behind, shifted(today, "weekend", 0), "week")
        case [step, "week"] if step in _STEPS and today.weekday() == 6:
            # On a Sunday the trading week is over: it is "last week", and "this week" is either.
            over, coming = shifted(today, "week", 0), shifted(today, "week", 1)
            return {-1: _sure(over), 0: Readings(over, coming, "week"), 1: _sure(coming)}[
                _STEPS[step]
            ]
        case [step, unit] if step in _STEPS and _UNITS.get(unit) == unit:
            return _sure(shifted(today, unit, _STEPS[step]))
        case [step, word] if step in _STEPS and word in WEEKDAYS:
            steps, offset = _STEPS[step], WEEKDAYS[word] - today.weekday()
            if steps == 0:
                return _read_relative([word], today)
            # On a Thursday, "last Tuesday" is two days ago to some writers and nine to others.
            return None if steps * offset > 0 else _sure(shifted(today, "day", offset + 7 * steps))
        case [word, step, "week"] if word in WEEKDAYS and step in _STEPS:
            week = _read_relative([step, "week"], today)
            if week and week.behind == week.ahead:
                return _sure(shifted(week.behind[0], "day", WEEKDAYS[word]))
        case [*count, unit, "ago"] if unit in _UNITS and (number := _count(count)):
            return _sure(shifted(today, _UNITS[unit], -number))
    return None


def _read_calendar(words: list[str], today: date | None) -> Readings | None:
    if len(words) > 2 and words[0] in WEEKDAYS:
        words = words[1:]
    if words[-2:] in (["last", "week"], ["last", "month"], ["this", "week"], ["next", "week"]):
        return _read_calendar(words[:-2], today) if len(words) > 2 else None
    year = _year(words[-1])
    match words:
        case [word] if len(word) == 5 and word.endswith("0s") and (decade := _year(word[:4])):
            return _sure(months(decade, 1, 120))
        case [_] if year:
            return _sure(months(year, 1, 12))
        case [start, "-" | "to" | "and", _] if year and (first := _year(start)):
            return _sure(months(first, 1, 12 * (year - first + 1))) if first < year else None
        case [start, *rest] if not year and (year := _year(start)):
            words = rest
        case [word, short] if (
            len(word) == 2 and word.strip("1234") in ("q", "h") and short.isdigit()
        ):
            words, year = (
                ([word], year or 2000 + int(short)) if year or len(short) == 2 else ([], 0)
            )
        case [*rest, step, "year"] if step in _STEPS and today:
            words, year = rest, today.year + _STEPS[step]
        case [*rest, _] if year:
            words = rest
    step = words[0] if len(words) == 2 and words[0] in _STEPS and words[1] in MONTHS else ""
    in_year = _part_of_year(words[1:] if step else words)
    if in_year is None:
        return None
    if year:
        return _sure(in_year(year))
    if today is None:
        return None
    if step and _STEPS[step]:
        return _sure(_stepped_month(MONTHS[words[1]], _STEPS[step], today))
    periods = [period for y in range(today.year - 1, today.year + 2) if (period := in_year(y))]
    behind = [period for period in periods if period[0] <= today]
    ahead = [period for period in periods if period[1] >= today]
    if len(periods) == 1:  # February 29
        return _sure(periods[0]) if abs((periods[0][0] - today).days) < 180 else None
    return Readings(behind[-1], ahead[0]) if behind and ahead else None


def _stepped_month(month: int, step: int, today: date) -> Period | None:
    distance = (month - today.month) * step
    if 0 < distance <= 2:
        return None  # In October, "last August" may be two months ago or fourteen.
    return months(today.year + (0 if distance > 0 else step), month)


def _part_of_year(words: list[str]) -> Callable[[int], Period | None] | None:
    """A function from a year to the days of it that the words name."""
    words = [word for word in words if word != "-"] if not _is_range(words) else words
    first, count = 0, 0
    match words:
        case [month] if month in MONTHS:
            first, count = MONTHS[month], 1
        case [month, day] if month in MONTHS and _is_day(day):
            return lambda year: _days(year, MONTHS[month], int(day), int(day))
        case [day, month] if month in MONTHS and _is_day(day):
            return lambda year: _days(year, MONTHS[month], int(day), int(day))
        case [month, day, "-" | "to", last] if month in MONTHS and _is_day(day) and _is_day(last):
            return lambda year: _days(year, MONTHS[month], int(day), int(last))
        case [month, "-" | "to" | "and" | "through", last] if month in MONTHS and last in MONTHS:
            first, count = MONTHS[month], (MONTHS[last] - MONTHS[month]) % 12 + 1
            if first + count > 13:  # A stated year is the one in which it ends.
                first -= 12
        case [word] if len(word) == 2 and (letter := word.strip("1234")) in ("q", "h"):
            count = 3 if letter == "q" else 6
            first = (int(word.strip("qh")) - 1) * count + 1
        case [nth, "quarter" | "half" as part] | [nth, "half" as part, "year"]:
            count = 3 if part == "quarter" else 6
            number = int(nth) if nth in ("1", "2", "3", "4") else _ORDINALS.get(nth, 0)
            first = 13 - count if number < 0 else (number - 1) * count + 1
        case ["first" | "final" as side, number_word, "months"]:
            count = _count([number_word])
            first = 1 if side == "first" else 13 - count
    if not 0 < count <= 12 or first + count > 13 or (first < 1 and words[0] not in MONTHS):
        return None
    return lambda year: months(year, first, count)


def _is_range(words: list[str]) -> bool:
    return len(words) > 2 and words[-2] == "-" and (words[-1] in MONTHS or _is_day(words[-1]))


def _days(year: int, month: int, first: int, last: int) -> Period | None:
    start, end = months(year, month)
    if not 1 <= first <= last <= end.day:
        return None
    return start + (first - 1) * DAY, start + (last - 1) * DAY


def _is_day(word: str) -> bool:
    return len(word) <= 2 and word.isascii() and word.isdigit()


def _year(word: str) -> int:
    return int(word) if len(word) == 4 and word.isdigit() and "1850" <= word <= "2100" else 0


def _count(words: list[str]) -> int:
    if len(words) != 1:
        return 0
    return (
        int(words[0])
        if _is_day(words[0])
        else 1
        if words[0] == "a"
        else NUMBER_WORDS.get(words[0], 0)
    )

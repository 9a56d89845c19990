"""The period that a figure is for, from its own words or from its article."""

import re
from datetime import date

from crudeoil_ee.document import Document, Event
from crudeoil_ee.event_types import NUMERIC_ROLES
from crudeoil_ee.market.groups import grouped
from crudeoil_ee.market.sightings import REACH, SentenceDates, period_of, stated_periods
from crudeoil_ee.values.periods import DAY, Period

FRIDAY = 4
_PRICES = ("price", "spread")
_EXTREMES = ("POSITION_HIGH", "POSITION_LOW")
_SESSION_BEFORE = re.compile(
    r"\b(?:(?:previous|prior|last|preceding) (?:trading )?(?:session|day)|"
    r"(?:session|day) (?:before|earlier)|overnight)\b"
)
_OWN_SESSION = re.compile(r"^(?:the )?(?:day|session)$")
_END = re.compile(r"\bend\b")
_LATEST_WEEK = re.compile(r"\b(?:last|latest|past|most recent) (?:reporting )?week\b")


def length(period: Period) -> int:
    return (period[1] - period[0]).days + 1


def trading_day(day: date) -> date:
    """The last weekday up to `day`."""
    return day - DAY * max(0, day.weekday() - FRIDAY)


def previous_trading_day(day: date) -> date:
    return trading_day(day - DAY)


def _around(event: Event) -> tuple[int, str]:
    """Its sentence, or the near part of a very long one, and where that starts."""
    at = max(0, event.trigger.start - event.sentence.start - REACH)
    return event.sentence.start + at, event.sentence.text[at : at + 2 * REACH]


def _target(event: Event) -> Period | None:
    """What a forecast is for. "By the end of 2025" is a day, and no average of the year."""
    for argument in event.arguments:
        if argument.role == "REFERENCE_POINT" and argument.value and "from" in argument.value:
            first, last = period_of(argument.value)
            start, end = (at - event.sentence.start for at in (argument.start, argument.end))
            if first < last:
                is_end = _END.search(event.sentence.text, max(0, start - len("end of the ")), end)
                return (last, last) if is_end else (first, last)
    return None


class ArticlePeriods:
    def __init__(self, document: Document, events: list[Event], today: date) -> None:
        self._today, self._dates = today, SentenceDates(document)
        self._sentences = grouped(events, lambda event: event.sentence.start)
        self._reports: dict[int, tuple[Period | None, bool]] = {}
        latest: dict[object, Period] = {}
        in_sentence: dict[int, Period] = {}
        own = [self._own(event) for event in events]
        for event, period in zip(events, own, strict=True):
            if period and event.measure not in _PRICES and event.status in ("actual", "expected"):
                in_sentence.setdefault(event.sentence.start, period)
        for event, period in zip(events, own, strict=True):
            is_dated = period is not None
            if event.measure not in _PRICES and event.status in ("actual", "expected"):
                # A report goes on about the period that it began with.
                topics = [(event.reported_by, event.country), (event.measure, event.country)]
                if not event.reported_by:
                    del topics[0]
                if not period and not self._has_other_date(event) and not self._is_set_apart(event):
                    period = in_sentence.get(event.sentence.start) or next(
                        (latest[topic] for topic in topics if topic in latest), None
                    )
                if period and event.type not in _EXTREMES:
                    latest.update(dict.fromkeys(topics, period))
            self._reports[id(event)] = period, is_dated

    def of(self, event: Event) -> tuple[Period | None, bool]:
        """The period if it is sure, and whether the event's own words give it."""
        return self._reports[id(event)]

    def is_quote(self, event: Event) -> bool:
        """Whether it is a price at some moment of trading, which has no period."""
        if event.measure not in _PRICES or event.status != "actual" or event.settlement:
            return False
        period, _ = self.of(event)
        return event.type in _EXTREMES or not period or (length(period) == 1 and not event.country)

    def may_be_settlement(self, event: Event) -> bool:
        """Only the next day tells whether "fell 13 cents to $66.81" was a settlement."""
        is_move = event.direction is not None and event.commodity is not None
        return (
            is_move
            and event.measure == "price"
            and self.is_quote(event)
            and bool(self.session(event))
        )

    def _is_set_apart(self, event: Event) -> bool:
        """Whether its sentence has turned to a longer period: "So far this year, ..."."""
        dates = self._dates.of(event)
        figure = min((a.start for a in event.arguments if a.role in NUMERIC_ROLES), default=0)
        return any(start < figure and length(period) > 31 for start, period in dates)

    def _own(self, event: Event) -> Period | None:
        stated = stated_periods(event)
        if event.settlement and event.status == "actual":
            return self.session(event)
        if event.status not in ("actual", "expected"):
            return _target(event)
        if event.measure in _PRICES:
            return next((period for period in stated if period[1] <= self._today), None)
        is_undated = not self._has_other_date(event)
        weeks = [
            period for _, period in self._dates.of(event) if length(period) == 7 and is_undated
        ]
        # A single day is most often the day of the report: "the EIA said on Wednesday".
        for period in stated + weeks:
            if length(period) > 1 and self._is_over(period, event):
                return period
        if is_undated and _LATEST_WEEK.search(_around(event)[1]):
            is_counted = event.measure == "rigs" and self._today.weekday() >= FRIDAY
            monday = self._today - DAY * (self._today.weekday() + (0 if is_counted else 7))
            return monday, monday + 6 * DAY
        if event.measure == "rigs" and stated and stated[0][1] <= self._today:
            return stated[0]
        return None

    def _says(self, pattern: re.Pattern[str], event: Event) -> bool:
        """Whether the words follow its trigger with no other move between, or open the sentence."""
        start, text = _around(event)
        if not (found := pattern.search(text)):
            return False
        moves = [
            e for e in self._sentences[event.sentence.start] if e.type != "LEVEL" or e is event
        ]
        before = [move for move in moves if move.trigger.start <= start + found.end() + 1]
        return event is (before[-1] if before else moves[0])

    def _is_over(self, period: Period, event: Event) -> bool:
        """A week's rigs are counted on Friday, and a month's flows estimated in its last days."""
        if event.measure == "rigs" and length(period) == 7:
            return trading_day(period[1]) <= self._today
        return (period[1] - self._today).days <= (3 if length(period) >= 28 else 0)

    def _has_other_date(self, event: Event) -> bool:
        """Whether it has a date of its own that gives no period, such as "a year ago"."""
        return any(
            not (_LATEST_WEEK.search(a.text) or _OWN_SESSION.search(a.text))
            and not (a.value and a.value.get("from") == a.value.get("to"))
            for a in event.arguments
            if a.role == "REFERENCE_POINT"
        )

    def session(self, event: Event) -> Period | None:
        """The trading day of a price."""
        stated = stated_periods(event)
        days = [first for first, last in stated if first == last]
        if days:
            day = days[0]
        elif self._says(_SESSION_BEFORE, event):
            day = previous_trading_day(self._today)
        elif self._has_other_date(event) or event.level is None:
            return None  # "ended 22% lower" may be a month's move
        else:
            day = trading_day(self._today)
        return (day, day) if day <= self._today and day.weekday() <= FRIDAY else None

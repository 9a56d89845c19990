"""When a document was known, and which period that falls in."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# A date outside these years is a placeholder or a slip, and would add thousands of empty rows.
YEARS = range(1900, 2200)

_DAY = timedelta(days=1)


@dataclass(frozen=True, kw_only=True)
class Calendar:
    """A period is named by its last day, and ends at `cutoff` after that day's start in `zone`.

    `week_ends` is one of WEEKDAYS, or None for days. `news_zone` is the zone of dates that give
    none; by default, `zone`.
    """

    zone: tzinfo = UTC
    cutoff: timedelta = _DAY
    week_ends: str | None = None
    news_zone: tzinfo | None = None

    def known_at(self, published: str | None) -> datetime | None:
        """The latest moment, in UTC, that the date can mean; None if it is no date."""
        try:
            moment = datetime.fromisoformat(published or "")
        except (TypeError, ValueError):
            return None
        if moment.year not in YEARS:
            return None
        if len(published or "") <= len("2024-10-15"):
            moment = datetime.combine(moment, time.max)
        if moment.tzinfo:
            return moment.astimezone(UTC)
        # When clocks go back, an hour comes twice.
        zone = self.news_zone or self.zone
        return max(moment.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))

    def period_of(self, moment: datetime) -> date:
        """The first period that ends after `moment`."""
        day = moment.astimezone(self.zone).date()
        while self.end_of(day) <= moment:
            day += _DAY
        if self.week_ends:
            day += _DAY * ((WEEKDAYS.index(self.week_ends) - day.weekday()) % 7)
        return day

    def end_of(self, period: date) -> datetime:
        # Adding to a zoned time moves its clock face, so the cut-off keeps its hour in summer.
        end = datetime.combine(period, time(), self.zone) + self.cutoff
        return end.astimezone(UTC)

    def periods(self, first: date, last: date) -> list[date]:
        offsets = range(0, (last - first).days + 1, 7 if self.week_ends else 1)
        return [first + _DAY * offset for offset in offsets]

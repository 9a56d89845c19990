from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates import order as date_order
from crudeoil_ee.news.dates import read_date, read_published


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        *[
            (written, "2024-10-05")
            for written in (
                *("2024-10-05", "2024/10/5", "20241005", 20241005, 45570, "2024-10-05 00:00:00"),
                *("5 Oct 2024", "05-Oct-24", "Saturday, October 5th, 2024", "Oct. 5, 2024"),
                *(date(2024, 10, 5), datetime(2024, 10, 5)),
            )
        ],
        ("15.10.2024", "2024-10-15"),
        ("10/15/24 3:05 PM", "2024-10-15T15:05:00"),
        ("10/10/2024", "2024-10-10"),
        ("Sept. 3, 2024", "2024-09-03"),
        ("26-FEB-1987 15:01:01.79", "1987-02-26T15:01:01"),
        ("2024-10-15T23:30:00-05:00", "2024-10-15T23:30:00-05:00"),
        ("2024-10-15 9:30", "2024-10-15T09:30:00"),
        ("2024-10-15 09:30:00 UTC", "2024-10-15T09:30:00+00:00"),
        ("20241015T093000Z", "2024-10-15T09:30:00+00:00"),
        ("Tue, 15 Oct 2024 01:00:28 +0800", "2024-10-15T01:00:28+08:00"),
        ("Tue Oct 15 20:19:24 -0330 2024", "2024-10-15T20:19:24-03:30"),
        ("3 hours ago (Jan 09, 2024 4:10PM ET)", "2024-01-09T16:10:00-05:00"),
        ("7:51 PM ET Fri, 17 July 2020", "2020-07-17T19:51:00-04:00"),
        ("10:30 Oct 15, 2024", "2024-10-15T10:30:00"),
        ("Published Jan 5, 2019 | Updated Jan 7, 2019 9:00 AM", "2019-01-05"),
        ("Updated Jan 7, 2019 9:00 AM | Published Jan 5, 2019 8:00 AM", "2019-01-05T08:00:00"),
        ("January 7, 20193:04 PM ESTUpdated 2 hours ago", "2019-01-07T15:04:00-05:00"),
        ("May 14, 2024 8:30 am ET (12:30 GMT)", "2024-05-14T08:30:00-04:00"),
        ("Tue Oct 15 2024 10:32:00 GMT+0200 (Mitteleuropa)", "2024-10-15T10:32:00+02:00"),
        ("Jul 7, 2019 2 p.m. London time", "2019-07-07T14:00:00+01:00"),
        ("14 May 2024, 1430 GMT", "2024-05-14T14:30:00+00:00"),
        ("Nov 3, 2024 1:30 AM ET", "2024-11-03T01:30:00-05:00"),
        ("2024-10-15 10.30", "2024-10-15T10:30:00"),
        ("2024-10-15+02:00", "2024-10-15"),
        ("2024-10-15T00:00:00Z", "2024-10-15"),
        ("2007. 1. 7.", "2007-01-07"),
        ("2024年5月14日", "2024-05-14"),
        (1728984600, "2024-10-15T09:30:00+00:00"),
        (1728984600000, "2024-10-15T09:30:00+00:00"),
        *[(empty, None) for empty in (None, "", " ", "N/A", float("nan"))],
    ],
)
def test_a_date_is_read_as_its_publisher_meant(written, expected):
    assert read_date(written) == expected


@pytest.mark.parametrize(
    "written",
    [
        *("yesterday", "Oct 15", "October 2024", "2024", "2024-10", "2024-02-30", "24-10-15", True),
        *("20245-05-14", "May 14, 20245", "14 May 20245", "14/05/20245", "5 Jan 10:30"),
        *("1970-01-01T00:00:00Z", "9999-12-31"),
    ],
)
def test_no_part_of_a_date_is_guessed(written):
    with pytest.raises(UserError):
        read_date(written)


@pytest.mark.parametrize(
    "time", ["10:30 IST", "10:30 Riyadh time", "17:00 AM", "25:00", "오후 3:00", "8:30 / 9:00 ET"]
)
def test_a_time_that_is_not_understood_is_left_out_and_named(read, time):
    reading = read("a.csv", table(f"15 Oct 2024 {time}"))
    assert reading.dates == ["2024-10-15"]
    assert reading.warnings[0].startswith("a.csv, row 2: only its day is kept")


DAYS = ["%Y-%m-%d", "%b %d, %Y", "%a, %d %B %Y", "%d.%m.%Y", "%b-%d-%y", "%Y. %m. %d."]
CLOCKS = ["%H:%M", "%I:%M_%p", "%I:%M%p", "%I.%M_%p", "%H:%M:%S", "%H:%M_%p", "%Hh%M"]
ORDERS = ["{day}_{clock}_{zone}", "{clock}_{zone}_{day}", "{day} at {clock}_({zone})"]
ORDERS += [
    "Published: {day} | {clock}_{zone} | Updated 1 Jan 2069 9:00 AM",
    "{clock}, {day}_{zone}",
]
# What else the news calls each zone, beside its abbreviation, its offset and its key.
ZONES = {
    "America/New_York": ["ET", "Eastern Time", "New York time"],
    "America/Chicago": ["CT"],
    "America/Los_Angeles": ["PT"],
    "Europe/London": ["London time"],
    "Europe/Berlin": [],
    "Europe/Moscow": [],
    "Australia/Sydney": [],
    "Asia/Tokyo": [],
}


@settings(derandomize=True, deadline=None, max_examples=600)
@given(
    st.datetimes(datetime(2015, 1, 1), datetime(2035, 1, 1)),
    *map(st.sampled_from, (DAYS, CLOCKS, ORDERS, [" ", "  ", "\xa0", "\u202f"], list(ZONES))),
    st.data(),
)
def test_no_moment_is_placed_early_however_it_is_written(utc, day, clock, order, gap, key, data):
    moment = utc.replace(second=0, microsecond=0, tzinfo=ZoneInfo("UTC")).astimezone(ZoneInfo(key))
    known = ["%Z", "%z", "GMT%z", key, *ZONES[key]]
    zone = data.draw(st.sampled_from([*known, "XQT", "Atlantis time"]))
    form = order.replace("_", gap).format(day=day, clock=clock.replace("_", gap), zone=zone)
    iso, doubt = read_published(moment.strftime(form), "day-first")
    if zone not in known or (moment.hour, moment.minute) == (0, 0):
        assert (iso, bool(doubt)) == (moment.date().isoformat(), zone not in known)
    else:
        late = datetime.fromisoformat(iso).timestamp() - moment.timestamp()
        is_repeated_hour = moment.utcoffset() != moment.replace(fold=1).utcoffset()
        assert late == 0 or (late == 3600 and is_repeated_hour)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Date,Time (ET)", "2024-10-15,9:32 AM"),
        ("published_date,published_time,timezone", "2024-10-15,09:32,America/New_York"),
        ("date,date_edt", "2024-10-15 15:32,2024-10-15 09:32"),
        ("date,time", "2024-10-15,2024-10-15T09:32:00-04:00"),
    ],
)
def test_a_time_and_a_zone_may_stand_beside_the_day(read, header, row):
    assert read("a.csv", f"{header},text\n{row},Oil fell\n").dates == ["2024-10-15T09:32:00-04:00"]


def table(*dates):
    return "date,text\n" + "".join(f"{day},Oil fell\n" for day in dates)


def test_a_later_date_settles_the_order_of_the_column(read, monkeypatch):
    monkeypatch.setattr(date_order, "_CROSS_CHECKED", 2)
    unclear = ["03/04/2024"] * 50
    dates = read("a.csv", table(*unclear, "25/04/2024", *unclear)).dates
    assert dates == ["2024-04-03"] * 50 + ["2024-04-25"] + ["2024-04-03"] * 50
    assert read("a.csv", table("4/25/2024", "3/4/2024")).dates == ["2024-04-25", "2024-03-04"]


@pytest.mark.parametrize("others", [["05/06/2024"], ["25/04/2024", "04/25/2024"]])
def test_a_date_whose_order_the_column_does_not_settle_is_left_out_and_named(read, others):
    reading = read("a.csv", table("03/04/2024", *others))
    assert (len(reading.dates), reading.dates[0]) == (1 + len(others), None)
    assert reading.warnings[0].startswith('a.csv, row 2: undated, as "03/04/2024" could be day-')


def test_a_date_against_the_given_order_is_left_out(read):
    reading = read("a.csv", table("03/04/2024", "25/04/2024"), date_order="month-first")
    assert reading.dates == ["2024-03-04", None]
    assert "not a month-first date" in reading.warnings[0]


def test_a_column_of_bad_dates_is_not_named_row_by_row(read):
    reading = read("a.csv", table(*["soon"] * 100))
    assert (reading.dates, len(reading.warnings)) == ([None] * 100, 21)
    assert "80 more" in reading.warnings[-1]


def test_published_dates_only_the_undated(read):
    reading = read("a.csv", table("2024-01-02", "", "today", "03/04/2024"), published="2024-10-15")
    assert reading.dates == ["2024-01-02", "2024-10-15", "2024-10-15", None]

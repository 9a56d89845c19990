from datetime import date, datetime

import pytest

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates import order as date_order
from crudeoil_ee.news.dates import read_date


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
        ("Oct 15, 2024 10:30 IST", "2024-10-15T10:30:00"),
        (1728984600, "2024-10-15T09:30:00+00:00"),
        (1728984600000, "2024-10-15T09:30:00+00:00"),
        *[(empty, None) for empty in (None, "", " ", "N/A", float("nan"))],
    ],
)
def test_a_date_is_read_as_its_publisher_meant(written, expected):
    assert read_date(written) == expected


@pytest.mark.parametrize(
    "written",
    ["yesterday", "Oct 15", "October 2024", "2024", "2024-10", "2024-02-30", "24-10-15", True],
)
def test_no_part_of_a_date_is_guessed(written):
    with pytest.raises(UserError):
        read_date(written)


def table(*dates):
    return "date,text\n" + "".join(f"{day},Oil fell\n" for day in dates)


def test_a_later_date_settles_the_order_of_the_column(read, monkeypatch):
    monkeypatch.setattr(date_order, "_CROSS_CHECKED", 2)
    unclear = ["03/04/2024"] * 50
    dates = read("a.csv", table(*unclear, "25/04/2024", *unclear)).dates
    assert dates == ["2024-04-03"] * 50 + ["2024-04-25"] + ["2024-04-03"] * 50
    assert read("a.csv", table("4/25/2024", "3/4/2024")).dates == ["2024-04-25", "2024-03-04"]


@pytest.mark.parametrize("others", [["05/06/2024"], ["25/04/2024", "04/25/2024"]])
def test_an_order_that_the_column_does_not_settle_is_asked_about(read, others):
    with pytest.raises(UserError, match=r'row 2, "03/04/2024" could be .* --date-order'):
        read("a.csv", table("03/04/2024", *others))


def test_a_date_against_the_given_order_is_refused(read):
    reading = read("a.csv", table("03/04/2024", "25/04/2024"), date_order="month-first")
    assert reading.dates == ["2024-03-04"]
    assert "not a month-first date" in reading.refused[0][1]


def test_published_dates_only_the_undated(read):
    reading = read("a.csv", table("2024-01-02", ""), published="2024-10-15")
    assert reading.dates == ["2024-01-02", "2024-10-15"]

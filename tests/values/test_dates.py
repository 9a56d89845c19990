from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.values.dates import read_date

TUESDAY = date(2024, 10, 15)
seeded = settings(derandomize=True, deadline=None, max_examples=300)


def read(marked, today=TUESDAY, **options):
    """The span is in square brackets. Gives "day", "from to" or None."""
    text = marked.replace("[", "").replace("]", "")
    value = read_date(text, marked.index("["), marked.index("]") - 1, today=today, **options)
    return value and " ".join(dict.fromkeys((value["from"], value["to"])))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oil fell on [Tuesday].", "2024-10-15"),
        ("Oil fell on [Friday].", "2024-10-11"),
        ("Oil fell [late Monday].", "2024-10-14"),
        ("On [Friday], oil fell.", "2024-10-11"),
        ("OPEC will meet on [Friday].", "2024-10-18"),
        ("The report is due [Wednesday].", "2024-10-16"),
        ("The report will be released on [Thursday].", "2024-10-17"),
        ("OPEC to meet [Thursday]", "2024-10-17"),
        ("Oil is likely to stall at [Friday]’s high.", "2024-10-11"),
        ("Oil will test $70, the low from [March 3].", "2024-03-03"),
        ("It rose in [March] 20 times.", "2024-03-01 2024-03-31"),
        ("It will cut output, it said on [Friday].", "2024-10-11"),
        ("It will cut output. On [Friday] oil rose.", "2024-10-11"),
        ("last [Tuesday]", "2024-10-08"),
        ("[next Monday]", "2024-10-21"),
        ("[Wednesday] last week", "2024-10-09"),
        ("[yesterday]", "2024-10-14"),
        ("[this morning]", "2024-10-15"),
        ("It rose earlier in [the day].", "2024-10-15"),
        ("[last week]", "2024-10-07 2024-10-13"),
        ("[earlier this week]", "2024-10-14 2024-10-15"),
        ("[later this year]", "2024-10-15 2024-12-31"),
        ("Talks failed over [the weekend].", "2024-10-12 2024-10-13"),
        ("[last month]", "2024-09-01 2024-09-30"),
        ("[next quarter]", "2025-01-01 2025-03-31"),
        ("[three days ago]", "2024-10-12"),
        ("[the week ended Aug 11]", "2024-08-05 2024-08-11"),
        ("[the week to Oct. 11]", "2024-10-05 2024-10-11"),
        ("[the week-ending on October 4th]", "2024-09-28 2024-10-04"),
        ("in [the week] ended Oct. 11,", "2024-10-05 2024-10-11"),
        ("[the three months to September]", "2024-07-01 2024-09-30"),
        ("Output fell in [March].", "2024-03-01 2024-03-31"),
        ("Output was higher than expected in [March].", "2024-03-01 2024-03-31"),
        ("Output fell due to storms in [March].", "2024-03-01 2024-03-31"),
        ("Output will fall in [March].", "2025-03-01 2025-03-31"),
        ("Output is forecast to fall in [March].", "2025-03-01 2025-03-31"),
        ("They agreed to extend the cuts until [March].", "2025-03-01 2025-03-31"),
        ("They agreed to cut output in [November].", "2024-11-01 2024-11-30"),
        ("It is planning a 2.5% cut through [March], a source said.", "2025-03-01 2025-03-31"),
        ("It said that it is preparing a halt in [March].", "2025-03-01 2025-03-31"),
        ("The cut runs until [March], two sources said.", "2025-03-01 2025-03-31"),
        ("It is planning a cut after prices fell in [March].", "2024-03-01 2024-03-31"),
        ("Output fell through [March], the ministry said.", "2024-03-01 2024-03-31"),
        ("the highest since [November]", "2023-11-01 2023-11-30"),
        ("the highest since [mid-June]", "2024-06-01 2024-06-30"),
        ("the highest since [March] 2015.", "2015-03-01 2015-03-31"),
        ("It fell in [March] 5 percent.", "2024-03-01 2024-03-31"),
        ("[November] last year", "2023-11-01 2023-11-30"),
        ("[last December]", "2023-12-01 2023-12-31"),
        ("[next March]", "2025-03-01 2025-03-31"),
        ("Brent for [March] delivery fell.", "2025-03-01 2025-03-31"),
        ("[December] Brent fell.", "2024-12-01 2024-12-31"),
        ("It rose in [January-March].", "2024-01-01 2024-03-31"),
        ("It rose [between April and June].", "2024-04-01 2024-06-30"),
        ("They will meet on [December 5-6].", "2024-12-05 2024-12-06"),
        ("It grew in [the second quarter].", "2024-04-01 2024-06-30"),
        ("[the first half of next year]", "2025-01-01 2025-06-30"),
    ],
)
def test_dates_resolve_against_the_publication_day(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("today", [TUESDAY, None])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[2019]", "2019-01-01 2019-12-31"),
        ("[2014-2016]", "2014-01-01 2016-12-31"),
        ("[the 1980s]", "1980-01-01 1989-12-31"),
        ("[Aug. 11, 2017]", "2017-08-11"),
        ("[Friday, 11 August 2017]", "2017-08-11"),
        ("[2017-08-11]", "2017-08-11"),
        ("[February 2020]", "2020-02-01 2020-02-29"),
        ("[Q3 2018]", "2018-07-01 2018-09-30"),
        ("[1H19]", "2019-01-01 2019-06-30"),
        ("[the first nine months of 2018]", "2018-01-01 2018-09-30"),
        ("[November-February 2019]", "2018-11-01 2019-02-28"),
    ],
)
def test_a_date_with_its_year_needs_no_publication_day(text, expected, today):
    assert read(text, today) == expected


@pytest.mark.parametrize("text", ["[Tuesday]", "[last week]", "[Aug 11]", "[today]", "[March]"])
def test_the_clock_is_never_used(text):
    assert read(f"Oil fell {text}", None) is None


@pytest.mark.parametrize(
    "text",
    [
        "Oil fell on [Wednesday].",
        "[last Monday]",
        "[last September]",
        "Oil rose before the [December] meeting.",
        "They agreed to cut output in [April].",
        "It fell from [June] to December 2014.",
        "In 2014, oil peaked in [June].",
        "The bank will publish the minutes of its [March] meeting.",
        "the highest since [October]",
        "The [September] contract expired.",
        "the fiscal [second quarter]",
        "[the previous week]",
        "[a year earlier]",
        "up from [a year ago]",
        "[March] a year earlier",
        "over [the last week]",
        "On Friday it rose early in [the day].",
        "[February 30, 2024]",
        "[10/11/2024]",
        "[2018/19]",
        "at [2030] GMT",
        "[the fifth quarter]",
        "[summer]",
        "[recently]",
    ],
)
def test_what_is_not_sure_has_no_value(text):
    assert read(text) is None


def test_the_new_year_is_crossed_both_ways():
    assert read("[the week ended Dec. 29]", date(2024, 1, 4)) == "2023-12-23 2023-12-29"
    assert read("It fell [January]", date(2024, 12, 10), contract=True) == "2025-01-01 2025-01-31"
    assert read("It fell [December]", date(2024, 1, 10), contract=True) == "2024-12-01 2024-12-31"


def test_on_a_sunday_last_week_is_the_one_just_traded():
    assert read("[last week]", date(2024, 10, 13)) == "2024-10-07 2024-10-13"


@seeded
@given(st.dates(date(1980, 1, 1), date(2060, 1, 1)), st.dates(date(1980, 1, 1), date(2060, 1, 1)))
def test_a_full_date_is_itself_whenever_it_was_published(day, today):
    assert read(f"[{day:%B} {day.day}, {day.year}]", today) == day.isoformat()


@seeded
@given(st.dates(date(1980, 1, 1), date(2060, 1, 1)), st.integers(1, 12))
def test_a_contract_month_is_never_over(today, month):
    value = read(f"It fell for [{date(2000, month, 1):%B}]", today, contract=True)
    assert value is None or value.split()[1] >= today.isoformat()


PIECES = "the last next this week weeks ended to and ago of - / , March Feb 29 0 31 2019 q1 h4 ² ٣"
PIECES += " Friday first quarter half months year weekend early night will since three 1990s"


@seeded
@given(st.lists(st.sampled_from(PIECES.split()), max_size=6), st.none() | st.dates())
def test_any_phrase_gives_null_or_an_ordered_period(words, today):
    text = " ".join(words)
    value = read_date(text, 0, len(text), today=today)
    assert value is None or date.fromisoformat(value["from"]) <= date.fromisoformat(value["to"])

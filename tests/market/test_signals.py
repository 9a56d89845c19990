from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.market.calendar import Calendar
from crudeoil_ee.market.signals.counts import count_signals
from tests.web.builders import document, sentence

NEW_YORK = ZoneInfo("America/New_York")
SETTLEMENT = Calendar(zone=NEW_YORK, cutoff=timedelta(hours=14, minutes=30))
QUOTE = "[Brent|ITEM] [fell|DOWN] [2%|DIFFERENCE] to [$71.20 a barrel|FINAL_VALUE]"
LONG = "[Oil|ITEM] [falls|DOWN] as traders weigh the outlook for the winter"
SHORT = "[Oil|ITEM] [falls|DOWN]\n\n"


def counts(*sentences):
    [row] = count_signals([document(*sentences, published="2024-10-15")]).rows
    return {name: n for name, n in list(row.items())[3:] if n and not name.endswith("_seen")}


def test_each_event_goes_to_one_column():
    assert counts(
        QUOTE,
        "[Crude|ITEM] [inventories|ATTRIBUTE] [rose|UP].",
        "[Oil|ITEM] [output|ATTRIBUTE] was [cut|CAUSE_MOVEMENT_DOWN_LOSS].",
        "[Oil|ITEM] [demand|ATTRIBUTE] is [strong|GROW_STRONG].",
        "There is a [glut|OVERSUPPLY].",
        "[Sanctions|EMBARGO] began.",
        "[Brent|ITEM] hit a [high|POSITION_HIGH].",
        "Its shares were [strong|GROW_STRONG].",
        "A firm was [bought|ACQUISITION].",
    ) == dict.fromkeys(
        [
            "price_down",
            "inventory_up",
            "supply_down",
            "demand_up",
            "oversupply",
            "embargo",
            "own_acquisition",
        ],
        1,
    )


@pytest.mark.parametrize(
    ("properties", "column"),
    [
        ({"modality": "OTHER"}, "embargo_forecast"),
        ({"polarity": "NEGATIVE"}, "embargo_denied"),
        ({"polarity": "NEGATIVE", "modality": "OTHER"}, "embargo_denied"),
        ({"intensity": "EASED"}, "embargo_eased"),
        ({"intensity": "INTENSIFIED"}, "embargo"),
        ({"polarity": None, "modality": None}, "embargo_unrated"),
    ],
)
def test_what_happened_is_kept_apart(properties, column):
    assert counts(sentence("[Sanctions|EMBARGO].", **properties)) == {column: 1}


@pytest.mark.parametrize(
    ("first", "second", "days_later", "is_repeat"),
    [
        ([LONG], [LONG.upper().replace(" AS ", ",\nAS ")], 1, True),
        ([f"UPDATE 1-{LONG}"], [f"RPT-UPDATE 12-{LONG}"], 3, True),
        ([f"SINGAPORE (Reuters) - {LONG}"], [f"NEW YORK (Reuters) - {LONG}"], 0, True),
        ([f"{QUOTE} by 0930 GMT."], [f"In London, {QUOTE}."], 1, True),
        ([SHORT], [SHORT, "More to follow."], 0, True),
        ([SHORT, "Trade was thin before the long holiday."],) * 2 + (1, True),
        ([SHORT], [SHORT], 1, False),
        ([LONG], [LONG], 7, False),
        ([QUOTE], [QUOTE.replace("71.20", "69.80")], 0, False),
        ([QUOTE], [QUOTE.replace("Brent", "WTI")], 0, False),
        (["[Oil|ITEM] [fell|DOWN] [1%|DIFFERENCE]."],) * 2 + (1, False),
        (
            [f"{LONG} [today|REFERENCE_POINT]."],
            [f"{LONG} [today|REFERENCE_POINT].", "So."],
            1,
            False,
        ),
    ],
)
def test_repeats(first, second, days_later, is_repeat):
    later = date(2024, 10, 15) + timedelta(days=days_later)
    rows = count_signals(
        [document(*second, published=str(later)), document(*first, published="2024-10-15")]
    ).rows
    assert rows[0]["price_down"] >= 1
    assert sum(row["price_down"] for row in rows) == (1 if is_repeat else 2)
    assert sum(row["price_down_seen"] for row in rows) == 2
    assert rows[-1]["price_down_seen"] >= 1


def test_two_moves_in_one_sentence_are_two_reports():
    assert counts("[Brent|ITEM] [fell|DOWN] and [WTI|ITEM] [fell|DOWN].") == {"price_down": 2}


@pytest.mark.parametrize(
    ("calendar", "published", "period"),
    [
        (Calendar(), "2024-10-15", "2024-10-15"),
        (Calendar(), "2024-10-15T22:00:00-05:00", "2024-10-16"),
        (Calendar(cutoff=timedelta(0)), "2024-10-15T00:00:00Z", "2024-10-16"),
        (SETTLEMENT, "2024-10-15T18:29:59Z", "2024-10-15"),
        (SETTLEMENT, "2024-10-15T18:30:00Z", "2024-10-16"),
        (SETTLEMENT, "2024-11-03T19:29:00Z", "2024-11-03"),
        (SETTLEMENT, "2024-10-15T14:29:00", "2024-10-15"),
        (SETTLEMENT, "2024-10-15", "2024-10-16"),
        (Calendar(news_zone=NEW_YORK), "2024-10-15", "2024-10-16"),
        (Calendar(week_ends="sun"), "2024-10-20", "2024-10-20"),
        (Calendar(week_ends="fri", cutoff=timedelta(hours=16)), "2024-10-18T16:01", "2024-10-25"),
    ],
)
def test_periods(calendar, published, period):
    [row] = count_signals([document(QUOTE, published=published)], calendar=calendar).rows
    assert str(row["date"]) == period


def test_quiet_days_have_rows_and_undated_documents_have_none():
    dates = ["2024-10-17", None, "soon", "0001-01-01", "2024-10-15"]
    signals = count_signals(document(QUOTE, published=published) for published in dates)
    assert [row["documents"] for row in signals.rows] == [1, 0, 1]
    assert (signals.undated, signals.reports, signals.repeats) == (3, 1, 1)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 240), st.sampled_from([QUOTE, LONG, SHORT])), min_size=1),
    st.sampled_from([Calendar(), SETTLEMENT, Calendar(zone=NEW_YORK, week_ends="fri")]),
)
def test_no_row_depends_on_later_news_or_on_the_order_of_input(items, calendar):
    start = datetime(2024, 10, 30, tzinfo=UTC)
    news = [document(text, published=(start + timedelta(hours=n)).isoformat()) for n, text in items]
    for row in count_signals(news, calendar=calendar).rows:
        known = [item for item in news if datetime.fromisoformat(item.published) < row["until"]]
        if row["documents"]:
            assert count_signals(reversed(known), calendar=calendar).rows[-1] == row

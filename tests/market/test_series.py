from zoneinfo import ZoneInfo

import pytest

from crudeoil_ee import UserError, merge_series
from tests.market.builders import article, cells, event

TUE, WED, THU, FRI, SAT = (f"2024-10-{day}" for day in range(15, 20))
WEEK = "the week to Oct. 11"


def close(price, type="LEVEL", **parts):
    usual = {"measure": "price", "commodity": "BRENT", "settlement": True}
    return event(type, to=price, **usual | parts)


def draw(amount, type="DOWN", **parts):
    usual = {"measure": "inventory", "country": "US", "reported_by": "EIA"}
    return event(type, by=f"{amount} barrels", **usual | parts)


def forecast(price, source="Acme Bank", type="LEVEL", **parts):
    usual = {"measure": "price", "commodity": "BRENT", "status": "forecast", "when": "2025"}
    return event(type, to=price, reported_by=source, **usual | parts)


def test_the_spellings_of_one_figure_are_one_row_with_the_most_exact():
    table = merge_series(
        [
            article(THU, draw("3.44 million", when=WEEK)),
            article(WED, draw("3.4 million", when="last week")),
            article(THU, draw("more than 3 million", reported_by=None, country=None)),
        ]
    )
    assert cells(table, "from", "to", "value", "unit", "sightings", "dissent", "first_seen") == [
        ("2024-10-05", "2024-10-11", -3_440_000, "bbl", 3, 0, WED)
    ]
    assert [s.document.published for s in table.rows[0].sightings] == [WED, THU, THU]
    assert table.rows[0].best.event.change == -3_400_000


def test_most_articles_win_and_the_others_are_dissent():
    right, wrong = draw("2.1 million", when=WEEK), draw("2.1 million", "UP", when=WEEK)
    table = merge_series(
        [article(WED, wrong, wrong, wrong), article(WED, right), article(THU, right)]
    )
    assert cells(table, "value", "sightings", "dissent", "other_values") == [
        (-2_100_000, 2, 1, "2100000")
    ]


def test_sources_stay_apart_and_a_poll_gives_the_surprise():
    poll = draw("1 million", "UP", status="expected", reported_by="POLL")
    news = [
        article(TUE, draw("5.2 million", when="last week", reported_by="API")),
        article(WED, draw("2.1 million", when=WEEK), poll),
    ]
    assert cells(merge_series(news), "reported_by", "value", "consensus", "surprise") == [
        ("API", -5_200_000, 1_000_000, -6_200_000),
        ("EIA", -2_100_000, 1_000_000, -3_100_000),
        ("POLL", 1_000_000, None, None),
    ]


def test_a_figure_goes_to_the_source_that_most_articles_credit():
    sources = ("API", "API", "EIA")
    news = [article(WED, draw("5.2 million", when=WEEK, reported_by=name)) for name in sources]
    assert cells(merge_series(news), "reported_by", "sightings") == [("API", 3)]


def test_places_owners_countries_and_bases_are_series_of_their_own():
    parts = [{}, {"place": "Cushing, Oklahoma"}, {"owner": "Acme"}, {"country": "JP"}]
    parts += [{"since": "a year earlier"}]
    news = [article(WED, draw("2.1 million", when=WEEK, **own)) for own in parts]
    assert set(cells(merge_series(news), "country", "place", "owner", "versus")) == {
        ("US", None, None, None),
        ("US", "Cushing", None, None),
        ("US", None, "Acme", None),
        ("JP", None, None, None),
        ("US", None, None, "year"),
    }


def test_a_report_goes_on_about_its_week():
    news = article(WED, draw("2.1 million", when=WEEK), draw("900,000", commodity="GASOLINE"))
    assert cells(merge_series([news], commodity="gasoline"), "to") == [("2024-10-11",)]


@pytest.mark.parametrize(
    ("published", "parts", "day"),
    [
        (WED, {}, WED),
        (SAT, {}, FRI),
        (WED, {"when": "Monday"}, "2024-10-14"),
        ("2024-10-21", {"words": "It settled in the previous session"}, FRI),
        (f"{TUE}T22:00:00-05:00", {}, TUE),
    ],
)
def test_a_settlement_is_for_its_trading_day(published, parts, day):
    table = merge_series([article(published, close("$71.20", **parts))])
    assert cells(table, "kind", "from", "to", "value") == [("settlement", day, day, 71.2)]


def test_a_resent_settlement_keeps_its_day():
    fall = close("$71.20", "DOWN", by="43 cents")
    news = [
        article(TUE, fall),
        article(WED, fall),
        article(THU, close("$71.20", "UP", by="9 cents")),
    ]
    assert cells(merge_series(news, kind="settlement"), "to", "sightings") == [(TUE, 2), (THU, 1)]


def test_the_settlement_that_follows_from_the_day_before_wins():
    slip = close("$75.20", "UP", by="20 cents")
    news = [
        article(TUE, close("$71.00 a barrel")),
        *(article(WED, slip, lead=lead) for lead in ("", "Resent. ")),
        article(WED, close("$71.20", "UP", by="20 cents")),
    ]
    assert cells(merge_series(news, kind="settlement"), "value", "unit", "dissent") == [
        (71.0, "USD/bbl", 0),
        (71.2, "USD/bbl", 2),
    ]


def test_neighbouring_counts_are_not_spellings_of_each_other():
    def count(number, when):
        return event("LEVEL", to=number, when=when, measure="rigs", country="US")

    news = [article(FRI, count("860", "the week to Oct. 18")), article(SAT, count("861", "Friday"))]
    news.append(article("2024-10-21", count("860", "last week")))
    assert cells(merge_series(news), "from", "to", "value", "dissent") == [(FRI, FRI, 860, 1)]


def test_what_is_left_out_is_counted():
    news = [
        article(WED, close("$71.35", settlement=False, when="Wednesday"), draw("2 million")),
        article(WED, draw("7 million", when=WEEK, status="denied")),
        article(None, close("$70.00")),
    ]
    table = merge_series(news)
    assert table.rows == []
    assert table.left_out == {"intraday quote": 1, "unsure period": 1, "denied": 1}
    assert table.undated == 1


@pytest.mark.parametrize(
    ("choice", "left_out"),
    [
        ({"measure": "price"}, {"intraday quote": 1}),
        ({"measure": "inventory"}, {"unsure period": 1, "denied": 1}),
        ({"status": "actual", "kind": "change"}, {"unsure period": 1}),
        ({"commodity": "gold"}, {}),
    ],
)
def test_only_what_was_asked_for_is_counted_as_left_out(choice, left_out):
    news = [
        article(WED, close("$71.35", settlement=False, when="Wednesday"), draw("2 million")),
        article(WED, draw("7 million", when=WEEK, status="denied")),
    ]
    assert merge_series(news, **choice).left_out == left_out


def test_a_forecasters_revisions_stay_apart():
    news = [
        article("2024-06-03", forecast("$78")),
        article("2024-06-20", forecast("$78"), forecast("$90", "Zenith")),
        article("2024-08-01", forecast("$72", type="CUT", by="$6")),
        article("2024-08-02", forecast("$78")),
        article("2024-10-01", forecast("$78")),
    ]
    assert cells(merge_series(news), "reported_by", "value", "revision", "sightings") == [
        ("Acme Bank", 78, None, 3),
        ("Acme Bank", 72, -6, 1),
        ("Acme Bank", 78, 6, 1),
        ("Zenith", 90, None, 1),
    ]


def test_any_commodity_and_measure():
    exports = {"measure": "exports", "commodity": "COPPER", "country": "CL"}
    news = article(WED, event("UP", by="4%", to="510,000 tonnes", when="September", **exports))
    assert cells(merge_series([news], country="Chile"), "kind", "from", "to", "value", "unit") == [
        ("change_percent", "2024-09-01", "2024-09-30", 4, "%"),
        ("level", "2024-09-01", "2024-09-30", 510_000, "t"),
    ]


@pytest.mark.parametrize(
    ("as_of", "zone", "rows"),
    [
        (f"{WED}T14:59", "UTC", 0),
        (f"{WED}T15:00", "UTC", 1),
        (f"{WED}T11:00", "America/New_York", 1),
        (WED, "UTC", 2),
    ],
)
def test_an_article_with_no_time_is_known_at_the_days_end(as_of, zone, rows):
    news = [
        article(f"{WED}T15:00:00Z", draw("2 million", when=WEEK)),
        article(WED, close("$71.20")),
    ]
    assert len(merge_series(news, as_of=as_of, zone=ZoneInfo(zone)).rows) == rows


@pytest.mark.parametrize(
    "choice", [{"commodity": "tulips"}, {"country": "Mordor"}, {"kind": "close"}, {"as_of": "soon"}]
)
def test_a_choice_that_means_nothing_is_refused(choice):
    with pytest.raises(UserError, match=next(iter(choice.values()))):
        merge_series([], **choice)


def test_a_data_frame_has_typed_columns():
    frame = merge_series([article(WED, close("$71.20"))]).to_pandas()
    assert (frame["to"].dt.day[0], frame["value"][0], frame["sightings"][0]) == (16, 71.2, 1)


def test_a_days_settlement_is_the_nearest_contracts():
    later = close("$70.10", contract="January")
    news = [article(WED, later, close("$71.20", contract="December")), article(WED, later)]
    table = merge_series([*news, article(THU, close("more than $70"))])
    assert cells(table, "value", "dissent") == [(71.2, 0)]
    assert table.left_out == {"later contract": 2, "inexact settlement": 1}


def test_a_year_end_target_does_not_revise_the_years_average():
    news = [article(TUE, forecast("$78")), article(WED, forecast("$70", when="the end of 2025"))]
    assert cells(merge_series(news), "from", "revision") == [
        ("2025-01-01", None),
        ("2025-12-31", None),
    ]


def quote(price, by, words="It moved"):
    return close(price, "UP", by=by, words=words, settlement=False)


@pytest.mark.parametrize(
    ("tuesday", "values"),
    [
        (quote("$71.20", "20 cents"), [(TUE, 71.2)]),
        (quote("$71.25", "25 cents"), []),
        (quote("$71.20", "20 cents", "By 0930 GMT it moved"), []),
    ],
)
def test_an_unmarked_price_is_a_settlement_if_the_next_day_moves_from_it(tuesday, values):
    news = [article(TUE, tuesday), article(WED, quote("$71.50", "30 cents"))]
    assert cells(merge_series(news, kind="settlement"), "to", "value") == values


def test_a_settlement_that_is_published_a_day_late_gets_its_own_day():
    news = [article(WED, close(price, "UP", by="30 cents")) for price in ("$71.20", "$71.50")]
    assert cells(merge_series(news, kind="settlement"), "to", "value") == [(TUE, 71.2), (WED, 71.5)]


def test_a_misprint_between_two_days_that_agree_is_left_out():
    news = [
        article(TUE, close("$71.00")),
        article(WED, close("$71.30", "UP", by="20 cents")),
        article(THU, close("$71.50", "UP", by="30 cents")),
    ]
    assert cells(merge_series(news, kind="settlement"), "to") == [(TUE,), (THU,)]


def test_a_hedged_figure_does_not_swallow_another_sources():
    news = [
        article(TUE, draw("9.6 million", when=WEEK, reported_by="API")),
        article(WED, draw("nearly 10 million", when=WEEK)),
    ]
    table = merge_series(news)
    assert (cells(table, "reported_by"), table.left_out) == ([("API",)], {"too round": 1})


def test_a_closing_move_with_no_price_or_day_is_not_a_days():
    move = event("DOWN", by="22%", measure="price", settlement=True)
    assert merge_series([article(FRI, move)]).left_out == {"unsure period": 1}


@pytest.mark.parametrize(("start", "values"), [("$71.30", [71.0]), ("$70.30", [71.0, 70.5])])
def test_a_later_contract_is_no_settlement_while_the_nearest_trades(start, values):
    """The day's quote starts from the nearest contract's last close, or from the new one's."""
    quote = close(start, "UP", by="30 cents", settlement=False)
    news = [
        article(TUE, close("$70.00", contract="January"), close("$71.00", contract="December")),
        article(WED, quote, close("$70.50", "UP", by="50 cents", contract="January")),
    ]
    assert [value for (value,) in cells(merge_series(news, kind="settlement"), "value")] == values


def test_an_unsure_figure_needs_a_surer_sighting():
    unsure = article(WED, draw("2.1 million", when=WEEK, confidence=0.3))
    table = merge_series([unsure])
    assert (table.rows, table.left_out) == ([], {"low confidence": 1})
    likely = article(THU, draw("2.1 million", when=WEEK, confidence=0.6))
    assert cells(merge_series([unsure, likely]), "sightings", "first_seen") == [(2, WED)]


@pytest.mark.parametrize(("confidence", "rows"), [(0.6, 2), (0.9, 3)])
def test_a_figure_in_an_unusual_unit_must_be_sure(confidence, rows):
    news = [article(day, close("$71.20 a barrel", confidence=0.6)) for day in (TUE, WED)]
    news.append(article(THU, close("$1,300.10 an ounce", confidence=confidence)))
    assert len(merge_series(news).rows) == rows

import pytest

from crudeoil_ee.values import families

DOWN, UP, CUT = "MOVEMENT_DOWN_LOSS", "MOVEMENT_UP_GAIN", "CAUSE_MOVEMENT_DOWN_LOSS"
MACRO = "macro-economic"


@pytest.mark.parametrize(
    ("marked", "event_type", "family"),
    [
        ("[Brent ITEM] [fell *].", DOWN, "price"),
        ("[Prices ATTRIBUTE] need to [fall *].", DOWN, "price"),
        ("It [fell *] to [$70 a barrel FINAL_VALUE:PRICE_UNIT].", DOWN, "price"),
        ("[Crude ITEM] [inventories ATTRIBUTE] [fell *].", DOWN, "inventory"),
        ("[Gasoline ITEM] [stocks ATTRIBUTE] [fell *].", DOWN, "inventory"),
        ("Oil rose on a surprise [draw *].", CUT, "inventory"),
        ("OPEC [cut *] [output ATTRIBUTE].", CUT, "supply"),
        ("Libya's [exports ATTRIBUTE] [fell *].", DOWN, "supply"),
        ("A [glut *] remains.", "OVERSUPPLY", "supply"),
        ("[Demand growth ATTRIBUTE] [slowed *].", "SLOW_WEAK", "demand"),
        ("China's [crude ITEM] [imports ATTRIBUTE] [rose *].", UP, "demand"),
        ("The [dollar ITEM:ECONOMIC_ITEM] [rose *].", UP, MACRO),
        ("[Oil ITEM] [revenues ATTRIBUTE] [fell *].", DOWN, "other"),
        ("Oil fell on a [surge *] in virus cases.", UP, "other"),
        ("[Sanctions *] on [oil ITEM] returned.", "EMBARGO", "geopolitical"),
        ("[Brent ITEM] [fell *].", "a label of another model", "other"),
    ],
)
def test_family_without_a_measure(labelled, marked, event_type, family):
    assert families.family(labelled(marked, event_type).events[0]) == family


@pytest.mark.parametrize(
    ("event_type", "measure", "family"),
    [
        (DOWN, "spread", "price"),
        ("LEVEL", "rigs", "supply"),
        (UP, "refining", "demand"),
        (DOWN, "other", "other"),
        ("OUTAGE", "refining", "supply"),
        ("SHORTAGE", "other", "other"),
        ("EMBARGO", "exports", "geopolitical"),
    ],
)
def test_a_measure_overrules_the_words(labelled, event_type, measure, family):
    (event,) = labelled("[Oil ITEM] [stocks ATTRIBUTE] [moved *].", event_type).events
    event.measure = measure
    assert families.family(event) == family


@pytest.mark.parametrize(
    ("event_type", "direction"),
    [(UP, 1), (CUT, -1), ("MOVEMENT_FLAT", 0), ("POSITION_HIGH", None), ("unknown", None)],
)
def test_direction(labelled, event_type, direction):
    assert families.direction(labelled("It [moved *].", event_type).events[0]) == direction


def test_a_fall_is_negative_and_money_comes_before_percent(labelled):
    (event,) = labelled("Oil [fell *] [0.6% DIFFERENCE], or [43 cents DIFFERENCE].").events
    cents = {"amount": -0.43, "unit": "USD"}
    assert families.signed_changes(event) == [{"amount": -0.6, "unit": "%"}, cents]
    assert families.signed_change(event) == cents
    assert event.arguments[1].value["amount"] == 0.43


@pytest.mark.parametrize(
    ("difference", "change"),
    [
        ("-2%", {"amount": -2}),
        ("more than 2%", {"amount": -2, "bound": "below"}),
        ("2-4%", {"amount": -3, "low": -4, "high": -2}),
    ],
)
def test_signs_bounds_and_ranges_turn_once(labelled, difference, change):
    (event,) = labelled(f"Oil [fell *] [{difference} DIFFERENCE].").events
    assert families.signed_change(event) == {"unit": "%", **change}


@pytest.mark.parametrize("event_type", ["MOVEMENT_FLAT", "POSITION_LOW"])
def test_a_change_without_a_direction_has_no_sign(labelled, event_type):
    (event,) = labelled("Oil was [steady *], [5 cents DIFFERENCE] away.", event_type).events
    assert families.signed_change(event) is None


def test_a_span_with_two_names_gives_both(labelled):
    marked = "The [U.S.-China PLACE:COUNTRY] [row *] hit [Brent-WTI ITEM] and [Brent ITEM]."
    (event,) = labelled(marked, "TRADE_TENSIONS").events
    assert families.countries(event) == ["US", "CN"]
    assert families.commodities(event) == ["BRENT", "WTI"]


@pytest.mark.parametrize(("attribute", "expected"), [("inventories", ["US"]), ("futures", [])])
def test_a_country_inside_the_commodity_owns_its_stocks_only(labelled, attribute, expected):
    (event,) = labelled(f"[U.S. crude ITEM] [{attribute} ATTRIBUTE] [fell *].").events
    assert families.countries(event) == expected

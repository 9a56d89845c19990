import pytest

from crudeoil_ee.values import families

DOWN, UP, CUT = "MOVEMENT_DOWN_LOSS", "MOVEMENT_UP_GAIN", "CAUSE_MOVEMENT_DOWN_LOSS"
MACRO = "macro-economic"


@pytest.mark.parametrize(
    ("marked", "event_type", "family"),
    [
        ("[Brent ITEM] [fell *].", DOWN, "price"),
        ("[Prices ATTRIBUTE] need to [fall *].", DOWN, "price"),
        ("Brent was at $70, [down *] [1% DIFFERENCE].", DOWN, "price"),
        ("Oil edged up but remained near its [low *].", "POSITION_LOW", "price"),
        ("Oil trimmed [gains *].", UP, "price"),
        ("Futures rose after a [drop *] last week.", DOWN, "price"),
        ("Oil rose on steps to spur [recovery *].", "GROW_STRONG", "other"),
        ("The oil and gas rig count [rose *].", UP, "supply"),
        ("They seek a [cut *] in the volume of [oil ITEM].", CUT, "other"),
        ("[Oil ITEM] [trimmed *] losses.", CUT, "other"),
        ("[Crude ITEM] [inventories ATTRIBUTE] [fell *].", DOWN, "inventory"),
        ("[Crude ITEM] inventories [fell *].", DOWN, "inventory"),
        ("[Gasoline ITEM] [stocks ATTRIBUTE] [fell *].", DOWN, "inventory"),
        ("[Gasoline ITEM] [fell *] [2 million barrels DIFFERENCE].", DOWN, "inventory"),
        ("[Supplies ATTRIBUTE] [fell *] [2 million barrels DIFFERENCE].", DOWN, "inventory"),
        ("Oil rose on a surprise [draw *].", CUT, "inventory"),
        ("[Supplies ATTRIBUTE] [fell *] [200,000 bpd DIFFERENCE].", DOWN, "supply"),
        ("OPEC [cut *] [output ATTRIBUTE].", CUT, "supply"),
        ("Oil rose as OPEC [cut *] its output.", CUT, "supply"),
        ("OPEC [cut *] [1 million barrels DIFFERENCE].", CUT, "supply"),
        ("Prices rose on OPEC's [oil ITEM] [cuts *].", CUT, "supply"),
        ("Libya's [exports ATTRIBUTE] [fell *].", DOWN, "supply"),
        ("A [glut *] remains.", "OVERSUPPLY", "supply"),
        ("[Demand growth ATTRIBUTE] [slowed *].", "SLOW_WEAK", "demand"),
        ("China's [crude ITEM] [imports ATTRIBUTE] [rose *].", UP, "demand"),
        ("It will need [more *] [fuel ITEM].", UP, "demand"),
        ("Oil fell on [worries *] about demand.", "NEGATIVE_SENTIMENT", "demand"),
        ("The [dollar ITEM:ECONOMIC_ITEM] [rose *].", UP, MACRO),
        ("Oil fell as the dollar [rose *].", UP, MACRO),
        ("[Stocks ATTRIBUTE] on Wall Street [fell *].", DOWN, MACRO),
        ("[GDP ITEM:ECONOMIC_ITEM] [grew *].", "GROW_STRONG", MACRO),
        ("Industrial [production ATTRIBUTE] [fell *].", DOWN, MACRO),
        ("House [prices ATTRIBUTE] [fell *].", DOWN, MACRO),
        ("Stock [futures ATTRIBUTE] [fell *].", DOWN, MACRO),
        ("Chinese [exports ATTRIBUTE] [fell *].", DOWN, MACRO),
        ("Oil rose on hopes of rate [cuts *].", CUT, MACRO),
        ("The debt [crisis *] deepened.", "CRISIS", MACRO),
        ("[Oil ITEM] [stocks ATTRIBUTE] [fell *] on Wall Street.", DOWN, "other"),
        ("[Oil ITEM] [revenues ATTRIBUTE] [fell *].", DOWN, "other"),
        ("Oil fell on a [surge *] in virus cases.", UP, "other"),
        ("The [inventory ATTRIBUTE] data were [bearish *].", "SLOW_WEAK", "other"),
        ("Brent was [up *] [$9 DIFFERENCE] on its U.S. counterpart.", UP, "other"),
        ("[Sanctions *] on [oil ITEM] returned.", "EMBARGO", "geopolitical"),
        ("[Brent ITEM] [fell *].", "a label of another model", "other"),
    ],
)
def test_family(labelled, marked, event_type, family):
    assert families.family(labelled(marked, event_type).events[0]) == family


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

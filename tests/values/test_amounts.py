import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.values.amounts import read_amount

seeded = settings(derandomize=True, deadline=None, max_examples=300)


def read(marked):
    """The span is in square brackets, or else is the whole text."""
    if "[" not in marked:
        marked = f"[{marked}]"
    text = marked.replace("[", "").replace("]", "")
    return read_amount(text, marked.index("["), marked.index("]") - 1)


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("8.9m barrels", 8_900_000, "bbl"),
        ("4.1 mln bbls", 4_100_000, "bbl"),
        ("a 1.9-million-barrel", 1_900_000, "bbl"),
        ("half a million barrels", 500_000, "bbl"),
        ("a million barrels", 1_000_000, "bbl"),
        ("two hundred thousand barrels", 200_000, "bbl"),
        ("1.2 million bpd", 1_200_000, "bbl/d"),
        ("300,000-bpd", 300_000, "bbl/d"),
        ("10 million barrels per day (bpd)", 10_000_000, "bbl/d"),
        ("2 million barrels of crude oil a day", 2_000_000, "bbl/d"),
        ("40,000 barrels daily", 40_000, "bbl/d"),
        ("250 kb/d", 250_000, "bbl/d"),
        ("1.4mb/d", 1_400_000, "bbl/d"),
        ("500 b/d", 500, "bbl/d"),
        ("3 million b/d", 3_000_000, "bbl/d"),
        ("80,000 barrels of oil equivalent per day", 80_000, "boe/d"),
        ("43 cents", 0.43, "USD"),
        ("eight cents per barrel", 0.08, "USD/bbl"),
        ("USD84.56 a barrel", 84.56, "USD/bbl"),
        ("$71/bbl", 71, "USD/bbl"),
        ("$71 bbl", 71, "USD/bbl"),
        ("US$ 71.20 per barrel", 71.2, "USD/bbl"),
        ("$60-a-barrel", 60, "USD/bbl"),
        ("$2.85 per million British thermal units", 2.85, "USD/MMBtu"),
        ("$9.10/MMBtu", 9.1, "USD/MMBtu"),
        ("$1,302.50 an ounce", 1302.5, "USD/oz"),
        ("$2.24 a gallon", 2.24, "USD/gal"),
        ("35 euros per megawatt hour", 35, "EUR/MWh"),
        ("C$4.5 billion", 4.5e9, "CAD"),
        ("$5 million CAD", 5e6, "CAD"),
        ("A$30 million", 3e7, "AUD"),
        ("€2bn", 2e9, "EUR"),
        ("£1.5m", 1.5e6, "GBP"),
        ("450 yuan ($65) per tonne", 450, "CNY/t"),
        ("74 billion yen ($680 million)", 74e9, "JPY"),
        ("64 Canadian cts a barrel", 0.64, "CAD/bbl"),
        ("17-3/8 dlrs", 17.375, "USD"),
        ("1.5 bln dlrs", 1.5e9, "USD"),
        ("USD85 billion-a-month", 85e9, "USD/mo"),
        ("minus $37.63 a barrel", -37.63, "USD/bbl"),
        ("-$37.63", -37.63, "USD"),
        ("−2.5%", -2.5, "%"),
        ("+.5%", 0.5, "%"),
        ("half a percent", 0.5, "%"),
        ("three-quarters of a percent", 0.75, "%"),
        ("one and a half per cent", 1.5, "%"),
        ("twenty-five percent", 25, "%"),
        ("7/8 pct", 0.875, "%"),
        ("2½%", 2.5, "%"),
        ("25 basis points", 0.25, "pp"),
        ("half a percentage point", 0.5, "pp"),
        ("5 million tonnes per year", 5e6, "t/yr"),
        ("1,000 short tons", 907.18474, "t"),
        ("90 billion cubic feet", 9e10, "ft3"),
        ("861", 861, None),
        ("590 000 t", 590_000, "t"),
        ("1\u202f250\u202f500 barrels", 1_250_500, "bbl"),
        ("[300] 000 bpd", 300_000, "bbl/d"),
        ("in 2019 [590 000 t]", 590_000, "t"),
        ("[132.50] BRL", 132.5, "BRL"),
        ("4,100 MYR a tonne", 4100, "MYR/t"),
        ("12 CHF", 12, "CHF"),
        ("216,000 jobs", 216_000, None),
        ("rose to [$70] a barrel", 70, "USD/bbl"),
        ("by [1.2 million] bpd", 1_200_000, "bbl/d"),
        ("by [1.2] million barrels a day", 1_200_000, "bbl/d"),
        ("at $[71.20] a barrel", 71.2, "USD/bbl"),
        ("at C[$71.20]", 71.2, "CAD"),
        ("at USD84[.56] a barrel", 84.56, "USD/bbl"),
        ("at [USD84].56", 84.56, "USD"),
        ("to -[$37.63]", -37.63, "USD"),
        ("to minus [$37.63]", -37.63, "USD"),
        ("a [$5] rise", 5, "USD"),
        ("rose [$1] to $70 a barrel", 1, "USD"),
        ("rose [44 percent] to 74 billion", 44, "%"),
        ("at [$66.56] -- a two-week high", 66.56, "USD"),
        ("of [29.2 million bpd] - 160,000 bpd less", 29_200_000, "bbl/d"),
        ("from [5 million barrels] a year earlier", 5e6, "bbl"),
        ("from [5 million barrels] a day earlier.", 5e6, "bbl"),
        ("from [5 million barrels] a day before the war", 5e6, "bbl/d"),
        ("fell [$2] a day after the talks", 2, "USD"),
        ("tops [$70]\n\nA barrel of Brent", 70, "USD"),
        ("cut by [a quarter]", 25, "%"),
    ],
)
def test_amounts(text, amount, unit):
    assert read(text) == {"amount": amount, "unit": unit}


@pytest.mark.parametrize(
    ("text", "amount", "bound"),
    [
        ("more than 5 million barrels", 5e6, "above"),
        ("fell by more than [5 million barrels]", 5e6, "above"),
        ("no more than [2%]", 2, "below"),
        ("below $70", 70, "below"),
        ("sub-[$50]", 50, "below"),
        ("up to 2%", 2, "below"),
        ("nearly 3%", 3, "about"),
        ("a little over a dollar a barrel", 1, "above"),
    ],
)
def test_bounds(text, amount, bound):
    value = read(text)
    assert (value["amount"], value["bound"]) == (amount, bound)


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("$60-$70 a barrel", 60, 70, "USD/bbl"),
        ("$60–70/bbl", 60, 70, "USD/bbl"),
        ("$60 to $70", 60, 70, "USD"),
        ("between $60 and $70 per barrel", 60, 70, "USD/bbl"),
        ("1.5 to 2 million bpd", 1.5e6, 2e6, "bbl/d"),
        ("800,000 to 1 million bpd", 8e5, 1e6, "bbl/d"),
        ("$900 million to $1.1 billion", 9e8, 1.1e9, "USD"),
        ("22-24 cents per gallon", 0.22, 0.24, "USD/gal"),
        ("2-[3 percent]", 2, 3, "%"),
    ],
)
def test_a_range_has_its_ends_and_their_middle(text, low, high, unit):
    middle = pytest.approx((low + high) / 2)
    assert read(text) == {"amount": middle, "unit": unit, "low": low, "high": high}


@pytest.mark.parametrize(
    "text",
    [
        "several million barrels",
        "a few [hundred thousand barrels]",
        "twenty [five percent]",
        "71,20 euros",
        "1.234.567 barrels",
        "1 [250 000 bpd]",
        "[300] 500 bpd",
        "300 [000 bpd]",
        "5 million pounds",
        "30 billion rupees",
        "¥500",
        "400 Mbpd",
        "12 Mbbl",
        "71.20 a barrel",
        "$4 per widget",
        "16.50/60 dlrs",
        "43 cents to $71.20",
        "2% to $71.20",
        "43 cents, or 0.6%",
        "[1.5] to 2 million barrels",
        "for [a third] week",
        "at [10]:30",
        "[40] miles",
        "mid-[$60s]",
        "$60s",
        "the 5[th]",
        "below",
        "9" * 500,
    ],
)
def test_what_is_not_sure_has_no_value(text):
    assert read(text) is None


@seeded
@given(st.integers(1, 99_999), st.sampled_from([("k", 1), (" million", 1000), ("bn", 10**6)]))
def test_scaling_is_exact(thousandths, scale):
    word, factor = scale
    value = read(f"{thousandths / 1000}{word} barrels")
    assert value == {"amount": thousandths * factor, "unit": "bbl"}


PIECES = "$ € US$ - – -- / . , ( % 0 1 3/4 1,000 7.5 ½ ² ٣ İ a and to of per half third million m"
PIECES += " b barrel day cents between over minus twenty five bpd mb u.s."


@seeded
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " ", " "]), max_size=16), st.data())
def test_any_span_gives_null_or_a_well_formed_amount(pieces, data):
    text = "".join(pieces)
    start = data.draw(st.integers(0, len(text)))
    value = read_amount(text, start, data.draw(st.integers(start, len(text))))
    if value is not None:
        json.dumps(value, allow_nan=False)
        amount = value["amount"]
        assert value.get("low", amount) <= amount <= value.get("high", amount)

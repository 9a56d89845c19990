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
        ("hits [$70]\n\nA barrel of Brent", 70, "USD"),
        ("cut by [a quarter]", 25, "%"),
    ],
)
def test_amounts(text, amount, unit):
    assert read(text) == {"amount": amount, "unit": unit}


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("pumps [1.4 million barrels daily] this year", 1.4e6, "bbl/d"),
        ("ran [650,000 barrels] of crude daily in May", 65e4, "bbl/d"),
        ("ships [90,000 barrels] of heavy U.S. crude a day", 9e4, "bbl/d"),
        ("[90,000 barrels] of oil and gas equivalent per day", 9e4, "boe/d"),
        ("[90,000 barrels a day] of oil equivalent", 9e4, "boe/d"),
        ("9,000 barrels of oil equivalents (boe) per day", 9000, "boe/d"),
        ("9,000 barrels of oil equivalent (boepd)", 9000, "boe/d"),
        ("adds [80,000 barrels] of daily refining capacity", 8e4, "bbl/d"),
        ("[9,000 barrels] of oil and 20 million cubic feet of gas a day", 9000, "bbl/d"),
        ("crushes [2 million tonnes] of soybeans annually for export", 2e6, "t/yr"),
        ("[2 million tonnes] of liquefied natural gas (LNG) per annum", 2e6, "t/yr"),
        ("[2 mln T] LNG a year", 2e6, "t/yr"),
        ("ships [3 million tonnes] of diesel monthly to Brazil", 3e6, "t/mo"),
        ("loads [700,000 barrels] weekly.", 7e5, "bbl/wk"),
        ("spends [$3 billion] annually on wells", 3e9, "USD/yr"),
        ("[2 million] p.a.", 2e6, None),
        ("“[400,000] (bpd) is enough”", 4e5, "bbl/d"),
        ("“[$70] (a barrel) is fair”", 70, "USD/bbl"),
        ("a [5 million barrel] weekly build", 5e6, "bbl"),
        ("fell [5 million barrels] daily newspaper Vedomosti said", 5e6, "bbl"),
        ("a [$2] daily gain", 2, "USD"),
        ("sold [5 million barrels] of crude in a day", 5e6, "bbl"),
        ("sold [5 million tonnes] of wheat a year earlier", 5e6, "t"),
        ("[2 million tonnes] of LPG and 9,000 barrels a day of condensate", 2e6, "t"),
    ],
)
def test_a_period_after_the_goods_makes_a_rate(text, amount, unit):
    assert read(text) == {"amount": amount, "unit": unit}


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("Daily output rose 3% to [413,500 barrels] in June", 413_500, "bbl/d"),
        ("an average daily high of [52,000 barrels]", 52e3, "bbl/d"),
        ("daily output of 9,000 barrels of oil and [20 million cubic feet] of gas", 2e7, "ft3/d"),
        ("The smelter will cut annual capacity by [250,000 tonnes]", 25e4, "t/yr"),
        ("It caps monthly purchases at [1.2 million tonnes]", 1.2e6, "t/mo"),
        ("Monthly exports fell to [2 million tonnes] in May", 2e6, "t"),
        ("Weekly production data showed a fall of [5 million barrels]", 5e6, "bbl"),
        ("a weekly draw of [5 million barrels]", 5e6, "bbl"),
        ("weekly U.S. crude supplies fell by [3.2 million barrels]", 3.2e6, "bbl"),
        ("Daily gas supplies fell to [40 mcm]", 4e7, "m3/d"),
        ("Daily output fell and tanks held [5 million barrels]", 5e6, "bbl"),
        ("daily output from fields with reserves of [5 million barrels]", 5e6, "bbl"),
        ("Daily output fell. Traders sold [5 million barrels]", 5e6, "bbl"),
        ("daily sales of [$5 million]", 5e6, "USD"),
    ],
)
def test_a_period_before_a_flow_makes_a_rate(text, amount, unit):
    assert read(text) == {"amount": amount, "unit": unit}


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("N617 per litre", 617, "NGN/L"),
        ("N4.39trn", 4.39e12, "NGN"),
        ("₦1,200/litre", 1200, "NGN/L"),
        ("₹[9,536] cr", 9.536e10, "INR"),
        ("RM3,912 a tonne", 3912, "MYR/t"),
        ("Rp6,800 per liter", 6800, "IDR/L"),
        ("Dh3.14 a litre", 3.14, "AED/L"),
        ("Yn7,250/t", 7250, "CNY/t"),
        ("R$2,450/m³", 2450, "BRL/m3"),
        ("$US3.4 billion", 3.4e9, "USD"),
        ("$A7.52", 7.52, "AUD"),
        ("31.4 bln€", 3.14e10, "EUR"),
        ("84.25p a therm", 0.8425, "GBP/therm"),
        ("245.30 c/lb", 2.453, "USD/lb"),
        ("USD 84.15 pb", 84.15, "USD/bbl"),
        ("2 billion Egyptian pounds", 2e9, "EGP"),
        ("the yuan [0.3 percent] higher", 0.3, "%"),
        ("up [12 cents], or 2%, at C$5.40", 0.12, "CAD"),
        ("up [75 cents] to R23.24", 0.75, "ZAR"),
        ("up [75 cents] to US$23.24", 0.75, "USD"),
        ("151.20 per dollar", 151.2, None),
        ("[C$1.3710 per] U.S. dollar", 1.371, "CAD/USD"),
        ("71.20 a barrel", 71.2, None),
        ("[$37] below zero", -37, "USD"),
    ],
)
def test_currencies(text, amount, unit):
    assert read(text) == {"amount": amount, "unit": unit}


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("India's gold rose to [Rs 62,300 per 10 grams]", 62_300, "INR/10g"),
        ("India's bill was [Rs 12.5 lakh crore]", 1.25e13, "INR"),
        ("India cut it by [80 paise a litre]", 0.8, "INR/L"),
        ("Pakistan raised it to [Rs.272.89 per litre]", 272.89, "PKR/L"),
        ("India and Pakistan pay [90 rupees]", 90, "rupee"),
        ("30 billion rupees", 3e10, "rupee"),
        ("Norway will spend [8 billion crowns]", 8e9, "NOK"),
        ("China pays [¥500]", 500, "CNY"),
        ("¥500", 500, "¥"),
        ("Its shares fell to [41.20 pounds]", 41.2, "GBP"),
        ("$1 billion ([760 million pounds])", 7.6e8, "GBP"),
        ("cocoa rose to [1,734 pounds a tonne]", 1734, "GBP/t"),
        ("Egypt raised prices to [11 pounds a litre]", 11, "pound/L"),
        ("Output rose to [1.1 billion pounds]", 1.1e9, "lb"),
        ("It paid for [5 million pounds] of copper", 5e6, "lb"),
        ("5 million pounds", 5e6, "pound"),
    ],
)
def test_a_shared_name_is_a_code_only_where_the_article_settles_it(text, amount, unit):
    assert read(text) == {"amount": amount, "unit": unit}


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("$4.52-3/4 a bushel", 4.5275, "USD/bu"),
        ("$14.18 1/2", 14.185, "USD"),
        ("$5.86¼/bu", 5.8625, "USD/bu"),
        ("4-1/4 cents", 0.0425, "USD"),
        ("$184.50 per cwt", 184.5, "USD/cwt"),
        ("$118.40/dmt", 118.4, "USD/t"),
        ("$11.85/mn Btu", 11.85, "USD/MMBtu"),
        ("245.6¢/USG", 2.456, "USD/gal"),
        ("$235 per 1,000 cubic meters", 235, "USD/1000m3"),
        ("A$12.50 a gigajoule", 12.5, "AUD/GJ"),
        ("€68.20/tCO2e", 68.2, "EUR/t"),
        ("331 mcm/d", 3.31e8, "m3/d"),
        ("295mn m³/d", 2.95e8, "m3/d"),
        ("500 m3", 500, "m3"),
        ("300 MMscf/d", 3e8, "ft3/d"),
        ("80 million standard cubic metres a day", 8e7, "m3/d"),
        ("650 terajoules a day", 65e4, "GJ/d"),
        ("812 TWh", 8.12e8, "MWh"),
        ("1.3 GW", 1300, "MW"),
        ("102.4 Mt", 1.024e8, "t"),
        ("1.25 million mt", 1.25e6, "t"),
        ("50,000 MT", 5e4, "t"),
        ("112 MMT", 1.12e8, "t"),
        ("245koz", 245e3, "oz"),
        ("1.877 billion bushels", 1.877e9, "bu"),
        ("181 bushels per acre", 181, "bu/acre"),
        ("3.6 million 60-kg bags", 3.6e6, "bag"),
        ("228mn bl", 2.28e8, "bbl"),
        ("385 kboe/d", 385e3, "boe/d"),
        ("412 Mboe/d", 412e3, "boe/d"),
        ("400 Mbpd", 4e5, "bbl/d"),
        ("1,25,000 barrels", 125e3, "bbl"),
        ("another million barrels", 1e6, "bbl"),
        ("[412.5] points", 412.5, "pt"),
        ("fell [412.5] points to its lowest", 412.5, "pt"),
        ("a fall of [412.5] points to 38,000", 412.5, "pt"),
        ("a count of [480] points to weaker output", 480, None),
        ("a count of [500] marks a low", 500, None),
        ("the [12] won the vote", 12, None),
        ("[500] marks a tonne", 500, "DEM/t"),
        ("[1,700] won a litre", 1700, "KRW/L"),
        ("25bp", 0.25, "pp"),
        ("[three] BP tankers", 3, None),
        ("[3.1%] m/m", 3.1, "%"),
        ("[$5] m/m", 5, "USD"),
        ("up [a quarter] from May", 25, "%"),
    ],
)
def test_units_of_other_markets_and_publishers(text, amount, unit):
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
        ("top 11 million bpd", 11e6, "above"),
        ("above the $80", 80, "above"),
        ("more than $30 below zero", -30, "below"),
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
        ("$90 or $95 a barrel", 90, 95, "USD/bbl"),
        ("400-600,000 bpd", 4e5, 6e5, "bbl/d"),
        ("200,000 barrels per day (bpd) to 300,000 bpd", 2e5, 3e5, "bbl/d"),
        ("$651.20/652.70 an ounce", 651.2, 652.7, "USD/oz"),
        ("$1,312/18 an ounce", 1312, 1318, "USD/oz"),
        ("16.50/60 dlrs", 16.5, 16.6, "USD"),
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
        "12 Mbbl",
        "71.20 a litre",
        "3.2 Mboe/d",
        "112 MT",
        "100 mcf/d",
        "2,387 tboe/day",
        "1.26 million bp",
        "1.5C",
        "$71.40 per dollar",
        "16.50/40 dlrs",
        "2018/19",
        "0.4 ounce of gold per ton",
        "$4.521-3/4",
        "$4 per widget",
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
PIECES += " m3 tCO2 Mt Rs. pounds daily output annual equivalent oil ) [ ] 1.5/ zero or another"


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

import pytest

from crudeoil_ee import Extractor


@pytest.fixture(scope="module")
def events_of():
    extractor = Extractor.load(workers=1)
    return lambda text, trigger: [e for e in extractor(text).events if e.trigger.text == trigger]


@pytest.mark.parametrize(
    ("text", "trigger", "commodity"),
    [
        ("Bullion rose 1% to $2,410 an ounce.", "rose", "GOLD"),
        ("Ukraine's sunflower oil exports fell 15% in June.", "fell", "SUNFLOWER_OIL"),
        ("Oil was dear. Potash exports fell 8%.", "fell", "POTASH"),
        ("Oil was dear. Live cattle futures settled up 1.2 cents at $1.87.", "up", "CATTLE"),
        ("Oil was dear. Benzene slid $8 to $822 a tonne.", "slid", None),
        ("Urea was in demand. The plant halted output on Monday.", "halted", "UREA"),
        ("Methanol futures rose. The May contract added $4 to $310 a tonne.", "added", "METHANOL"),
        ("Urea output was cut because of high gas prices.", "high", "NATURAL_GAS"),
        ("The miner's output fell 8% to 103,000 tonnes in April.", "fell", None),
        ("A strike closed a field that pumps 40,000 bpd.", "closed", "CRUDE"),
        ("OPEC agreed to cut output by 1 million bpd.", "cut", "CRUDE"),
        ("U.S. crude settled down 40 cents at $70.10 a barrel.", "down", "WTI"),
        (
            "Gas prices dipped. The average for a gallon of regular fell 6 cents.",
            "fell",
            "GASOLINE",
        ),
        (
            "The oilfield stopped pumping crude. Gas exports were not affected.",
            "affected",
            "NATURAL_GAS",
        ),
        ("Crude was dear. Azeri Light's premium rose by 60 cents a barrel.", "rose", "CRUDE"),
        ("Oil was dear. The company's earnings fell 9%.", "fell", None),
        (
            "Oil was dear. Prices gained 2% to $80 a barrel after electricity outages in Libya.",
            "gained",
            "CRUDE",
        ),
        ("Crude was dear. Prices gained 2% after a hydrogen leak in Libya.", "gained", "CRUDE"),
        ("Crude was dear. A leak shut the Timber Creek pipeline.", "shut", "CRUDE"),
        ("Crude was dear. Exports fell 8% in May, port logs showed.", "fell", "CRUDE"),
        ("Crude was dear. Exports fell 8% in May, Lumber Bank said.", "fell", "CRUDE"),
        ("Oil was dear. A fire shut the urea plant.", "shut", "UREA"),
        (
            "Gazprom's gas exports fell to 12 bcm in May. Drivers pay $4 a gallon.",
            "fell",
            "NATURAL_GAS",
        ),
        ("Gazprom halted gas deliveries to Poland. The pump had failed.", "halted", "NATURAL_GAS"),
        ("Gas prices fell to $2.10 per mmBtu. Diesel costs $4 a gallon.", "fell", "NATURAL_GAS"),
        ("Gas prices dipped. The average for a gallon is $3.10.", "dipped", "GASOLINE"),
        ("Copper output slid 5%. Prices at the pump fell 3 cents.", "fell", "GASOLINE"),
    ],
)
def test_a_commodity_needs_the_articles_word(events_of, text, trigger, commodity):
    assert [event.commodity for event in events_of(text, trigger)] == [commodity]


@pytest.mark.parametrize(
    ("text", "trigger", "countries"),
    [
        ("Crude stocks fell by 3 million barrels last week.", "fell", [None]),
        ("Crude stocks fell by 3 million barrels last week, the EIA said.", "fell", ["US"]),
        ("Crude stocks at Cushing fell by 3 million barrels.", "fell", ["US"]),
        ("A storm halted crude loadings at Novorossiysk on Monday.", "halted", ["RU"]),
        ("NAIROBI (Reuters) - A fire shut the Heglig oilfield.", "shut", [None]),
        ("DHAKA/SINGAPORE, May 3 (Reuters) - A fire shut the Heglig oilfield.", "shut", [None]),
        ("SINGAPORE (Reuters) - A fire shut a refinery in Singapore.", "shut", ["SG"]),
        ("CARACAS (Reuters) - A fire shut a refinery. Venezuela has five.", "shut", ["VE"]),
        ("A fire shut a refinery in Singapore (Jurong) - its second.", "shut", ["SG"]),
        ("A leak in Georgia shut a gasoline pipeline.", "shut", [None]),
        ("Iran's oil exports to Europe, Japan and South Korea have plunged.", "plunged", ["IR"]),
    ],
)
def test_a_country_needs_a_name(events_of, text, trigger, countries):
    assert [event.country for event in events_of(text, trigger)] == countries


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("U.S. crude stocks fell by 2 million barrels, government data showed.", "EIA"),
        ("Singapore's diesel stocks fell by 2%, government data showed.", "government data"),
        ("The IEA met. The Paris-based organization said that oil demand fell by 2%.", "IEA"),
        (
            "The API issued its bulletin. The oil industry trade group said gasoline stocks fell "
            "2 mln barrels to 240 mln.",
            "API",
        ),
        (
            "The EIA report follows the American Petroleum Institute's estimate, which said that "
            "crude inventories fell by 4 million barrels.",
            "API",
        ),
    ],
)
def test_a_source_is_the_one_that_the_text_gives(events_of, text, source):
    assert [event.reported_by for event in events_of(text, "fell")] == [source]


@pytest.mark.parametrize(
    ("text", "trigger", "measure", "commodity"),
    [
        ("Nordic forward power prices fell on Friday.", "fell", "price", "ELECTRICITY"),
        ("Electricity generation declined 5% in July.", "declined", "production", "ELECTRICITY"),
        ("Carbon fell 2% to 68.40 euros a tonne.", "fell", "price", "CARBON"),
        ("Lumber stocks rose 5% on Wall Street.", "rose", "other", "LUMBER"),
        ("Potash stocks rose to 2.4 million tonnes.", "rose", "inventory", "POTASH"),
        ("Potash inventories rose 5%.", "rose", "inventory", "POTASH"),
    ],
)
def test_goods_that_the_network_never_learnt_have_a_measure(
    events_of, text, trigger, measure, commodity
):
    assert [(e.measure, e.commodity) for e in events_of(text, trigger)] == [(measure, commodity)]


def test_domestic_is_no_place(events_of):
    text = "Domestic crude oil production was estimated at 8 mln bpd, down 3 pct."
    assert [event.place for event in events_of(text, "down")] == [None]

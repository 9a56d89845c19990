import re
from pathlib import Path

import pytest

from crudeoil_ee.values.commodities import COMMODITY_NAMES, read_commodity
from crudeoil_ee.values.countries import read_country
from crudeoil_ee.values.names import Names


def read(reader, marked, **options):
    text = marked.replace("[", "").replace("]", "")
    value = reader(text, marked.index("["), marked.index("]") - 1, **options)
    return value and value["id"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[U.S.]", "US"),
        ("[the United States]", "US"),
        ("[Saudi]", "SA"),
        ("[Saudi Arabia’s]", "SA"),
        ("[Saudi-led]", "SA"),
        ("[IRANIAN]", "IR"),
        ("[Britain]", "GB"),
        ("[Côte d'Ivoire]", "CI"),
        ("[Türkiye]", "TR"),
        ("[Niger]", "NE"),
        ("[Nigerian]", "NG"),
        ("[Papua New Guinea]", "PG"),
        ("[Norway]", "NO"),
        ("South [Sudan]", "SS"),
        ("exports of [Mexico]", "MX"),
        ("Gulf of [Mexico]", None),
        ("New [Mexico]", None),
        ("Latin [American]", None),
        ("non-[U.S.]", None),
        ("[pro-Russian]", None),
        ("[Korea]", None),
        ("[European]", None),
        ("[U.S.-China]", None),
    ],
)
def test_countries(text, code):
    assert read(read_country, text) == code


def test_other_types_must_be_just_a_country():
    assert read(read_country, "[Libya]", kind="LOCATION") == "LY"
    assert read(read_country, "[Bank of America]", kind="ORGANIZATION") is None
    assert read(read_country, "[Saudi Aramco]", kind="ORGANIZATION") is None
    assert read(read_country, "[Georgia]", kind="STATE_OR_PROVINCE") is None


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("[Brent crude oil]", "BRENT"),
        ("[U.S. West Texas Intermediate (WTI) crude]", "WTI"),
        ("[U.S. crude] futures fell", "WTI"),
        ("[U.S. crude] fell 40 cents", "WTI"),
        ("[Light, sweet crude] for May delivery", "WTI"),
        ("[U.S. crude] inventories fell, and oil rose to $70", "CRUDE"),
        ("[crude-oil]", "CRUDE"),
        ("[Oil]", "CRUDE"),
        ("cut [oil] production", "CRUDE"),
        ("U.S. [crude oil] for delivery in May", "WTI"),
        ("heating [oil]", "HEATING_OIL"),
        ("[oil] products", "OIL_PRODUCTS"),
        ("[crude palm oil]", "PALM_OIL"),
        ("[liquefied natural gas]", "LNG"),
        ("[petrol]", "GASOLINE"),
        ("coconut [oil]", None),
        ("[crude steel]", "STEEL"),
        ("[gas]", None),
        ("[energy]", None),
        ("[WTI-Brent]", None),
    ],
)
def test_commodities(text, id):
    assert read(read_commodity, text) == id


def test_the_manual_lists_exactly_the_commodity_ids():
    page = (Path(__file__).parents[2] / "docs" / "values.md").read_text(encoding="utf-8")
    section = page.split("## Commodities")[1].split("\n## ")[0]
    assert set(re.findall(r"`([A-Z_]+)`", section)) == set(COMMODITY_NAMES)


@pytest.mark.parametrize(
    ("text", "countries"),
    [
        ("Fires in Alberta and storms in Texas", ["CA", "US"]),
        ("Wells in the Niger Delta and New Mexico", ["NG", "US"]),
        ("West Texas Intermediate rose in Latin America", []),
    ],
)
def test_a_region_names_its_country(text, countries):
    assert [name.id for name in Names(text).between("country", 0, len(text))] == countries

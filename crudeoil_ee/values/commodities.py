"""Names of commodities and grades, as ids."""

from functools import lru_cache

from crudeoil_ee.document import Value
from crudeoil_ee.text.passage import NO_FACT
from crudeoil_ee.values.phrases import (
    LONGEST_SPAN,
    Phrases,
    distinct,
    split_words,
    text_after,
    word_at,
    word_set,
    words_before,
)

_GRADES = {
    "BRENT": "brent, lcoc1",
    "WTI": "wti, west texas intermediate, west texas crude, texas light sweet, nymex crude, clc1",
    "WTI_MIDLAND": "wti midland, midland wti, wti at midland, midland",
    "WTS": "wts, west texas sour",
    "LLS": "lls, light louisiana sweet, louisiana light sweet",
    "MARS": "mars",
    "WCS": "wcs, western canada select, western canadian select",
    "DUBAI": "dubai",
    "OMAN": "oman",
    "MURBAN": "murban",
    "ARAB_LIGHT": "arab light, arabian light",
    "URALS": "urals",
    "ESPO": "espo",
    "FORTIES": "forties",
    "BONNY_LIGHT": "bonny light",
    "MAYA": "maya",
    "OPEC_BASKET": "opec basket, opec reference basket",
}
COMMODITY_NAMES = _GRADES | {
    "CRUDE": "crude, crudes, oil, black gold",
    "CONDENSATE": "condensate, condensates",
    "BITUMEN": "bitumen",
    "PETROLEUM": "petroleum",
    "OIL_PRODUCTS": "oil product, oil products, refined product, refined products, fuel products, "
    "petroleum product, petroleum products, refined fuels",
    "GASOLINE": "gasoline, petrol, rbob, eurobob, unleaded, motor spirit, light distillate, "
    "light distillates",
    "DIESEL": "diesel, diesel oil, ulsd, gasoil, gas oil, hsd",
    "DISTILLATES": "distillate, distillates, distillate fuel oil",
    "HEATING_OIL": "heating oil",
    "JET_FUEL": "jet fuel, jet, aviation fuel, jet kerosene, aviation turbine fuel, atf",
    "KEROSENE": "kerosene",
    "FUEL_OIL": "fuel oil, fuel oils, bunker fuel, marine fuel, furnace oil, residual fuel, "
    "residual fuel oil, heavy distillates, hsfo, vlsfo",
    "NAPHTHA": "naphtha",
    "LPG": "lpg, liquefied petroleum gas, propane, butane, cooking gas",
    "NGL": "ngl, ngls, natural gas liquids, ethane",
    "NATURAL_GAS": "natural gas, natgas, nat gas, shale gas, feedgas, aeco, waha",
    "HENRY_HUB": "henry hub",
    "TTF": "ttf, title transfer facility",
    "NBP": "nbp, national balancing point",
    "JKM": "jkm, japan korea marker",
    "LNG": "lng, liquefied natural gas, liquified natural gas",
    "ETHANOL": "ethanol",
    "BIODIESEL": "biodiesel, renewable diesel",
    "COAL": "coal",
    "URANIUM": "uranium, yellowcake, u3o8",
    "HYDROGEN": "hydrogen",
    "ELECTRICITY": "electricity, baseload, peakload, spot power, day ahead power, wholesale power, "
    "power price, power prices, power futures, power demand, power consumption",
    "CARBON": "carbon price, carbon prices, carbon permits, carbon allowances, carbon credits, "
    "carbon futures, carbon market, emission allowances, emissions allowances, eua, euas",
    "GOLD": "gold, bullion, yellow metal, xau",
    "SILVER": "silver, xag",
    "PLATINUM": "platinum",
    "PALLADIUM": "palladium",
    "RHODIUM": "rhodium",
    "COPPER": "copper, red metal",
    "ALUMINIUM": "aluminium, aluminum",
    "ALUMINA": "alumina",
    "BAUXITE": "bauxite",
    "ZINC": "zinc",
    "NICKEL": "nickel",
    "TIN": "tin",
    "LEAD": "refined lead, lme lead, lead metal",
    "COBALT": "cobalt",
    "LITHIUM": "lithium, spodumene",
    "MANGANESE": "manganese",
    "MOLYBDENUM": "molybdenum",
    "RARE_EARTHS": "rare earth, rare earths, neodymium, praseodymium, dysprosium, terbium",
    "IRON_ORE": "iron ore",
    "STEEL": "steel, crude steel, rebar, hrc, rolled coil, ferrous scrap",
    "WHEAT": "wheat, durum",
    "CORN": "corn, maize",
    "RICE": "rice, paddy",
    "BARLEY": "barley",
    "OATS": "oats",
    "SORGHUM": "sorghum",
    "RAPESEED": "rapeseed, canola",
    "SOYBEANS": "soybean, soybeans, soy, soya",
    "SOYMEAL": "soymeal, soybean meal, soy meal",
    "SOYBEAN_OIL": "soybean oil, soyoil, soy oil",
    "PALM_OIL": "palm oil, crude palm oil, crude palm, palm, cpo",
    "SUNFLOWER_OIL": "sunflower oil, sunoil",
    "OLIVE_OIL": "olive oil",
    "SUGAR": "sugar",
    "COFFEE": "coffee, arabica, robusta",
    "COCOA": "cocoa",
    "TEA": "tea",
    "ORANGE_JUICE": "orange juice, fcoj",
    "COTTON": "cotton",
    "WOOL": "wool",
    "RUBBER": "rubber",
    "LUMBER": "lumber, timber, softwood",
    "CATTLE": "cattle, beef",
    "HOGS": "hog, hogs, pork",
    "DAIRY": "dairy, milk, butter, cheese, cheddar",
    "UREA": "urea",
    "AMMONIA": "ammonia",
    "POTASH": "potash",
    "PHOSPHATE": "phosphate, phosphates",
    "METHANOL": "methanol",
    "ETHYLENE": "ethylene",
}
# The grades, hubs and products that a broader id stands for.
KINDS = {
    "CRUDE": (*_GRADES, "CONDENSATE", "BITUMEN"),
    "OIL_PRODUCTS": (
        *("GASOLINE", "DIESEL", "DISTILLATES", "HEATING_OIL", "JET_FUEL", "KEROSENE"),
        *("FUEL_OIL", "NAPHTHA", "LPG"),
    ),
    "NATURAL_GAS": ("HENRY_HUB", "TTF", "NBP"),
    "LNG": ("JKM",),
}
# What each benchmark quotes the price of.
BENCHMARKS = dict.fromkeys(_GRADES, "CRUDE") | {
    hub: kind for kind in ("NATURAL_GAS", "LNG") for hub in KINDS[kind]
}
# The oil market and the gas market, each under its commonest id.
MARKETS = {
    id: market
    for market, broad in {
        "CRUDE": ("CRUDE", "OIL_PRODUCTS", "PETROLEUM", "NGL"),
        "NATURAL_GAS": ("NATURAL_GAS", "LNG"),
    }.items()
    for kind in broad
    for id in (kind, *KINDS.get(kind, ()))
}
_HUBS = BENCHMARKS.keys() - _GRADES.keys()
# Goods with no id. Knowing them keeps their events from taking another commodity's.
_OTHER_GOODS = (
    "vegetable oil, edible oil, edible oils, cooking oil, rapeseed oil, canola oil, coconut oil, "
    "petroleum coke, petcoke, met coke, fertiliser, fertilisers, fertilizer, fertilizers, "
    "propylene, polyethylene, polypropylene, pvc, benzene, paraxylene, styrene, polysilicon, "
    "graphite, antimony, gallium, germanium, tungsten, vanadium, titanium, magnesium, chrome, "
    "diamonds, helium, cement, pulp, poultry, eggs, lamb, lambs, salmon, onions, potatoes, "
    "pulses, lentils, peas, tobacco, citrus, oranges"
)
_NOT_COMMODITIES = (
    "palm beach, west palm, tea party, tea leaves, bread and butter, paddy power, beef up"
)
GOODS = Phrases(COMMODITY_NAMES | {NO_FACT: _OTHER_GOODS, "": _NOT_COMMODITIES})

# Wires call the WTI contract "U.S. crude", but "U.S. crude inventories" hold every grade.
_WTI_ALIASES = Phrases(
    {True: "u s crude, us crude, u s oil, us oil, u s light crude, u s benchmark, sweet crude"}
)
_QUOTED = word_set("futures future contract contracts benchmark clc1 settled settles traded")
_MOVED = word_set("was rose fell gained lost dropped climbed slipped eased jumped ended for prices")


def read_commodity(text: str, start: int, end: int) -> Value | None:
    if end - start > LONGEST_SPAN:
        return None
    name = text[start:end]
    ids = commodity_ids(name)
    if ids == ("CRUDE",):
        previous = word_at(words_before(text, start, 12), -1)
        if _may_be_wti(name, previous in ("u.s.", "us")) and _is_quoted(text_after(text, end, 60)):
            ids = ("WTI",)
        elif name.lower() == "oil":  # "heating oil" or "oil products", with half of it marked
            products = text[end : end + 9].lower() in (" product ", " products")
            ids = ("OIL_PRODUCTS",) if products else _kind_of_oil(previous)
    return {"id": ids[0]} if len(ids) == 1 else None


@lru_cache(maxsize=4096)
def commodity_ids(name: str) -> tuple[str, ...]:
    """Every commodity in a name: "Brent crude" has one, and "WTI-Brent" two."""
    ids = distinct(id for id, _, _ in GOODS.scan(split_words(name)) if id in COMMODITY_NAMES)
    if "CRUDE" in ids and not _GRADES.keys().isdisjoint(ids):
        ids.remove("CRUDE")
    if not _HUBS.isdisjoint(ids):
        ids = [id for id in ids if id not in ("NATURAL_GAS", "LNG")]
    return tuple(ids)


def _kind_of_oil(previous: str) -> tuple[str, ...]:
    id, end = GOODS.match([previous, "oil"])
    if end == 2:
        return (id,) if id in COMMODITY_NAMES else ()
    return ("CRUDE",)


@lru_cache(maxsize=1024)
def _may_be_wti(name: str, after_us: bool) -> bool:
    return any(_WTI_ALIASES.scan(split_words(f"us {name}" if after_us else name)))


def _is_quoted(after: str) -> bool:
    following = word_at(split_words(after[:16]), 0)
    return following in _QUOTED or (
        following in _MOVED and any(sign in after for sign in ("$", "usd", "cents", "delivery"))
    )

"""How news writes measures and periods."""

from crudeoil_ee.values.currencies import CURRENCY_NAMES
from crudeoil_ee.values.phrases import Phrases, word_set

_BARRELS = "barrel, barrels, bbl, bbls, b, bl"
_TONNES = "tonne, tonnes, metric ton, metric tons, metric tonne, metric tonnes, ton, tons, t, mt"
_TONNES += ", dmt, wmt"
_OUNCES = "ounce, ounces, oz, ozs, troy ounce, troy ounces, troy oz, fine ounces"
_GALLONS = "gallon, gallons, gal, usg"
_LITRES = "litre, litres, liter, liters, ltr"
_CUBIC_METRES = "cubic metre, cubic metres, cubic meter, cubic meters, cu m, cbm, m3, sm3, nm3, scm"
_BUSHELS = "bushel, bushels, bu"
_HUNDREDWEIGHT = "cwt, hundredweight"
_GIGAJOULES = "gj, gigajoule, gigajoules"
_BTU = "british thermal units, british thermal unit, btu, btus"
_MMBTU = "mmbtu, mmbtus, mm btu, million btu, million btus, million british thermal units"
_MMBTU += ", million british thermal unit, metric million british thermal units, mn btu, mln btu"


def _watt_hours(prefix: str) -> str:
    spellings = (f"{prefix}watt{gap}{hour}" for gap in (" ", " - ") for hour in ("hour", "hours"))
    return ", ".join([f"{prefix[0]}wh", *spellings])


def _thousand(names: str) -> str:
    return ", ".join(f"1000 {name}, thousand {name}" for name in names.split(","))


def _joined(names: list[tuple[str, float, str]]) -> dict[tuple[str, float], str]:
    phrases: dict[tuple[str, float], list[str]] = {}
    for unit, size, spellings in names:
        phrases.setdefault((unit, size), []).append(spellings)
    return {unit: ", ".join(spellings) for unit, spellings in phrases.items()}


# (unit, how many of it one of these is). What follows a number and its scale.
_MEASURE_NAMES = {
    ("%", 1.0): "%, percent, per cent, per - cent, pct, pc",
    ("pp", 1.0): "percentage point, percentage points, percentage - point, pct point, "
    "pct points, percent points, % points, pp, ppt",
    ("pp", 0.01): "basis point, basis points, basis - point, bp, bps",
    ("pt", 1.0): "point, points, pt, pts, index points, of a point",
    ("ppm", 1.0): "ppm, parts per million",
    ("bbl", 1.0): _BARRELS + ", oil barrels, crude barrels",
    ("bbl", 1e3): "kb, kbbl, kbbls",
    ("bbl", 1e6): "mb, mbbl, mbbls, mmb, mmbl, mmbbl, mmbbls",
    ("bbl/d", 1.0): "bpd, bopd, bd, bblpd",
    ("bbl/d", 1e3): "kbpd, kbd, kbopd, tbpd",
    ("bbl/d", 1e6): "mbpd, mbd, mbopd, mmbpd, mmbd, mmbopd",
    ("boe", 1.0): "boe, barrels of oil equivalent, barrels of oil - equivalent, "
    "barrels oil equivalent, oil - equivalent barrels, barrel of oil equivalent",
    ("boe", 1e3): "kboe",
    ("boe", 1e6): "mboe, Mboe, MBoe, MBOE, mmboe",
    ("boe/d", 1.0): "boepd, boed, boep / d",
    ("boe/d", 1e3): "kboepd, kboed",
    ("boe/d", 1e6): "mmboepd, mmboed",
    ("toe", 1.0): "toe",
    ("toe", 1e6): "mtoe",
    ("t", 1.0): _TONNES,
    ("t", 0.90718474): "short ton, short tons",
    ("t", 1.0160469088): "long ton, long tons",
    ("t", 1e-3): "kg, kilo, kilos, kilogram, kilograms",
    ("t", 1e3): "kt",
    ("t", 1e5): "lmt",
    ("t", 1e6): "Mt, mmt",
    ("t", 0.1): "quintal, quintals",
    ("t/d", 1.0): "tpd",
    ("t/yr", 1.0): "tpa, tpy",
    ("t/yr", 1e3): "ktpa, ktpy",
    ("t/yr", 1e6): "mtpa, mmtpa",
    ("lb", 1.0): "lb, lbs",
    ("lb", 1e6): "mlb, mlbs",
    ("cwt", 1.0): _HUNDREDWEIGHT,
    ("bu", 1.0): _BUSHELS,
    ("bale", 1.0): "bale, bales",
    ("bag", 1.0): "bag, bags, 60 - kg bags, 60 kg bags, 60 - kilogram bags",
    ("acre", 1.0): "acre, acres",
    ("ha", 1.0): "ha, hectare, hectares",
    ("oz", 1.0): _OUNCES,
    ("oz", 1e3): "koz",
    ("oz", 1e6): "moz",
    ("gal", 1.0): _GALLONS,
    ("L", 1.0): _LITRES,
    ("L", 1e3): "kilolitres, kiloliters, kl",
    ("ft3", 1.0): "cubic feet, cubic foot, cubic ft, cu ft, cf, scf",
    ("ft3", 1e6): "mmcf, mmscf",
    ("ft3", 1e9): "bcf, bscf",
    ("ft3", 1e12): "tcf",
    ("ft3/d", 1.0): "cfd, scfd",
    ("ft3/d", 1e6): "mmcfd, mmscfd, mmcfpd",
    ("ft3/d", 1e9): "bcfd, bscfd",
    ("m3", 1.0): _CUBIC_METRES,
    ("m3", 1e6): "mcm, mmcm, mmscm",
    ("m3", 1e9): "bcm",
    ("m3", 1e12): "tcm",
    ("m3/d", 1e6): "mcmd, mscmd, mmcmd, mmscmd",
    ("m3/yr", 1e9): "bcma",
    ("MMBtu", 1.0): "mmbtu, mmbtus",
    ("MMBtu", 1e-6): _BTU,
    ("therm", 1.0): "therm, therms",
    ("GJ", 1.0): _GIGAJOULES,
    ("GJ", 1e3): "tj, terajoule, terajoules",
    ("GJ", 1e6): "pj, petajoule, petajoules",
    ("MW", 1e-3): "kw, kilowatt, kilowatts",
    ("MW", 1.0): "mw, megawatt, megawatts",
    ("MW", 1e3): "gw, gigawatt, gigawatts",
    ("MWh", 1e-3): _watt_hours("kilo"),
    ("MWh", 1.0): _watt_hours("mega"),
    ("MWh", 1e3): _watt_hours("giga"),
    ("MWh", 1e6): _watt_hours("tera"),
}
UNITS = Phrases(
    _joined([*((*unit, names) for unit, names in _MEASURE_NAMES.items()), *CURRENCY_NAMES])
)
# The M is a million to the IEA and the press, and a thousand to US producers. Up to the first
# number a daily rate is in millions, and above the second in thousands.
AMBIGUOUS_M = {
    **dict.fromkeys(("mb", "mbpd", "mbd"), (125, 125)),
    **dict.fromkeys(("mbbl", "mbbls", "mbopd"), (0, 125)),
    **dict.fromkeys(("Mboe", "MBoe", "MBOE"), (0, 15)),
    "mboe": (0, 400),  # OPEC gives the world's energy in it
}

# What a price is quoted by.
MEASURES = Phrases(
    {
        "bbl": _BARRELS,
        "boe": "boe, barrel of oil equivalent",
        "gal": _GALLONS,
        "L": _LITRES + ", l",
        "kL": "kl, kilolitre, kiloliter",
        "t": _TONNES + ", Mt, dry metric ton, dry metric tonne, dry tonne, tco2, tco2e",
        "short ton": "short ton, st",
        "100kg": "quintal, qtl, 100 kg",
        "kg": "kg, kilo, kilogram",
        "10g": "10 grams, 10 gram, 10 grammes, 10 gm, 10 gms, 10 g, ten grams",
        "g": "gram, gramme, gm, g",
        "lb": "pound, lb",
        "cwt": _HUNDREDWEIGHT,
        "oz": _OUNCES,
        "bu": _BUSHELS,
        "MMBtu": _MMBTU,
        "Mcf": "mcf, " + _thousand("cubic feet"),
        "m3": _CUBIC_METRES,
        "1000m3": "kcm, mcm, " + _thousand(_CUBIC_METRES),
        "therm": "therm, th",
        "GJ": _GIGAJOULES,
        "MWh": _watt_hours("mega"),
        "kWh": _watt_hours("kilo"),
        "acre": "acre",
        "ha": "ha, hectare",
        "cylinder": "cylinder",
        "share": "share",
        "USD": "dollar, $, $ 1, usd, us dollar, u.s. dollar, us$",
        "EUR": "euro, €",
    }
)
PERIODS = {"day": "d", "d": "d", "week": "wk", "month": "mo", "year": "yr", "yr": "yr", "y": "yr"}
PERIODS |= {"annum": "yr", "quarter": "qtr", "hour": "h"}
# What is never so much a day or a year.
NO_FLOWS = word_set("pp pt ppm MW acre ha")

# A number before one of these is no bare count, and its unit is not sure or has no form here.
OTHER_UNITS = word_set(
    """C P bolivars guilders real fils mboed mboepd mcf mcfd cubic square metric percentage gram
    grams grammes mile miles km kms kilometres kilometers metres meters feet foot ft inch inches
    degrees times fold x st nd rd th s minutes hour hours day days week weeks month months year
    years gmt am pm a.m. p.m."""
)


def is_rate(unit: str) -> bool:
    return "/" in unit or unit == "MW"

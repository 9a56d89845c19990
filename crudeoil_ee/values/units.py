"""How news writes currencies, measures and rates."""

from crudeoil_ee.values.phrases import Phrases, word_set

_OTHER_CODES = (
    "chf nzd hkd sgd twd brl mxn nok sek dkk krw zar sar aed kwd qar omr ngn idr myr thb pln kzt "
    "egp dzd iqd ars clp pkr uah"
)
# What may stand before a number.
SYMBOLS = {
    symbol: code
    for code, symbols in {
        "USD": "$ us$ u.s.$ usd usd$",
        "EUR": "€ eur",
        "GBP": "£ gbp stg",
        "CAD": "c$ ca$ can$ cdn$ cad cad$",
        "AUD": "a$ au$ aud aud$",
        "JPY": "jpy",
        "CNY": "cny rmb",
        "INR": "₹ inr",
        "RUB": "₽ rub",
        "NZD": "nz$",
        "HKD": "hk$",
        "SGD": "s$",
        "TWD": "nt$",
        "BRL": "r$",
    }.items()
    for symbol in symbols.split()
} | {code: code.upper() for code in _OTHER_CODES.split()}


def _named(owners: str, names: str) -> str:
    return ", ".join(f"{owner} {name}" for owner in owners.split(",") for name in names.split())


_DOLLARS = "dollar dollars dlr dlrs"
_CENTS = "cent cents ct cts"
_BARRELS = "barrel, barrels, bbl, bbls"
_TONNES = "tonne, tonnes, metric ton, metric tons, metric tonne, metric tonnes, ton, tons, t"
_OUNCES = "ounce, ounces, oz, ozs, troy ounce, troy ounces, troy oz, fine ounces"
_GALLONS = "gallon, gallons, gal"
_LITRES = "litre, litres, liter, liters"
_CUBIC_METRES = "cubic metre, cubic metres, cubic meter, cubic meters"
_BTU = "british thermal units, british thermal unit, btu, btus"
_MMBTU = "mmbtu, mmbtus, mm btu, million btu, million btus, million british thermal units"

# (unit, how many of it one of these is). What follows a number and its scale.
UNITS = Phrases(
    {
        ("%", 1.0): "%, percent, per cent, per - cent, pct, pc",
        ("pp", 1.0): "percentage point, percentage points, percentage - point, pct point, "
        "pct points, percent points, % points, pp, ppt",
        ("pp", 0.01): "basis point, basis points, basis - point, bps",
        ("USD", 1.0): "$, usd, dollar, dollars, dlr, dlrs, " + _named("us, u.s.", _DOLLARS),
        ("USD", 0.01): "¢, cent, cents, ct, cts, " + _named("us, u.s.", _CENTS),
        ("CAD", 1.0): "cad, " + _named("canadian", _DOLLARS),
        ("CAD", 0.01): _named("canadian", _CENTS),
        ("AUD", 1.0): "aud, " + _named("australian", _DOLLARS),
        ("AUD", 0.01): _named("australian", _CENTS),
        ("NZD", 1.0): _named("new zealand", _DOLLARS),
        ("HKD", 1.0): _named("hong kong, hk", _DOLLARS),
        ("SGD", 1.0): _named("singapore", _DOLLARS),
        ("TWD", 1.0): _named("taiwan", _DOLLARS),
        ("EUR", 1.0): "€, eur, euro, euros",
        ("EUR", 0.01): _named("euro", _CENTS),
        ("GBP", 1.0): "gbp, stg, sterling, pounds sterling, british pounds",
        ("GBP", 0.01): "pence",
        ("JPY", 1.0): "jpy, yen, japanese yen",
        ("CNY", 1.0): "cny, rmb, yuan, renminbi, chinese yuan",
        ("RUB", 1.0): "rub, rouble, roubles, ruble, rubles, russian roubles, russian rubles",
        ("INR", 1.0): "inr, indian rupees",
        ("CHF", 1.0): "chf, swiss francs",
        ("DEM", 1.0): "marks, german marks",
        ("BRL", 1.0): "reais, brazilian reais",
        ("MXN", 1.0): "mexican pesos",
        ("NOK", 1.0): "nok, norwegian crowns, norwegian kroner",
        ("SEK", 1.0): "swedish crowns, swedish kronor",
        ("DKK", 1.0): "danish crowns, danish kroner",
        ("SAR", 1.0): "saudi riyals",
        ("KWD", 1.0): "kuwaiti dinars",
        ("KRW", 1.0): "won, korean won",
        ("ZAR", 1.0): "rand",
        ("NGN", 1.0): "naira",
        ("MYR", 1.0): "ringgit",
        ("IDR", 1.0): "rupiah",
        ("THB", 1.0): "baht",
        ("PLN", 1.0): "zloty, zlotys",
        ("KZT", 1.0): "tenge",
        ("bbl", 1.0): _BARRELS + ", b, " + _named("oil, crude", "barrels"),
        ("bbl", 1e3): "kb, kbbl, kbbls",
        ("bbl", 1e6): "mb, mmb, mmbbl, mmbbls",
        ("bbl/d", 1.0): "bpd, bopd, bd",
        ("bbl/d", 1e3): "kbpd, kbd, kbopd, tbpd",
        ("bbl/d", 1e6): "mbpd, mbd, mmbpd, mmbd, mmbopd",
        ("boe", 1.0): "boe, barrels of oil equivalent, barrels of oil - equivalent, "
        "barrels oil equivalent, oil - equivalent barrels, barrel of oil equivalent",
        ("boe", 1e6): "mmboe",
        ("boe/d", 1.0): "boepd, boed",
        ("t", 1.0): _TONNES,
        ("t", 0.90718474): "short ton, short tons",
        ("t", 1.0160469088): "long ton, long tons",
        ("t", 1e-3): "kg, kilo, kilos, kilogram, kilograms",
        ("t", 1e3): "kt",
        ("t/yr", 1.0): "tpa, tpy",
        ("t/yr", 1e6): "mtpa, mmtpa",
        ("oz", 1.0): _OUNCES,
        ("gal", 1.0): _GALLONS,
        ("L", 1.0): _LITRES,
        ("L", 1e3): "kilolitres, kiloliters, kl",
        ("ft3", 1.0): "cubic feet, cubic foot, cubic ft, cu ft",
        ("ft3", 1e6): "mmcf",
        ("ft3", 1e9): "bcf",
        ("ft3", 1e12): "tcf",
        ("ft3/d", 1e6): "mmcfd",
        ("ft3/d", 1e9): "bcfd",
        ("m3", 1.0): _CUBIC_METRES,
        ("m3", 1e9): "bcm",
        ("m3", 1e12): "tcm",
        ("MMBtu", 1.0): "mmbtu, mmbtus",
        ("MMBtu", 1e-6): _BTU,
    }
)
# The M is a million to the IEA and the press, and a thousand to US producers.
AMBIGUOUS_M = word_set("mb mbpd mbd")

# What a price is quoted by.
MEASURES = Phrases(
    {
        "bbl": _BARRELS + ", b, bl",
        "boe": "boe, barrel of oil equivalent",
        "gal": _GALLONS,
        "L": _LITRES + ", l",
        "t": _TONNES + ", mt",
        "kg": "kg, kilo, kilogram",
        "g": "gram, gramme",
        "lb": "pound, lb",
        "oz": _OUNCES,
        "bu": "bushel, bu",
        "MMBtu": _MMBTU,
        "Mcf": "mcf, thousand cubic feet",
        "m3": _CUBIC_METRES,
        "therm": "therm",
        "MWh": "mwh, megawatt hour, megawatt - hour",
        "kWh": "kwh, kilowatt hour, kilowatt - hour",
        "share": "share",
    }
)
PERIODS = {"day": "d", "d": "d", "week": "wk", "month": "mo", "year": "yr", "yr": "yr", "y": "yr"}
PERIODS |= {"annum": "yr", "quarter": "qtr", "hour": "h"}
PERIOD_ADVERBS = {"daily": "d", "annually": "yr"}

# A number before one of these is no bare count, and its unit is not sure or has no form here.
OTHER_UNITS = word_set(
    """pound pounds lb lbs p c dinar dinars dirham dirhams riyal riyals rial rials peso pesos rupee
    rupees crown crowns krone kroner kronor franc francs lira lire liras bolivars shillings guilders
    real mt mmt mbbl mbbls mboe mboed mcf mcm cubic square metric percentage bp gram grams grammes
    bushels mile miles km kms kilometres kilometers metres meters feet foot ft inch inches acres
    hectares degrees kw mw gw kwh mwh gwh twh megawatts gigawatts ppm times fold x st nd rd th s
    minutes hour hours day days week weeks month months year years gmt am pm a.m. p.m."""
)
# The same, before the number. "¥" is both yen and yuan.
OTHER_SYMBOLS = word_set("¥ rs rs. ₩ ₦ ₺")

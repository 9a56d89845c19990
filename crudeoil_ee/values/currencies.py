"""How news writes money."""

_OTHER_CODES = (
    "chf nzd hkd sgd twd brl mxn nok sek dkk krw zar sar aed kwd qar omr ngn idr myr thb pln kzt "
    "egp dzd iqd ars clp pkr uah lkr bdt kes ghs vnd"
)
# What may stand before a number. "rupee" and "¥" are among the shared names below.
SYMBOLS = {
    symbol: code
    for code, symbols in {
        "USD": "$ us$ u.s.$ usd usd$ $us",
        "EUR": "€ eur",
        "GBP": "£ gbp stg",
        "CAD": "c$ ca$ can$ cdn$ cad cad$ $c",
        "AUD": "a$ au$ aud aud$ $a",
        "JPY": "jpy",
        "CNY": "cny rmb yn yuan",
        "INR": "₹ inr",
        "RUB": "₽ rub rb rbs",
        "NZD": "nz$ $nz",
        "HKD": "hk$",
        "SGD": "s$",
        "TWD": "nt$",
        "BRL": "r$",
        "NGN": "₦ N",
        "ZAR": "R",
        "KRW": "₩",
        "TRY": "₺",
        "MYR": "rm",
        "IDR": "rp",
        "BDT": "tk",
        "KES": "ksh",
        "NOK": "nkr",
        "AED": "dh dhs",
        "SAR": "sr",
        "QAR": "qr",
        "KWD": "kd",
        "OMR": "ro",
        "rupee": "rs rs. Re ₨",
        "¥": "¥",
    }.items()
    for symbol in symbols.split()
} | {code: code.upper() for code in _OTHER_CODES.split()}

# Each shared name's spellings, and the countries that use it, with their adjectives and codes.
_SHARED = {
    "rupee": (
        "rupee rupees",
        "IN indian INR, PK pakistani PKR, LK sri lankan LKR, NP nepalese NPR",
    ),
    "pound": (
        "pound pounds",
        "GB british GBP, EG egyptian EGP, LB lebanese LBP, SY syrian SYP, SD sudanese SDG",
    ),
    "peso": (
        "peso pesos",
        "MX mexican MXN, CO colombian COP, AR argentine ARS, CL chilean CLP, PH philippine PHP",
    ),
    "crown": (
        "crown crowns krone kroner krona kronor",
        "NO norwegian NOK, SE swedish SEK, DK danish DKK, CZ czech CZK",
    ),
    "franc": ("franc francs", "CH swiss CHF, FR french FRF, BE belgian BEF"),
    "riyal": (
        "riyal riyals rial rials",
        "SA saudi SAR, QA qatari QAR, OM omani OMR, IR iranian IRR, YE yemeni YER",
    ),
    "dirham": ("dirham dirhams", "AE uae AED, MA moroccan MAD"),
    "dinar": (
        "dinar dinars",
        "KW kuwaiti KWD, IQ iraqi IQD, LY libyan LYD, DZ algerian DZD, BH bahraini BHD, "
        "JO jordanian JOD, TN tunisian TND, RS serbian RSD",
    ),
    "lira": ("lira liras lire", "TR turkish TRY, IT italian ITL"),
    "shilling": ("shilling shillings", "KE kenyan KES, UG ugandan UGX, TZ tanzanian TZS"),
    "¥": ("¥", "JP japanese JPY, CN chinese CNY"),
}
SHARED_BY = {
    name: [(user[:2], user[3:-4], user[-3:]) for user in users.split(", ")]
    for name, (_, users) in _SHARED.items()
}


def _named(owners: str, names: str) -> str:
    return ", ".join(f"{owner} {name}" for owner in owners.split(",") for name in names.split())


_DOLLARS = "dollar dollars dlr dlrs"
_CENTS = "cent cents ct cts"
# What follows a number and its scale: each phrase's currency, and how much of it one is.
CURRENCY_NAMES = [
    ("USD", 1.0, "$, usd, dollar, dollars, dlr, dlrs, " + _named("us, u.s.", _DOLLARS)),
    ("USD", 0.01, "¢, c, cent, cents, ct, cts, usc, " + _named("us, u.s.", _CENTS)),
    ("CAD", 1.0, "cad, " + _named("canadian", _DOLLARS)),
    ("CAD", 0.01, _named("canadian", _CENTS)),
    ("AUD", 1.0, "aud, " + _named("australian", _DOLLARS)),
    ("AUD", 0.01, _named("australian", _CENTS)),
    ("NZD", 1.0, _named("new zealand", _DOLLARS)),
    ("HKD", 1.0, _named("hong kong, hk", _DOLLARS)),
    ("SGD", 1.0, _named("singapore", _DOLLARS)),
    ("TWD", 1.0, _named("taiwan", _DOLLARS)),
    ("EUR", 1.0, "€, eur, euro, euros"),
    ("EUR", 0.01, _named("euro", _CENTS)),
    ("GBP", 1.0, "£, gbp, stg, sterling, pounds sterling"),
    ("GBP", 0.01, "pence, p"),
    ("JPY", 1.0, "jpy, yen, japanese yen"),
    ("CNY", 1.0, "cny, rmb, yuan, renminbi, chinese yuan"),
    ("RUB", 1.0, "rub, rouble, roubles, ruble, rubles, russian roubles, russian rubles"),
    ("INR", 1.0, "inr"),
    ("rupee", 0.01, "paise, paisa, paisas"),
    ("DEM", 1.0, "marks, german marks"),
    ("BRL", 1.0, "reais, brazilian reais"),
    ("KRW", 1.0, "won, korean won"),
    ("ZAR", 1.0, "rand"),
    ("NGN", 1.0, "naira"),
    ("NGN", 0.01, "kobo"),
    ("MYR", 1.0, "ringgit, rgt, malaysian ringgit"),
    ("MYR", 0.01, "sen"),
    ("IDR", 1.0, "rupiah"),
    ("THB", 1.0, "baht"),
    ("PLN", 1.0, "zloty, zlotys"),
    ("KZT", 1.0, "tenge"),
    ("UAH", 1.0, "hryvnia, hryvnias"),
    ("BDT", 1.0, "taka"),
    ("VND", 1.0, "dong"),
    *((name, 1.0, words.replace(" ", ", ")) for name, (words, _) in _SHARED.items()),
    *(
        (code, 1.0, _named(adjective, words))
        for name, (words, _) in _SHARED.items()
        for _, adjective, code in SHARED_BY[name]
    ),
]
CURRENCIES = frozenset(SYMBOLS.values()) | {currency for currency, _, _ in CURRENCY_NAMES}

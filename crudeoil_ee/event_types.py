"""What the bundled model's labels mean, for code that must not name one."""

# A high or a low is a level, not a move: "fell from a session high" is one fall and no rise.
MOVEMENTS = {
    "MOVEMENT_UP_GAIN": 1,
    "MOVEMENT_DOWN_LOSS": -1,
    "MOVEMENT_FLAT": 0,
    "CAUSE_MOVEMENT_UP_GAIN": 1,
    "CAUSE_MOVEMENT_DOWN_LOSS": -1,
    "GROW_STRONG": 1,
    "SLOW_WEAK": -1,
    "POSITION_HIGH": None,
    "POSITION_LOW": None,
    "LEVEL": None,
}
BALANCES = {"OVERSUPPLY": 1, "SHORTAGE": -1}
DIRECTIONS = MOVEMENTS | BALANCES
GEOPOLITICAL = ("CIVIL_UNREST", "EMBARGO", "GEOPOLITICAL_TENSION", "PROHIBITING", "TRADE_TENSIONS")
WORRIES = ("CRISIS", "NEGATIVE_SENTIMENT")
INCIDENTS = ("OUTAGE", "RESTART", "ATTACK", "ACCIDENT", "STRIKE", "NATURAL_HAZARD", "DECISION")
EVENT_TYPES = (*DIRECTIONS, *GEOPOLITICAL, *WORRIES, *INCIDENTS)
# The macro-economic and geopolitical types, which a table of signals counts one by one.
SITUATION_TYPES = ("GROW_STRONG", "SLOW_WEAK", *WORRIES, *GEOPOLITICAL)

# What each implies for the commodity's price: these types, a rise in these measures, and the way
# that a move or an extreme points.
IMPACTS = {
    **dict.fromkeys(("OUTAGE", "ATTACK", "ACCIDENT", "STRIKE", "NATURAL_HAZARD", "SHORTAGE"), 1),
    **dict.fromkeys(("CIVIL_UNREST", "EMBARGO", "GEOPOLITICAL_TENSION", "PROHIBITING"), 1),
    **dict.fromkeys(("RESTART", "OVERSUPPLY", "TRADE_TENSIONS"), -1),
}
PRESSURES = {
    **dict.fromkeys(("production", "exports", "rigs", "inventory"), -1),
    **dict.fromkeys(("demand", "imports", "refining"), 1),
}
WAYS = MOVEMENTS | {"POSITION_HIGH": 1, "POSITION_LOW": -1}

ROLES = (
    "ITEM",
    "ATTRIBUTE",
    "TYPE",
    "DIFFERENCE",
    "INITIAL_VALUE",
    "FINAL_VALUE",
    "REFERENCE_POINT",
    "INITIAL_REFERENCE_POINT",
    "CONTRACT_DATE",
    "DURATION",
    "SUPPLIER_CONSUMER",
    "IMPOSER",
    "IMPOSEE",
    "IMPACTED_COUNTRIES",
    "PARTICIPATING_COUNTRIES",
    "FORECASTER",
    "FORECAST",
    "SITUATION",
    "ACTIVITY",
)
# These have no column of their own: each fills a field of the event.
FIELD_ROLES = ("ACTOR", "FACILITY", "PLACE", "VOLUME", "REPORTER")
NUMERIC_ROLES = ("DIFFERENCE", "INITIAL_VALUE", "FINAL_VALUE", "VOLUME")
SOURCE_ROLES = ("REPORTER", "FORECASTER")
# The types of entities that have proper names.
NAMING_TYPES = {
    *("ORGANIZATION", "FACILITY", "LOCATION", "STATE_OR_PROVINCE"),
    *("PERSON", "GROUP", "COUNTRY", "NATIONALITY"),
}
DATE_ROLES = ("REFERENCE_POINT", "INITIAL_REFERENCE_POINT", "CONTRACT_DATE")
# The types and roles that CrudeOilNews lacks.
MARKET_LABELS = frozenset({"LEVEL", *INCIDENTS, "ACTOR", "FACILITY", "VOLUME", "REPORTER"})

MEASURES = (
    *("price", "spread", "production", "exports", "imports"),
    *("demand", "refining", "inventory", "rigs", "other"),
)
STATUSES = ("actual", "expected", "forecast", "planned", "possible", "denied")
REPORTERS = ("EIA", "API", "IEA", "OPEC", "BAKER_HUGHES", "POLL")
ACTORS = ("OPEC", "OPEC+", "IEA")

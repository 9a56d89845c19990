"""The short names that sheets and answers use. docs/labelling.md explains them."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHEETS = ROOT / "runs/labelling"
LABELS = ROOT / "labels/market"

TYPES = {
    "UP": "MOVEMENT_UP_GAIN",
    "DOWN": "MOVEMENT_DOWN_LOSS",
    "FLAT": "MOVEMENT_FLAT",
    "RAISE": "CAUSE_MOVEMENT_UP_GAIN",
    "CUT": "CAUSE_MOVEMENT_DOWN_LOSS",
    "STRONG": "GROW_STRONG",
    "WEAK": "SLOW_WEAK",
    "HIGH": "POSITION_HIGH",
    "LOW": "POSITION_LOW",
    "GLUT": "OVERSUPPLY",
    "BAN": "PROHIBITING",
    "UNREST": "CIVIL_UNREST",
    "TENSION": "GEOPOLITICAL_TENSION",
    "TRADE": "TRADE_TENSIONS",
    "FEAR": "NEGATIVE_SENTIMENT",
} | {
    name: name
    for name in (
        *("SHORTAGE", "EMBARGO", "CRISIS", "LEVEL", "OUTAGE", "RESTART"),
        *("ATTACK", "ACCIDENT", "STRIKE", "NATURAL_HAZARD", "DECISION"),
    )
}
ROLES = {
    "item": "ITEM",
    "attr": "ATTRIBUTE",
    "type": "TYPE",
    "diff": "DIFFERENCE",
    "to": "FINAL_VALUE",
    "from": "INITIAL_VALUE",
    "when": "REFERENCE_POINT",
    "since": "INITIAL_REFERENCE_POINT",
    "for": "DURATION",
    "contract": "CONTRACT_DATE",
    "who": "SUPPLIER_CONSUMER",
    "actor": "ACTOR",
    "facility": "FACILITY",
    "place": "PLACE",
    "volume": "VOLUME",
    "src": "REPORTER",
    "forecaster": "FORECASTER",
    "forecast": "FORECAST",
    "imposer": "IMPOSER",
    "imposee": "IMPOSEE",
    "impacted": "IMPACTED_COUNTRIES",
    "party": "PARTICIPATING_COUNTRIES",
    "activity": "ACTIVITY",
}
# Words that stand alone in an answer, with the key and value that each gives its event.
_MEASURES = "price spread production exports imports demand refining inventory rigs other"
_STATUSES = "actual expected forecast planned possible denied"
_REPORTERS = "EIA API IEA OPEC BAKER_HUGHES POLL NAMED"
WORDS = {
    **{name: ("measure", name) for name in _MEASURES.split()},
    **{name: ("status", name) for name in _STATUSES.split()},
    **{f"by:{name}": ("reported_by", name) for name in _REPORTERS.split()},
    **{f"as:{name}": ("actor", name) for name in ("OPEC", "OPEC+", "IEA")},
    "settle": ("settlement", True),
    "less": ("supply", "less"),
    "more": ("supply", "more"),
    "eased": ("intensity", "EASED"),
    "intensified": ("intensity", "INTENSIFIED"),
    "plain": ("intensity", "NEUTRAL"),
}

"""One spelling for each label: the crude-oil paper's."""

import re

_RENAMED = {
    "PERCENTAGE": "PERCENT",
    "OTHER_ACTIVITIES": "OTHER_ACTIVITY",
    "TRADE_FINANCIAL_TENSION": "TRADE_TENSIONS",
    "REFERENCE_POINT_TIME": "REFERENCE_POINT",
}


def canonical_label(name: str, *, is_role: bool = False) -> str:
    """brat numbers a role that repeats (`Place2`); in other labels a final digit is meant."""
    label = name.strip().upper().replace("-", "_")
    if is_role:
        label = re.sub(r"(?<=\D)\d+$", "", label)
    return _RENAMED.get(label, label)

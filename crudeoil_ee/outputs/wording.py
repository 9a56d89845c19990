"""How an event's figures and facts are put to a reader, on a terminal or a page."""

import re
from collections.abc import Iterator
from math import floor, log10

from crudeoil_ee.document import Event, Value
from crudeoil_ee.figures import main_amount

_BOUNDS = {"about": "about ", "above": "over ", "below": "under "}
_MONEY = re.compile(r"[A-Z]{3}(/|$)")
# A figure with more digits than this came from a division, and nobody wrote it.
_WRITTEN_DIGITS = 10


def number_text(number: float, unit: str | None = None) -> str:
    digits = f"{abs(number):.14e}".partition("e")[0].replace(".", "").rstrip("0")
    is_money = bool(_MONEY.match(unit or ""))
    if len(digits) > _WRITTEN_DIGITS:
        number = round(number, max(2 * is_money, 2 - floor(log10(abs(number)))))
    whole, _, fraction = f"{number + 0.0:,.15g}".replace("-", "−").partition(".")
    return f"{whole}.{fraction:0<{2 * is_money}}" if fraction else whole


def amount_text(value: Value) -> str:
    """A no-break space holds the unit to its number. Empty if the value is no amount."""
    if value.get("amount") is None:
        return ""
    unit = value.get("unit") or ""
    amounts = (value["low"], value["high"]) if "low" in value else (value["amount"],)
    numbers = " to ".join(number_text(amount, unit) for amount in amounts)
    space = "\xa0" * (unit not in ("", "%"))
    return _BOUNDS.get(value.get("bound", ""), "") + numbers + space + unit


def change_text(value: Value) -> str:
    """A bound or a range is put in words, since "< −20%" reads as a fall of less than 20%."""
    if not value.get("amount"):
        return amount_text(value)
    fell, bound = value["amount"] < 0, value.get("bound")
    size = {"amount": abs(value["amount"]), "unit": value.get("unit")}
    if "low" in value:
        if value["low"] < 0 < value["high"]:
            return amount_text(value)
        size["low"], size["high"] = sorted((abs(value["low"]), abs(value["high"])))
    elif bound not in ("above", "below"):
        return _BOUNDS.get(bound or "", "") + ("−" if fell else "+") + amount_text(size)
    larger, smaller = ("below", "above") if fell else ("above", "below")
    limit = {larger: "more than ", smaller: "up to ", "about": "about "}.get(bound or "", "")
    return f"{'fall' if fell else 'rise'} of {limit}{amount_text(size)}"


def change_texts(event: Event) -> list[str]:
    """The change in money or barrels, and the one in percent."""
    changes = event.changes
    main = main_amount(changes)
    percent = next((value for value in changes if value["unit"] == "%"), main)
    return [
        change_text(value) for value in ([main] if percent is main else [main, percent]) if value
    ]


def status_of(event: Event) -> str:
    """From a model that gives no status, what its polarity and modality say, if anything."""
    if event.status:
        return event.status
    if event.polarity == "NEGATIVE":
        return "negated"
    return {True: "actual", False: "hypothetical", None: ""}[event.factual]


def notes(event: Event) -> list[str]:
    """The words that must stand beside an event, or it would be taken for a plain fact."""
    words = status_of(event), (event.intensity or "").lower()
    return [word for word in words if word not in ("", "actual", "neutral")]


def facts(event: Event) -> Iterator[tuple[str, str]]:
    """The name and text of each field that the event has, but for its status."""
    level = amount_text(main_amount(event.values("FINAL_VALUE")))
    fields = {
        "measure": event.measure,
        "commodity": event.commodity,
        "country": event.country,
        "change": ", ".join(change_texts(event)),
        "settlement" if event.settlement else "level": level,
        "volume": amount_text(main_amount(event.values("VOLUME"))).replace("−", ""),
        "supply": event.supply,
        "facility": event.facility,
        "place": event.place,
        "actor": event.actor,
        "reported_by": event.reported_by,
        "impact": {1: "bullish", -1: "bearish"}.get(event.impact or 0),
    }
    return ((name, text) for name, text in fields.items() if text)

"""Chooses and signs the amounts among an event's arguments."""

from collections.abc import Iterable, Sequence
from typing import Any

Value = dict[str, Any]

OPPOSITE_BOUNDS = {"above": "below", "below": "above", "about": "about"}


def main_amount(values: Sequence[Value]) -> Value:
    """Of "43 cents, or 0.6%", the one in money or barrels. Empty if there is none."""
    if not values:
        return {}
    amounts = (value for value in values if "amount" in value)
    return min(amounts, key=lambda value: (not value["unit"], value["unit"] == "%"), default={})


def signed_amounts(values: Iterable[Value], direction: int | None) -> list[Value]:
    if direction is None:
        return []
    return [
        _signed(value, direction)
        for value in values
        # "Steady, 5 cents off" does not say which way unless the number does.
        if "amount" in value and (direction or value["amount"] <= 0)
    ]


def _signed(value: Value, sign: int) -> Value:
    if sign * value["amount"] >= 0:
        return dict(value)
    signed = value | {"amount": -value["amount"]}
    if "bound" in value:
        signed["bound"] = OPPOSITE_BOUNDS[value["bound"]]
    if "low" in value:
        signed["low"], signed["high"] = -value["high"], -value["low"]
    return signed

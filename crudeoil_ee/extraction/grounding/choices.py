"""What the network chose for a commodity, country or source."""

from collections.abc import Iterator
from typing import NamedTuple

# A route that finds nothing speaks this much for "none", so that a faint guess does not win.
EMPTY_ROUTE = 0.5

Weighed = Iterator[tuple[str, float]]


class Choice(NamedTuple):
    """A guess is an id that the network gave outright, and not by a route. The `value` of a route
    that leads nowhere is None."""

    value: str | None
    chance: float
    is_guess: bool

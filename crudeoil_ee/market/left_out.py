"""Counts the sightings that are in no row."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from crudeoil_ee.market.selection import Selection

Item = TypeVar("Item")


class LeftOut(Generic[Item]):
    """`cells_of` gives the cells by which an item's row would have been selected."""

    def __init__(self, cells_of: Callable[[Item], NamedTuple]) -> None:
        self._cells_of = cells_of
        self._counts: Counter[tuple[str, Any]] = Counter()

    def add(self, reason: str, items: Iterable[Item]) -> None:
        for item in items:
            self.count(reason, self._cells_of(item))

    def count(self, reason: str, cells: NamedTuple) -> None:
        self._counts[reason, cells] += 1

    def by_reason(self, *selections: Selection) -> Counter[str]:
        """Only those that the user asked for."""
        counts: Counter[str] = Counter()
        for (reason, cells), count in self._counts.items():
            if all(selection.allows(**cells._asdict()) for selection in selections):
                counts[reason] += count
        return counts

"""Grouping, voting and comparing cells that may be empty. Ties follow the order of the items."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def commonest(values: Iterable[Item | None]) -> Item | None:
    """The first of those that are given most often."""
    counts = Counter(value for value in values if value)
    return counts.most_common(1)[0][0] if counts else None


def may_agree(this: str | None, that: str | None) -> bool:
    return this == that or not this or not that

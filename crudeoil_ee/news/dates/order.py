"""Lets a column of dates settle whether 03/04/2024 is in March or April."""

import pickle
import tempfile
from collections.abc import Iterator
from itertools import chain

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates.days import AmbiguousDate, find_day, order_shown
from crudeoil_ee.news.dates.publication import read_date, tidied
from crudeoil_ee.news.options import DateOrder
from crudeoil_ee.news.records import Item, Record
from crudeoil_ee.news.source import DAMAGE

# After the first proof, this many records are still looked at for one that contradicts it.
_CROSS_CHECKED = 1000
_HELD_IN_MEMORY = 8_000_000


def with_date_order(items: Iterator[Item]) -> Iterator[tuple[Item, DateOrder | None]]:
    """Pairs each item with its file's order, or with None if the file shows neither or both. From
    the first date that needs the order, records wait in a temporary file until another shows it."""
    shown: set[DateOrder] = set()
    for item in items:
        if _needs_order(item):
            break
        shown |= _orders_shown(item)
        yield item, None
    else:
        return
    with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY) as waiting:
        held = checked = 0
        failure = None
        try:
            for later in chain([item], items):
                pickle.dump(later, waiting)
                held += 1
                shown |= _orders_shown(later)
                checked += bool(shown)
                if checked > _CROSS_CHECKED:
                    break
        except (UserError, *DAMAGE) as error:  # the records before the damage are still good
            failure = error
        order = shown.pop() if len(shown) == 1 else None
        waiting.seek(0)
        for _ in range(held):
            yield pickle.load(waiting), order
    if failure:
        raise failure
    yield from ((item, order) for item in items)


def _needs_order(item: Item) -> bool:
    try:
        read_date(item.date if isinstance(item, Record) else None)
    except UserError as error:
        return isinstance(error, AmbiguousDate)
    return False


def _orders_shown(item: Item) -> set[DateOrder]:
    written = tidied(item.date) if isinstance(item, Record) else ""
    day = None if written[:4].isdigit() else find_day(written)
    order = order_shown(day) if day else None
    return {order} if order else set()

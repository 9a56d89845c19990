"""Lets a column of dates settle whether 03/04/2024 is in March or April."""

import pickle
import tempfile
from collections.abc import Iterator
from itertools import chain

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates import AmbiguousDate, order_shown, read_date
from crudeoil_ee.news.options import DateOrder
from crudeoil_ee.news.records import Record, Refusal
from crudeoil_ee.news.source import DAMAGE

# After the first proof, this many records are still looked at for one that contradicts it.
_CROSS_CHECKED = 1000
_HELD_IN_MEMORY = 8_000_000

_Item = Record | Refusal


def with_date_order(items: Iterator[_Item]) -> Iterator[tuple[_Item, DateOrder | None]]:
    """Pairs each item with its file's order. From the first date that needs the order, records
    wait in a temporary file until another date shows it."""
    proofs: dict[DateOrder, Record] = {}
    for item in items:
        if question := _question(item):
            break
        _note_proof(item, proofs)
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
                _note_proof(later, proofs)
                checked += bool(proofs)
                if checked > _CROSS_CHECKED:
                    break
        except (UserError, *DAMAGE) as error:  # the records before the damage are still good
            failure = error
        if len(proofs) != 1:
            both = " and ".join(f'"{proof.date}" in {proof.place}' for proof in proofs.values())
            question += f". The column has both: {both}" if both else ""
            raise AmbiguousDate(question)
        (order,) = proofs
        waiting.seek(0)
        for _ in range(held):
            yield pickle.load(waiting), order
    if failure:
        raise failure
    yield from ((item, order) for item in items)


def _question(item: _Item) -> str | None:
    if isinstance(item, Record):
        try:
            read_date(item.date)
        except AmbiguousDate as error:
            return f"in {item.place}, {error}" if item.place else str(error)
        except UserError:
            pass  # refused later, with its record
    return None


def _note_proof(item: _Item, proofs: dict[DateOrder, Record]) -> None:
    if isinstance(item, Record) and (order := order_shown(item.date)):
        proofs.setdefault(order, item)

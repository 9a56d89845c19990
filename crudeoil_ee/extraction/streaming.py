"""Cuts a stream into chunks, and works on them in order, in bounded memory.

If the stream fails, both functions first give the results of all that it gave until then.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def chunked(
    items: Iterable[Item],
    size: Callable[[Item], int],
    limit: int,
    *,
    share: float = math.inf,
    patience: float = math.inf,
) -> Iterator[list[Item]]:
    """A chunk ends once its items' sizes reach `limit`, or `share` of all the items so far, or
    once `patience` seconds have gone in waiting for them."""
    chunk: list[Item] = []
    held = total = 0
    begun = monotonic()
    try:
        for item in items:
            chunk.append(item)
            held, total = held + size(item), total + size(item)
            if held >= min(limit, share * total) or monotonic() - begun > patience:
                yield chunk
                chunk, held, begun = [], 0, monotonic()
    except Exception:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """Like `map`, on threads. It reads only a few items ahead, and on the caller's own thread, as
    the iterator may be tied to that (a database cursor is)."""
    if threads == 1:
        yield from map(work, items)
        return
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads, "crudeoil-ee")
    source, failure = iter(items), None
    try:
        while True:
            try:
                item = next(source)
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            pending.append(pool.submit(work, item))
            while pending and (len(pending) > 4 * threads or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        if failure:
            raise failure
    finally:
        pool.shutdown(cancel_futures=True)

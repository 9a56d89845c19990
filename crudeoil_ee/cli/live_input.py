"""Gives the results of all that has come down a pipe, without waiting for more.

An extractor reads ahead on its caller's thread, as the caller's iterator may be tied to it (a
database cursor is). So it is given one burst of input at a time, and finishes each.
"""

from collections.abc import Callable, Iterable, Iterator
from queue import Empty, Queue
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_PAUSE_SECONDS = 0.05
_READ_AHEAD = 8


def in_bursts(
    pipe: Callable[[Iterator[Item]], Iterator[Result]], inputs: Iterable[Item]
) -> Iterator[Result]:
    """Like `pipe(inputs)`. If `inputs` fails, the results of what it gave until then come first."""
    arrived: Queue[Item | None] = Queue(_READ_AHEAD)
    failures: list[BaseException] = []
    has_ended = False

    def read() -> None:
        try:
            for item in inputs:
                arrived.put(item)
        except BaseException as error:
            failures.append(error)
        arrived.put(None)

    def burst() -> Iterator[Item]:
        nonlocal has_ended
        item = arrived.get()
        while item is not None:
            yield item
            try:
                item = arrived.get(timeout=_PAUSE_SECONDS)
            except Empty:
                return
        has_ended = True

    Thread(target=read, name="crudeoil-ee-input", daemon=True).start()
    while not has_ended:
        yield from pipe(burst())
    if failures:
        raise failures[0]
